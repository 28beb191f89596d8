package flat

import (
	"fmt"
	"slices"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/flatlist"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
)

// A Decision says what to do with one match. The zero value is to rewrite it as
// the template is written.
type Decision struct {
	// Skip, if set, is why the match must be left alone.
	Skip string

	// Parens lists the leaves of the template whose captures need parentheses, in
	// order, and Whole says that the whole result does.
	Parens []int
	Whole  bool

	// Semicolon ends a statement that is removed, if the match does not include
	// it. It must be removed too.
	Semicolon red.Node
}

// Decide returns a decision for each match. The matches are of one pattern in one
// tree, in the order in which they were found, and the template is nil if it
// removes them. Each of its variables must be one of the pattern's.
//
// A decision holds whichever of the other matches are rewritten in the end. In a
// language with a grammar, all decisions are zero.
func Decide(template *pattern.Reading, found []pattern.Found) []Decision {
	decisions := make([]Decision, len(found))
	if len(found) == 0 || found[0].Reading.Grouping == nil {
		return decisions
	}
	f := &file{reader: found[0].Reading.Grouping.NewReader(), results: map[*flatlist.Item]flatlist.Shape{}}
	changes := map[*pattern.Reading]*change{}
	decide := func(i int) {
		reading := found[i].Reading
		if changes[reading] == nil {
			changes[reading] = newChange(reading, template)
		}
		m := match{file: f, change: changes[reading], leaves: found[i].Leaves(), run: f.locate(found[i].Nodes)}
		if skip := m.check(); skip != "" {
			decisions[i].Skip = skip
		} else {
			decisions[i] = m.Decision
		}
	}
	for i := range found {
		if template == nil {
			decide(i) // a removal depends on those before it
		} else {
			decide(len(found) - 1 - i) // a rewrite depends on those within it
		}
	}
	return decisions
}

// A file is what the matches in one tree share.
type file struct {
	reader *flatlist.Reader

	// results holds what matches become, by their first item, where that has
	// another shape.
	results map[*flatlist.Item]flatlist.Shape

	// removed holds, by the item after a statement that is removed, the first
	// item of all those in a row that are.
	removed map[*flatlist.Item]int
}

// A run is items in a row in the text, from one index up to another. An empty one
// has no list.
type run struct {
	*flatlist.List
	from, to int
}

func (f *file) locate(nodes []red.Node) run {
	if len(nodes) == 0 {
		return run{}
	}
	list, from := f.reader.Locate(nodes[0])
	return run{list, from, from + len(nodes)}
}

func (r run) isEmpty() bool                       { return r.from == r.to }
func (r run) items() []flatlist.Item              { return r.Items[r.from:r.to] }
func (r run) first() *flatlist.Item               { return r.At(r.from) }
func (r run) last() *flatlist.Item                { return r.At(r.to - 1) }
func (r run) before() *flatlist.Item              { return r.At(r.from - 1) }
func (r run) after() *flatlist.Item               { return r.At(r.to) }
func (r run) shape() flatlist.Shape               { return r.ShapeOf(r.from, r.to) }
func (r run) pulls() (left, right flatlist.Level) { return r.Pulls(r.from, r.to) }
func (r run) isSegment() bool                     { return r.StartsSegment(r.from) && r.EndsSegment(r.to) }

// runOf returns the items of some parts in their own side.
func runOf(parts []*part) run {
	return run{parts[0].list.List, parts[0].index, parts[len(parts)-1].index + 1}
}

// A match is one that is being judged. Each of its checks returns the reason to
// skip it, or "".
type match struct {
	*file
	*change
	run
	leaves [][]red.Node // by leaf of the pattern
	Decision

	placed map[*part]flatlist.Shape // by hole of the template: its code, with any parentheses
}

// taken returns the items that a part of the pattern matched.
func (m *match) taken(p *part) run {
	if p.isBrackets() {
		return m.locate([]red.Node{m.leaves[p.First][0].Parent()})
	}
	return m.locate(m.leaves[p.First])
}

func (m *match) check() string {
	checks := []func() string{m.checkCommas, m.checkLines, m.checkRemoval}
	if m.next != nil {
		checks = append(checks[:2],
			m.checkDeclarations, m.checkContext, m.checkCaptures, m.checkArguments, m.checkResult)
	}
	for _, check := range checks {
		if skip := check(); skip != "" {
			return skip
		}
	}
	slices.Sort(m.Parens)
	return ""
}

// checkDeclarations refuses to change a declaration that the pattern takes for a
// use, as "f($X)" does "int f(int a)", in more than its names.
func (m *match) checkDeclarations() string {
	for _, p := range m.old.root.parts {
		taken := m.taken(p)
		if taken.isEmpty() || p.item.Declared || p.IsRun() || !taken.last().Declared && !taken.first().Declared {
			continue
		}
		if p.Hole != nil && taken.shape().Level == flatlist.Loose && !taken.last().Declared {
			continue // a whole lambda
		}
		next := m.counterpart(p)
		if next == nil && !m.changesPath() || next != nil && !m.onlyRenames(p, next) {
			return "this declares or names something, and the pattern is written as a use"
		}
	}
	return ""
}

// checkResult judges the outermost parts of the template in the place of the match.
func (m *match) checkResult() string {
	if m.alike {
		if first := m.first(); first.IsBody && first.Role == flatlist.Declarer && first.Text != m.next.root.At(0).Text {
			return onlyBody // where "var" may stand, and "let" may not
		}
		return ""
	}
	old, next := m.takenCore(), runOf(m.core(m.next))
	if old.isEmpty() || old.shape().HasStatement || m.resultShape(next).HasStatement {
		return m.checkStatements()
	}
	return m.checkOperand(old, next)
}

// takenCore returns the items that the core of the pattern matched.
func (m *match) takenCore() run {
	core, parts := m.run, m.old.root.parts
	for _, p := range parts[:m.head] {
		taken := m.taken(p)
		core.from += taken.to - taken.from
	}
	for _, p := range parts[len(parts)-m.tail:] {
		taken := m.taken(p)
		core.to -= taken.to - taken.from
	}
	return core
}

// describe returns an item for a message.
func describe(it *flatlist.Item) string {
	if it.Node.IsToken() {
		return fmt.Sprintf("%.30q", it.Node.Text())
	}
	return fmt.Sprintf("%q", it.Node.FirstToken().Text()+"…"+it.Node.LastToken().Text())
}

// notWhole returns the reason to skip where some code is not a whole operand.
func notWhole(what string, r run) string {
	const goesOn = "%s may be only part of an expression that goes on with %s %s it"
	shape := r.shape()
	left, right := r.pulls()
	switch {
	case r.CutsAngles(r.from, r.to):
		return what + ` has a "<" or a ">" that may be a bracket`
	case left > flatlist.Assign && left >= shape.Level && r.before().InDirective && !r.first().InDirective:
		return what + " follows a directive, so the code before it is not known"
	case left > flatlist.Assign && left >= shape.Level:
		return fmt.Sprintf(goesOn, what, describe(r.before()), "before")
	case right > flatlist.Assign && right > shape.Level:
		return fmt.Sprintf(goesOn, what, describe(r.after()), "after")
	default:
		return what + " may be only part of an expression or a statement"
	}
}
