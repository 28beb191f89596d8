package flatlist

import (
	"cmp"
	"strings"

	"github.com/holly-syntax/holly/syntax"
)

// A Level is how tightly code holds together, or how tightly a token binds the
// code beside it. Code stays whole if its level is above that of the token on its
// left, and not below that of the token on its right.
type Level int16

// The levels that every language has. Those of its operators lie between Loose
// and Chain.
const (
	None     Level = iota // of a separator, and of code that is no known expression
	Assign                // "a = b"
	Loose                 // a lambda, or an expression with braces in it
	Operator              // the loosest operator

	Chain    Level = 10_000 + iota // "a?.b", and "new A" with no arguments
	Primary                        // a name, a literal, a call
	Attached                       // of a token that is one with its neighbour, as "." is, or that is unknown
)

// A class is a set of the fields of a Grouping that list a token.
type class uint32

const (
	postfix class = 1 << iota
	assignment
	arrow
	member
	optional
	beforeType
	mutator
	named
	dependent
	opensTernary
	closesTernary
	opensCase
	closesCase
	opensLoop
	opensLambda
	clause
	header
	bareHeader
	body
	continuation
	label
	declarer
)

// An entry is what a Grouping says of one token.
type entry struct {
	class             class
	loosest, tightest Level  // as an infix operator, or None
	prefix            Level  // as a prefix, or None
	closers           string // of a loop's variables or a lambda's parameters
}

func (e *entry) is(c class) bool { return e.class&c != 0 }

var unlisted = new(entry)

// A Table is a Grouping, indexed by token.
type Table struct {
	*syntax.Grouping
	entries map[string]*entry
	cast    Level // that of the tightest prefix

	// These are no classes, since they do not change how a token groups.
	effects, pure, qualifiers, records map[string]bool
}

// NewTable indexes g, which may be nil.
func NewTable(g *syntax.Grouping) *Table {
	t := &Table{Grouping: cmp.Or(g, new(syntax.Grouping)), entries: map[string]*entry{}, cast: Operator}
	for i, row := range t.Operators {
		level := min(Operator+Level(i), Chain-1)
		t.update(row.Infix, func(e *entry) { e.loosest, e.tightest = cmp.Or(e.loosest, level), level })
		t.update(row.Prefix, func(e *entry) { e.prefix, t.cast = level, level })
	}
	for c, tokens := range map[class]string{
		postfix: t.Postfix, assignment: t.Assignments, arrow: t.Arrows, member: t.Members, optional: t.Optional,
		beforeType: t.BeforeType, mutator: t.Mutators, named: t.Named, dependent: t.Dependents,
		opensTernary: t.Ternary.Open, closesTernary: t.Ternary.Close, opensCase: t.Case.Open, closesCase: t.Case.Close,
		clause: t.Clauses, header: t.Headers, bareHeader: t.BareHeaders, body: t.Bodies,
		continuation: t.Continuations, label: t.Labels, declarer: t.Declarers,
	} {
		t.update(tokens, func(e *entry) { e.class |= c })
	}
	t.update(t.Loop.Open, func(e *entry) { e.class, e.closers = e.class|opensLoop, t.Loop.Close })
	for _, pair := range t.Lambdas {
		t.update(pair.Open, func(e *entry) { e.class, e.closers = e.class|opensLambda, pair.Close })
	}
	t.effects, t.pure, t.qualifiers, t.records = setOf(t.Effects), setOf(t.Pure), setOf(t.Qualifiers), setOf(t.Records)
	return t
}

func setOf(tokens string) map[string]bool {
	set := map[string]bool{}
	for token := range strings.FieldsSeq(tokens) {
		set[token] = true
	}
	return set
}

func (t *Table) update(tokens string, change func(*entry)) {
	for token := range strings.FieldsSeq(tokens) {
		if t.entries[token] == nil {
			t.entries[token] = new(entry)
		}
		change(t.entries[token])
	}
}

// isOneOf reports whether a set of tokens, with spaces between them, has token.
func isOneOf(token, set string) bool {
	for each := range strings.FieldsSeq(set) {
		if each == token {
			return true
		}
	}
	return false
}
