package format

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// FromHints returns a formatter that needs nothing but a language's description.
func FromHints(lang *parser.Language) *Formatter {
	return &Formatter{Language: lang, Layout: Hinted}
}

// Hinted is the Layout of [FromHints]. Another Layout may call it for the kinds
// that it has no rule for.
//
// Where no [syntax.Hint] says otherwise, children are separated by spaces, except
// at the usual punctuation and unary operators; brackets hold a group; a chain of
// operators breaks after them; and a list has a line for each element if it is in
// the root, or is in braces and has semicolons or no separator.
func Hinted(b *Builder, n red.Node) Doc {
	if n.IsList() {
		return hintedList(b, n)
	}
	children := make([]red.Node, 0, 8)
	for c := range n.Children() {
		if c.Green().HasTokens() && (!c.IsToken() || c.Text() != "") {
			children = append(children, c)
		}
	}
	if len(children) == 3 && children[1].Info().Infix > 0 {
		return hintedInfix(b, n, children[0], children[1], children[2])
	}
	return hintedRun(b, n, children, false)
}

// hintedRun lays out some children of n, which may be all that a pair of
// brackets holds.
func hintedRun(b *Builder, n red.Node, children []red.Node, enclosed bool) Doc {
	parts := make([]Doc, 0, 2*len(children))
	for i := 0; i < len(children); {
		doc, size := hintedPiece(b, n, children[i:], enclosed)
		switch last := children[i+size-1]; {
		case i == 0:
		case isLines(last) && n.Parent().Exists() && !enclosed:
			doc = b.Indent(HardLine, doc)
		case isLines(last), isLines(children[i-1]):
			parts = append(parts, HardLine, KeepBlank)
		case hintOf(last).Has(syntax.Leading):
			doc = b.Group(b.Indent(Line, doc))
		default:
			parts = append(parts, spacing(n, children[i-1], children[i]))
		}
		parts, i = append(parts, doc), i+size
	}
	return b.Concat(parts...)
}

// hintedPiece lays out the first child with those that belong to it, and says
// how many that makes.
func hintedPiece(b *Builder, n red.Node, children []red.Node, enclosed bool) (Doc, int) {
	first := children[0]
	if end := closerOf(children); end > 0 {
		inside, pad := children[1:end], SoftLine
		switch {
		case len(inside) == 0:
			return b.Concat(b.Node(first), b.Node(children[end])), 2
		case slices.ContainsFunc(inside, isLines):
			pad = HardLine
		case first.Text() == "{":
			pad = Line
		}
		return b.Enclose(first, pad, hintedRun(b, n, inside, true), children[end]), end + 1
	}
	// An author who puts a separator before the first element wants one on each line.
	if len(children) > 1 && hintOf(children[1]).Has(syntax.Leading) && children[1].Info().Separator == first.Kind() {
		return b.Concat(Break, b.Node(first), Space, b.Node(children[1])), 2
	}
	if first.IsList() && !enclosed && !isLines(first) && !hintOf(first).Has(syntax.Leading) && first.Green().NumChildren() > 1 {
		return b.Group(b.Indent(b.Node(first))), 1
	}
	return b.Node(first), 1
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
	switch hint := hintOf(n); {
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
	if after == Nothing || operator.Info().RightAssociative {
		return b.Concat(b.Node(left), spacing(n, left, operator), b.Node(operator), after, b.Node(right))
	}
	doc := b.Concat(b.Node(left), spacing(n, left, operator), b.Node(operator), b.Indent(Line, b.Node(right)))
	if n.Parent().Slot(1).Info().Infix == operator.Info().Infix {
		return doc
	}
	return b.Group(doc)
}

// hintOf returns the hints of the kind of n, and of the slot that it fills.
func hintOf(n red.Node) syntax.Hint {
	hint := n.Info().Hint
	if hints := n.Parent().Info().SlotHints; hints != nil {
		if slot := n.SlotIndex(); 0 <= slot && slot < len(hints) {
			hint |= hints[slot]
		}
	}
	return hint
}

// isLines reports whether n is a list with a line for each element.
func isLines(n red.Node) bool {
	if !n.IsList() {
		return false
	}
	if hint := hintOf(n); hint.Has(syntax.Lines | syntax.Fill | syntax.Leading | syntax.Tight) {
		return hint.Has(syntax.Lines)
	}
	if !n.Parent().Parent().Exists() && !n.PrevSibling().Info().Role.Has(syntax.Open) {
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
	leftHint, rightHint := hintOf(left)|before.Info().Hint, hintOf(right)|after.Info().Hint
	mark, unary := after.Info().Text, n.Green().NumSlots() == 2
	switch {
	case leftHint.Has(syntax.NoSpaceAfter), rightHint.Has(syntax.NoSpaceBefore):
		return Nothing
	case rightHint.Has(syntax.SpaceBefore):
		return Space
	case hintOf(n).Has(syntax.Tight), before.Info().Text == ".", len(mark) == 1 && strings.Contains(",;:.", mark):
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

func isSymbol(token red.Node) bool { return !token.Info().Role.Has(syntax.Keyword) }
