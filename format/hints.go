package format

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// FromHints returns a formatter that needs nothing but a language's description.
func FromHints(lang *parser.Language) *Formatter {
	return &Formatter{Language: lang, Layout: Hinted, guardsGaps: true}
}

// Hinted is the Layout of [FromHints]. Another Layout may call it for the kinds
// that it has no rule for.
//
// Where no [syntax.Hint] says otherwise, children are separated by spaces, except
// at the usual punctuation and unary operators; brackets hold a group; a chain of
// operators breaks after them; and a list has a line for each element if it is in
// the root, or is in braces and has semicolons or no separator.
func Hinted(b *Builder, n red.Node) Doc {
	doc := hintedParts(b, n)
	if b.has(n, syntax.NoBreak) {
		return b.Unbroken(doc)
	}
	return doc
}

func hintedParts(b *Builder, n red.Node) Doc {
	if n.IsList() {
		return hintedList(b, n)
	}
	children, blocks := make([]red.Node, 0, 8), 0
	for c := range n.Children() {
		if b.has(c, syntax.Block) || c.Green().HasTokens() && (!c.IsToken() || c.Text() != "") {
			children = append(children, c)
		}
		if b.endsInBlock(c) {
			blocks++
		}
	}
	r := run{Builder: b, parent: n, aroundBlock: HardLine}
	switch {
	case len(children) == 3 && children[1].Info().Infix > 0:
		return hintedInfix(b, n, children[0], children[1], children[2])
	case blocks == 1 && !b.endsInBlock(children[len(children)-1]) && !b.spansLines(n):
		r.aroundBlock = Line // its author has it on one line
		return b.Group(r.join(children))
	default:
		return r.join(children)
	}
}

// A run lays out some children of a node.
type run struct {
	*Builder
	parent      red.Node
	enclosed    bool // they are all that a pair of brackets holds
	aroundBlock Doc
}

func (r run) join(children []red.Node) Doc {
	parts := make([]Doc, 0, 2*len(children))
	for i := 0; i < len(children); {
		doc, size := r.piece(children[i:])
		switch last := children[i+size-1]; {
		case i == 0:
		case r.has(last, syntax.Block):
			doc = r.Indent(r.aroundBlock, doc)
		case r.endsInBlock(children[i-1]):
			parts = append(parts, closeBlock, r.aroundBlock)
		case layout.EndsLine(children[i-1]):
			parts = append(parts, HardLine, KeepBlank)
		case r.isOpen(children[i]) && children[i].IsToken(): // as the "." of a chain of calls
			return r.Concat(append(parts, r.Indent(HardLine, r.join(children[i:])))...)
		case r.isOpen(children[i]):
			doc = r.Indent(HardLine, doc)
		case i > 1 && r.isOpen(children[i-1]):
			parts = append(parts, closeBlock, HardLine)
		case isLines(last) && r.parent.Parent().Exists() && !r.enclosed:
			doc = r.Indent(HardLine, doc)
		case isLines(last), isLines(children[i-1]), !r.parent.Parent().Exists() && isLines(last.FirstChild()):
			parts = append(parts, HardLine, KeepBlank)
		case last.IsList() && r.has(last, syntax.Leading):
			doc = r.Group(r.Indent(Line, doc))
		default:
			parts = append(parts, spacing(r.parent, children[i-1], children[i]))
		}
		parts, i = append(parts, doc), i+size
	}
	return r.Concat(parts...)
}

// piece lays out the first child with those that belong to it, and says
// how many that makes.
func (r run) piece(children []red.Node) (Doc, int) {
	first := children[0]
	if end := closerOf(children); end > 0 {
		return r.brackets(first, children[1:end], children[end]), end + 1
	}
	// An author who puts a separator before the first element wants one on each line.
	if len(children) > 1 && r.has(children[1], syntax.Leading) && children[1].Info().Separator == first.Kind() {
		return r.Concat(Break, r.Node(first), Space, r.Node(children[1])), 2
	}
	if first.IsList() && !r.enclosed && !isLines(first) && !r.has(first, syntax.Leading) &&
		first.Green().NumChildren() > 1 && !r.hugs(first) && !r.endsInBlock(first) {
		return r.Group(r.Indent(r.Node(first))), 1
	}
	return r.Node(first), 1
}

func (r run) brackets(opening red.Node, inside []red.Node, closing red.Node) Doc {
	r.enclosed = true
	pad := SoftLine
	switch {
	case len(inside) == 0:
		return r.Concat(r.Node(opening), r.Node(closing))
	case r.hugs(inside[0]):
		return r.Concat(r.Node(opening), r.join(inside), r.Node(closing))
	case slices.ContainsFunc(inside, isLines), r.isOpen(inside[0]):
		pad = HardLine
	case opening.Text() == "{" && !r.has(r.parent, syntax.Tight):
		pad = Line
	}
	return r.Enclose(opening, pad, r.join(inside), closing)
}

// closerOf returns the index of the bracket that closes the first child, or 0.
func closerOf(children []red.Node) int {
	if !children[0].Info().Role.Has(syntax.Open) {
		return 0
	}
	pair, depth := children[0].Info().Pair, 0
	for i, c := range children {
		switch {
		case c.Kind() == pair && depth == 1:
			return i
		case c.Kind() == pair:
			depth--
		case c.Info().Pair == pair:
			depth++
		}
	}
	return 0
}

func hintedList(b *Builder, n red.Node) Doc {
	switch hint := layout.HintOf(n); {
	case isLines(n) && b.endsInBlock(n.FirstChild()):
		return b.Join(n, b.Concat(closeBlock, HardLine))
	case b.hugs(n):
		return b.Join(n, Space)
	case isLines(n):
		return b.Join(n, b.Concat(HardLine, KeepBlank))
	case hint.Has(syntax.Tight):
		return b.Join(n, Nothing)
	case hint.Has(syntax.Fill):
		return b.Fill(n, b.Concat(Line, KeepBlank))
	case hint.Has(syntax.Leading) && n.Info().Separator != syntax.None:
		return b.JoinFunc(n, Space, lineBeforeSeparator)
	case n.Description().Info(n.Info().Separator).Text == ".":
		return b.Join(n, Nothing)
	default:
		return b.Join(n, b.Concat(Line, KeepBlank))
	}
}

func lineBeforeSeparator(b *Builder, child red.Node) Doc {
	if child.Kind() == child.Parent().Info().Separator {
		return b.Concat(Line, KeepBlank, b.Node(child))
	}
	return b.Node(child)
}

// hintedInfix puts a whole chain of operators of one level in one group.
func hintedInfix(b *Builder, n, left, operator, right red.Node) Doc {
	after := spacing(n, operator, right)
	head := b.Concat(b.Node(left), spacing(n, left, operator), b.Node(operator))
	tail := b.Concat(Line, b.Node(right))
	isRight, isLink := operator.Info().RightAssociative, n.Parent().Slot(1).Info().Infix == operator.Info().Infix
	switch {
	case after == Nothing || isRight && strings.Contains(operator.Text(), "="),
		b.spansLines(right) && hasBody(right) &&
			!b.SpansLines(syntax.Span{Start: left.Span().End, End: right.Span().Start}):
		return b.Concat(head, after, b.Node(right))
	case b.has(n, syntax.Leading):
		head, tail = b.Node(left), b.Concat(Line, b.Node(operator), Space, b.Node(right))
	}
	if isIndented := isLink && isRight || b.hints.Has(syntax.KeepOpen) && b.isInOpenChain(n); !isIndented {
		tail = b.Indent(tail)
	}
	if isLink {
		return b.Concat(head, tail)
	}
	return b.Group(head, tail)
}

// isInOpenChain reports whether a link is one of a short chain that is on lines of its own
// between two keywords, and so is indented already.
func (b *Builder) isInOpenChain(link red.Node) bool {
	const short = 32
	for range short {
		if link.Parent().Slot(1).Info().Infix != link.Slot(1).Info().Infix {
			return b.isOpen(link) && link.NextSibling().Exists()
		}
		link = link.Parent()
	}
	return false
}

// has reports whether n has a hint. It costs nothing for one that the language does not use.
func (b *Builder) has(n red.Node, hint syntax.Hint) bool {
	return b.hints.Has(hint) && layout.HintOf(n).Has(hint)
}

func (b *Builder) endsInBlock(n red.Node) bool {
	return b.hints.Has(syntax.Block) && layout.EndsInBlock(n)
}

// isLines reports whether n is a list with a line for each element.
func isLines(n red.Node) bool {
	if !n.IsList() {
		return false
	}
	if hint := layout.HintOf(n); hint.Has(syntax.Lines | syntax.Block | syntax.Fill | syntax.Leading | syntax.Tight) {
		return hint.Has(syntax.Lines | syntax.Block)
	}
	if !n.Parent().Parent().Exists() && !n.PrevSibling().Info().Role.Has(syntax.Open) || layout.EndsLine(n) {
		return true
	}
	if separator := n.Info().Separator; separator != syntax.None && n.Description().Info(separator).Text != ";" {
		return false
	}
	for before := n.PrevSibling(); before.Exists() && !n.Parent().IsList(); before = before.PrevSibling() {
		if role := before.Info().Role; role.Has(syntax.Open | syntax.Close) {
			return before.Text() == "{"
		}
	}
	return false
}

// spacing returns what goes between two children of n.
func spacing(n, left, right red.Node) Doc {
	before, after := left.LastToken(), right.FirstToken()
	leftHint, rightHint := layout.HintOf(left)|before.Info().Hint, layout.HintOf(right)|after.Info().Hint
	mark, unary := after.Info().Text, n.Green().NumSlots() == 2
	switch {
	case leftHint.Has(syntax.NoSpaceAfter), rightHint.Has(syntax.NoSpaceBefore):
		return Nothing
	case rightHint.Has(syntax.SpaceBefore):
		return Space
	case layout.HintOf(n).Has(syntax.Tight), before.Info().Text == ".", len(mark) == 1 && strings.Contains(",;:.", mark):
		return Nothing
	case unary && (left.Info().Prefix > 0 && isSymbol(left) || right.Info().Postfix > 0 && isSymbol(right)):
		return Nothing
	case (mark == "(" || mark == "[") && before.Info().Role.Has(syntax.Identifier|syntax.Close):
		return Nothing
	case mark == "{", before.Info().Text == "}":
		return Tie
	default:
		return Space
	}
}

func isSymbol(token red.Node) bool {
	return token.Info().Text != "" && !token.Info().Role.Has(syntax.Keyword)
}
