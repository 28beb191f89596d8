package rules

import (
	"regexp"

	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

// A Severity says how much a finding matters.
type Severity string

// The severities. A rule that gives none has Hint, and one that is Off finds nothing.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Info    Severity = "info"
	Hint    Severity = "hint"
	Off     Severity = "off"
)

// A Rule describes some code, and what to say and do about it. It never changes once it is loaded.
type Rule struct {
	ID       string
	Language *workspace.Language
	Severity Severity
	Message  string // with its variables
	Note     string
	URL      string
	Where    Location // of its id
	Examples []Example

	condition   *condition
	constraints []constraint
	transforms  []*transform    // each after those that it uses
	fix         *fix            // nil if it has none
	variables   []string        // that its patterns capture, in order
	main        []*pattern      // as mainPatterns returns them
	runs        map[string]bool // the variables that stand for several nodes
	inStrings   map[string]bool // those that stand for the content of a string
	imports     []string
	minVersion  string
	needsTypes  bool

	files, ignores []glob
}

// HasFix reports whether the rule says what its findings become.
func (r *Rule) HasFix() bool { return r.fix != nil }

// NeedsTypes reports whether the rule asks for the type of some code, which may take a second to load.
func (r *Rule) NeedsTypes() bool { return r.needsTypes }

// An Example is code from a rule's tests.
type Example struct {
	Code    string
	Matches bool    // it must have a finding, and otherwise none
	Fixed   *string // the text after the fix, if that is given
	Where   Location
}

// A condition is a test of one node. Its operator says which other fields it has.
type condition struct {
	operator operator
	parts    []*condition // of all, any and not; the one that a relation or a utility names

	pattern *pattern
	kind    syntax.Kind
	regexp  *regexp.Regexp
	text    string // a type, a name, a utility or a field
	nth     position

	toEnd  bool       // a relation goes on past the neighbour
	stopBy *condition // and then no further than this, if it is set
}

type operator string

// The operators are the keys of a rule object.
const (
	opPattern    operator = "pattern"
	opKind       operator = "kind"
	opRegex      operator = "regex"
	opNthChild   operator = "nthChild"
	opAll        operator = "all"
	opAny        operator = "any"
	opMatches    operator = "matches"
	opInside     operator = "inside"
	opHas        operator = "has"
	opPrecedes   operator = "precedes"
	opFollows    operator = "follows"
	opUses       operator = "uses"
	opType       operator = "type"
	opImplements operator = "implements"
	opNot        operator = "not"
)

// operators is the order in which the parts of an object are tested. Those that capture come before those
// that only read, and loading types is last.
var operators = []operator{
	opPattern, opKind, opRegex, opNthChild, opAll, opAny, opMatches, opInside, opHas, opPrecedes, opFollows,
	opUses, opNot, opType, opImplements,
}

// A pattern is one of a rule's.
type pattern struct {
	workspace.Pattern
	name      string   // under which its match is captured; no variable can have it
	variables []string // as Variables returns them
	shared    []string // those that another pattern of the rule may have captured before

	isVariable bool // it is nothing else
}

// A position is that of CSS's nth-child: every step'th from the first.
type position struct {
	step, first int
	reverse     bool
}

func (p position) has(index int) bool {
	if p.step == 0 {
		return index == p.first
	}
	return (index-p.first)%p.step == 0 && (index-p.first)/p.step >= 0
}

// A constraint is a condition on what a variable captured.
type constraint struct {
	variable  string
	condition *condition
}
