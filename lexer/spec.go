package lexer

import (
	"fmt"
	"strconv"

	"github.com/holly-syntax/holly/syntax"
)

// A Spec says what the tokens of a language are.
type Spec struct {
	Rules []Rule

	// Patterns holds named sub-patterns. Other patterns use one as {name}.
	Patterns map[string]string

	// Modes lists the modes other than Main. In a syntax.LexState, Main is
	// mode 0 and Modes[i] is mode i+1.
	Modes []Mode

	// Transient holds the flags that describe the last token. Every token
	// clears them unless its rule sets them, and trivia leaves them alone.
	Transient uint8

	// Columns lets matchers call Cursor.Column. An edit then re-lexes the rest of its line.
	Columns bool
}

// Main is the name of the mode in which a text starts.
const Main = "main"

// A Mode is a set of rules that apply in some part of a text, such as the
// inside of a template.
type Mode struct {
	Name    string
	Include []string // the modes whose rules apply in this one too

	// ByHand tells Lint, which cannot see into a Match or a Then, that one of
	// them enters the mode with Cursor.Switch.
	ByHand bool

	// ByParser tells Lint that the parser asks for the mode.
	ByParser bool
}

// AllFlags holds the six bits of syntax.LexState.Flags that belong to a spec.
// The engine keeps the other two.
const AllFlags uint8 = 1<<6 - 1

// A Rule describes one form of token. It has exactly one of Literal, Keyword,
// Pattern and Match, or else only AtEnd. Several rules may have one Kind.
type Rule struct {
	Kind syntax.Kind
	Name string // optional: for messages about the rule, and for YieldsTo

	// Literal is an exact text, such as "+=".
	Literal string

	// Keyword is an exact text that a pattern matches too, such as "if". It
	// means the same as a Literal, and is found by looking the word up after
	// that pattern has matched, which keeps the automaton small.
	Keyword string

	// Pattern is a regular expression in the syntax of package regexp, less
	// anchors and lazy repetition. It matches the longest text that it can. A
	// byte that is not valid UTF-8 counts as U+FFFD.
	Pattern string

	// Fold makes a Literal, a Keyword or a Pattern match in any case.
	Fold bool

	// NotBefore is a pattern that must not follow the Literal, Keyword or Pattern. Where it
	// follows the longest match, the rule does not match.
	NotBefore string

	// Until makes the Literal or Pattern an opening delimiter, and the token goes on through
	// this text. After a Pattern, $1 to $9 in it repeat a group. Such a rule is tried as a
	// matcher is, before the others. With Nested, the same opener within needs its own end.
	Until  string
	Nested bool

	// YieldsTo names patterns that are tried before this Literal or Keyword.
	// Where one of them matches, this rule does not, even if it is longer.
	YieldsTo []string

	// Match is a hand-written matcher. It advances the cursor over a token and
	// reports true, or reports false to pass. Matchers are tried in order
	// before all other rules, and the first to report true wins. A matcher must
	// depend on nothing but its cursor.
	//
	// A token of no width counts only if it changes the state and is not
	// trivia. At one offset there can be any number that shrink the stack, and
	// three that do not.
	Match func(c *Cursor) bool

	// Starts holds the bytes at which Match is tried, or is AnyByte.
	Starts string

	// AtEnd tries Match at the end of the text. With no Match, the rule gives a
	// token of no width there: once, or if it changes the state, for as long as it does.
	AtEnd bool

	// Trivia marks what the parser skips: whitespace and comments.
	Trivia bool

	// Error makes every match an error token with this message. The token
	// keeps its Kind, so an unterminated string is still a string.
	Error string

	// Check finds what is wrong with a match, if anything, with a span relative
	// to the lexeme. What it finds overrides Error.
	Check func(lexeme string) (syntax.Diagnostic, bool)

	// Value decodes a match that is not an error token.
	Value func(lexeme string) (Value, error)

	// Modes names the modes that the rule belongs to. By default, Main.
	Modes []string

	// The rule applies only while all flags of If are set, and none of Unless.
	If, Unless uint8

	// After a match the state changes, in the order of these fields.
	Clear, Set uint8  // flags
	Pop        bool   // return to the mode on top of the stack; with none, the match is an error token
	Switch     string // replace the current mode
	Push       string // enter a mode, and put the current one on the stack

	// Then changes the state in a way that the fields above cannot. It reads
	// the lexeme from a cursor that stands at the end of the match.
	Then func(c *Cursor)
}

// AnyByte is the Starts of a matcher that is tried before every token.
const AnyByte = "\x00any byte\x00"

// describe returns the words for rule i in a message.
func (r *Rule) describe(i int) string {
	switch {
	case r.Name != "":
		return "rule " + r.Name
	case r.Pattern != "":
		return fmt.Sprintf("rule %d (%#q)", i, r.Pattern)
	case r.text() != "":
		return fmt.Sprintf("rule %d (%q)", i, r.text())
	default:
		return "rule " + strconv.Itoa(i)
	}
}

// quote returns the start of s, quoted for a message.
func quote(s string) string { return fmt.Sprintf("%.40q", s) }

// text returns the Literal or the Keyword.
func (r *Rule) text() string { return r.Literal + r.Keyword }

// regular reports whether the automaton decides where r matches.
func (r *Rule) regular() bool { return r.Match == nil && !r.AtEnd && !r.isDerived() }

// endsOnce reports whether r is for the end of the text, and changes the state in no way of its own.
func (r *Rule) endsOnce(transient uint8) bool {
	return r.AtEnd && r.Match == nil && r.Then == nil && !r.Pop && r.Push == "" && r.Switch == "" &&
		r.Set|r.Clear|r.If&transient == 0
}

// A SpecError is a mistake in a Spec.
type SpecError struct {
	Rule    int    // the index of the rule at fault, or -1
	Mode    string // the mode at fault, if that is no rule
	Message string // names the rule or the mode
}

// Error returns the message.
func (e *SpecError) Error() string { return e.Message }

func (s *Spec) ruleError(i int, format string, args ...any) *SpecError {
	return &SpecError{Rule: i, Message: s.Rules[i].describe(i) + ": " + fmt.Sprintf(format, args...)}
}

func modeError(name, format string, args ...any) *SpecError {
	return &SpecError{Rule: -1, Mode: name, Message: fmt.Sprintf("mode %q: ", name) + fmt.Sprintf(format, args...)}
}
