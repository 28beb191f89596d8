package pattern

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// The spellings of a terminator, as parser.EditRules.Terminated has them. The first is the usual one.
const (
	Semicolon = ";"
	Comma     = ","
)

// IsTerminator reports whether a text is one of them.
func IsTerminator(text string) bool { return text == Semicolon || text == Comma }

// Rules knows which tokens of a language are only layout.
type Rules struct {
	desc *syntax.Description

	// enders holds the terminator, and the separators that may trail. They are
	// layout outside of lists too, as is the comma of "f(xs...,)".
	enders *syntax.KindSet

	flat bool

	parser.EditRules
	Offside bool // as in parser.Config
}

// RulesOf returns the rules of a language.
func RulesOf(lang *parser.Language) *Rules {
	desc, enders := lang.Description(), syntax.SetOf(lang.Config().Terminator)
	flat := false
	for _, info := range desc.Kinds {
		flat = flat || info.Role.Has(syntax.Flat)
		if info.Trailing && desc.Info(info.Separator).Infix == 0 {
			enders = enders.With(info.Separator)
		}
	}
	return &Rules{desc, &enders, flat, lang.Config().Edits, lang.Config().Offside}
}

// IsFlat reports whether the language has only brackets.
func (r *Rules) IsFlat() bool { return r.flat }

// Separates reports whether a token of the kind only separates or ends the
// children of a node of the kind parent.
func (r *Rules) Separates(parent, kind syntax.Kind) bool {
	return r.enders.Has(kind) || kind == r.desc.Info(parent).Separator || r.Terminates(parent, kind)
}

// Terminates reports whether a token of the kind ends a statement that may do without it.
func (r *Rules) Terminates(parent, kind syntax.Kind) bool {
	if r.Terminated == nil {
		return false
	}
	return IsTerminator(r.desc.Info(kind).Text) && slices.Contains(r.Terminated, parent)
}

// Braces returns the two halves of the filler, if that is an empty block.
func (r *Rules) Braces() (open, closer string) {
	if len(r.Filler) != 2 {
		return "", ""
	}
	return r.Filler[:1], r.Filler[1:]
}

// Joins reports whether a line that starts with the token goes on from the one above. An operator
// that may stand before or after its operand, as "++", belongs to its own line.
func (r *Rules) Joins(token string) bool {
	isAffix := func(k syntax.KindInfo) bool { return k.Text == token && k.Prefix > 0 && k.Postfix > 0 && k.Infix == 0 }
	return strings.IndexByte(r.Joiners, token[0]) >= 0 && !slices.ContainsFunc(r.desc.Kinds, isAffix)
}

// TakesTerminator reports whether n is a statement that has a place for one at its end.
func (r *Rules) TakesTerminator(n *green.Node) bool {
	if !slices.Contains(r.Terminated, n.Kind()) {
		return false
	}
	for slot := n.NumSlots() - 1; slot >= 0; slot-- {
		if last := n.At(slot); last.HasTokens() { // "export default class {}" has no such place
			return !r.desc.Info(last.Kind()).Role.Has(syntax.Statement) || slot == 0
		}
	}
	return true
}

// IsValue reports whether a kind of list is one value, as a tuple is.
func (r *Rules) IsValue(list syntax.Kind) bool { return slices.Contains(r.Values, list) }

// IsTuple reports whether a kind of list is one value, and has separators.
func (r *Rules) IsTuple(list syntax.Kind) bool {
	return r.IsValue(list) && r.desc.Info(list).Separator != syntax.None
}

// IsText reports whether a space in a kind of list would be text.
func (r *Rules) IsText(list syntax.Kind) bool { return slices.Contains(r.Texts, list) }

// IsOneLine reports whether only a template may start new lines in a kind of list.
func (r *Rules) IsOneLine(list syntax.Kind) bool { return slices.Contains(r.OneLine, list) }

// IsAligned reports whether the elements of a kind of list stand in the column of the first.
func (r *Rules) IsAligned(list syntax.Kind) bool { return slices.Contains(r.Aligned, list) }

// IsBlock reports whether a kind is a list of statements that only their indentation holds together.
func (r *Rules) IsBlock(list syntax.Kind) bool {
	const both = syntax.List | syntax.Statement
	return r.Offside && r.desc.Info(list).Role&both == both
}

// Unwrapped returns the list in n, if n only puts parentheses around one so that it can take
// several lines, as they do in "import (a, b)". Otherwise it returns n.
func (r *Rules) Unwrapped(n red.Node) red.Node {
	if r.Offside && len(n.Info().Slots) == 3 && n.Slot(0).Info().Text == "(" && n.Slot(1).IsList() &&
		!r.IsValue(n.Slot(1).Kind()) {
		return n.Slot(1)
	}
	return n
}

// IsDecorator reports whether a kind is one that a pattern need not mention.
func (r *Rules) IsDecorator(kind syntax.Kind) bool { return kind == r.Decorator && kind != syntax.None }

// IsDecorated reports whether a kind only puts decorators before the parts of another.
func (r *Rules) IsDecorated(kind syntax.Kind) bool { return kind == r.Decorated && kind != syntax.None }

// IsWrapper reports whether a kind only puts decorators before one node.
func (r *Rules) IsWrapper(kind syntax.Kind) bool {
	return r.IsDecorated(kind) && len(r.desc.Info(kind).Slots) == 2
}

// Unquote divides a string that could as well have other quotes into what stands before its
// quote, that quote, and its content. For any other token the quote is empty.
func (r *Rules) Unquote(token string) (prefix, quote, content string) {
	last := len(token) - 1
	if last < 1 || strings.IndexByte(r.Quotes, token[last]) < 0 {
		return "", "", ""
	}
	open := strings.IndexByte(token, token[last])
	if open == last || open > len("rb") || strings.ContainsAny(token[:open]+token[open+1:last], r.Quotes) {
		return "", "", ""
	}
	return token[:open], token[last:], token[open+1 : last]
}

// Requote returns a string with the given quote, if it can have that, and any other token as it is.
func (r *Rules) Requote(token, quote string) string {
	if prefix, old, content := r.Unquote(token); old != "" && quote != "" {
		return prefix + quote + content + quote
	}
	return token
}

// IsBlank reports whether a token, such as EOF or a line break, is only space.
func (r *Rules) IsBlank(token *green.Node) bool {
	text := token.Lexeme()
	if text == "" {
		return true
	}
	return text[0] <= ' ' && strings.TrimSpace(text) == "" && !r.desc.Info(token.Kind()).Role.Has(syntax.String)
}

// IsElision reports whether n is a comma with no element before it, as the second is in [a, , b].
// It stands for the element that is left out.
func IsElision(n red.Node) bool {
	if !n.IsToken() || n.Info().Text != "," || n.Kind() != n.Parent().Info().Separator {
		return false
	}
	before := n.PrevSibling()
	return (!before.Exists() || before.Kind() == n.Kind()) && !n.Parent().HasErrors()
}

// elisions tells the same of the children of one node, which it is given in order.
type elisions struct {
	comma        syntax.Kind
	afterElement bool
}

func (r *Rules) elisionsIn(n *green.Node) (e elisions) {
	if separator := r.desc.Info(n.Kind()).Separator; r.desc.Info(separator).Text == "," && !n.HasErrors() {
		e.comma = separator
	}
	return e
}

func (e *elisions) next(child *green.Node) bool {
	if e.comma == syntax.None || !child.HasTokens() {
		return false
	}
	isElision := child.Kind() == e.comma && !e.afterElement
	e.afterElement = child.Kind() != e.comma
	return isElision
}

// isCode reports whether child, which may be nil, is more than layout.
func (r *Rules) isCode(parent syntax.Kind, child *green.Node) bool {
	return child.HasTokens() && (!child.IsToken() || !r.Separates(parent, child.Kind()) && !r.IsBlank(child))
}

func (r *Rules) isList(n *green.Node) bool { return r.desc.Info(n.Kind()).Role.Has(syntax.List) }

// IsAlignedPart reports whether n is an aligned list, or an element of one.
func (r *Rules) IsAlignedPart(n red.Node) bool {
	return r.IsAligned(n.Kind()) || r.IsAligned(n.Parent().Kind())
}

// ChecksResults reports whether the language has a say in what a match may become.
func (r *Rules) ChecksResults() bool {
	return r.Changes != nil || r.Mistakes != nil || r.Content != nil || r.References != nil
}
