package flatlist

import (
	"cmp"
	"strings"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A Role is what an item does where it stands.
type Role uint8

// The roles.
const (
	Unknown    Role = iota
	Operand         // a name, a literal, or brackets that follow no operand
	Suffix          // arguments, an index, a postfix operator
	Member          // "." and its kin
	Prefix          // an operator, a cast, or the start of a lambda
	Infix           // an operator or an arrow
	Assignment      // "=" and its kin
	Clause          // "return", "if" and its condition, a label's colon
	Declarer        // "let"
	Block           // braces that are a statement or the body of one
	Comma
	Semicolon
	Directive // the first token of a line for a preprocessor
)

// An Item is a token or a pair of brackets, and what is known of it.
type Item struct {
	Node red.Node

	// Text is the token, in capitals if case does not matter. It is the opening
	// bracket of a pair, and empty for a literal.
	Text  string
	entry *entry

	partner int32 // the other end of "<…>", or the end of what a token such as "|" or "CASE" opens; or 0

	// Level is that of an expression that has the item. TakesLeft and TakesRight
	// are how tightly it binds its neighbours.
	Level, TakesLeft, TakesRight Level
	Role                         Role
	Context                      Context

	IsWord    bool // a name or a keyword
	AfterLine bool // a line break stands before it, with no backslash

	StartsStatement bool
	IsBody          bool // it starts the one statement that an "if", an "else" or a loop governs
	AfterLabel      bool // it starts the first statement after a label
	Declared        bool // it is part of a declaration, a parameter or a key, and not of an expression
	InDirective     bool
	afterDirective  bool // what stands before it depends on a preprocessor's condition

	Enclosed bool // a comma that may lie within "<…>", "|…|" or the like
	isLabel  bool

	holdsMembers bool // it is the braces of an "enum" or the like
}

func (t *Table) newItem(n red.Node) Item {
	it := Item{Node: n, entry: unlisted}
	first, role := n, n.Info().Role
	switch {
	case !n.IsToken():
		first = n.FirstToken()
		it.Text = first.Info().Text
	case !role.Has(syntax.String | syntax.Number):
		it.Text = n.Text()
		it.IsWord = role.Has(syntax.Identifier|syntax.Keyword|syntax.Constant) || n.Kind() == syntax.Hole
		if t.Fold {
			it.Text = strings.ToUpper(it.Text)
		}
		it.entry = cmp.Or(t.entries[it.Text], unlisted)
	}
	if first.Exists() && first.Green().StartsLine() {
		for piece := range first.LeadingTrivia() {
			if piece.Text[0] == '\n' || piece.Text[0] == '\r' {
				it.AfterLine = true
			}
		}
	}
	return it
}

func (it *Item) set(role Role, level, left, right Level) {
	it.Role, it.Level, it.TakesLeft, it.TakesRight = role, level, left, right
}

// Is reports whether the item is a pair of brackets with the given opener.
func (it *Item) Is(opener string) bool { return it.Text == opener && !it.Node.IsToken() }

// IsCall reports whether the item is the arguments of a call.
func (it *Item) IsCall() bool { return it.Role == Suffix && it.Is("(") }

// IsName reports whether the item is a word that acts as an operand.
func (it *Item) IsName() bool { return it.IsWord && it.Role == Operand }

// IsHeader reports whether the item is a word such as "if".
func (it *Item) IsHeader() bool { return it.Role == Clause && it.entry.is(header|bareHeader) }

// IsContinuation reports whether the item is a word such as "else".
func (it *Item) IsContinuation() bool { return it.Role == Clause && it.entry.is(continuation) }

// IsLabel reports whether the item starts a label, such as "case 1:" or "a:".
func (it *Item) IsLabel() bool { return it.StartsStatement && it.isLabel }

// IsArrow reports whether the item stands before the body of a lambda.
func (it *Item) IsArrow() bool { return it.Role == Infix && it.entry.is(arrow) }

// IsDependent reports whether the item is a word such as "super", which is no value.
func (it *Item) IsDependent() bool { return it.entry.is(dependent) }

// IsSpread reports whether an argument that starts with the item stands for many.
func (it *Item) IsSpread() bool { return it.Text == variadic }

const variadic = "__VA_ARGS__"

// IsLike reports whether one item can replace the other with no change to how the
// code groups: both are names, or words such as "var" and "let", or literals of a kind.
func (it *Item) IsLike(other *Item) bool {
	switch sameKind := it.Node.Kind() == other.Node.Kind(); {
	case it.Text == other.Text:
		return sameKind
	case !it.IsWord || !other.IsWord || it.Role != other.Role || *it.entry != *other.entry:
		return false
	case it.Role == Operand || it.Role == Suffix:
		return sameKind || it.isPlainWord() && other.isPlainWord()
	default:
		return it.Role == Declarer || it.Role == Clause && !it.IsHeader()
	}
}

// isPlainWord reports whether the item is neither a constant nor has a sign, as "@A" has.
func (it *Item) isPlainWord() bool {
	return !it.Node.Info().Role.Has(syntax.Constant) && !strings.ContainsAny(it.Text[:1], "@#'%")
}

func (it *Item) endsOperand() bool { return it.Role == Operand || it.Role == Suffix }

func (it *Item) isLiteral() bool { return it.Text == "" }

func (it *Item) isKeyword() bool { return it.Node.Info().Role.Has(syntax.Keyword) }

// isDirective reports whether the item is a keyword that starts with a sign.
func (it *Item) isDirective() bool { return it.isKeyword() && strings.ContainsAny(it.Text[:1], "#%") }

func (it *Item) touches(next *Item) bool { return it.Node.Span().End == next.Node.Span().Start }

// isEmpty reports whether a pair of brackets holds nothing.
func (it *Item) isEmpty() bool { return !it.Node.Slot(1).Green().HasTokens() }
