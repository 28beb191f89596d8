package pattern

import (
	"slices"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/flatlist"
	"github.com/holly-syntax/holly/syntax"
)

// In a flat list, commas and semicolons are elements like any other. This file
// makes them work as the separators of other lists do.

func isComma(n red.Node) bool { return n.IsToken() && n.Green().Lexeme() == "," && !isString(n) }

func isString(n red.Node) bool { return n.Info().Role.Has(syntax.String) }

// findSeparators notes where the separators are, and sets a trailing comma aside.
func (list *elements) findSeparators() {
	if last := len(list.nodes) - 1; last > 0 && isComma(list.nodes[last]) {
		list.nodes, list.trailingComma = list.nodes[:last], list.nodes[last:]
	}
	for i, n := range list.nodes {
		if n.IsToken() && isSeparator(n.Green().Lexeme()) && !isString(n) {
			list.separators = append(list.separators, i)
		}
	}
}

// earliestStart returns an index before which terms without a run cannot start,
// if they are to reach the end of the list.
func (list *elements) earliestStart(terms []*Term) int {
	if len(list.separators) <= len(terms) {
		return 0
	}
	return list.separators[len(list.separators)-len(terms)-1]
}

// fitComma is fitList where the first term is a comma. The list needs none at its
// end, nor after a run that took no argument.
func (m *matcher) fitComma(terms []*Term, list *elements, at int, rest func(end int) bool) bool {
	t, after := terms[0], terms[1:]
	switch {
	case at < len(list.nodes) && isComma(list.nodes[at]):
		m.leaves[t.First] = list.nodes[at : at+1 : at+1]
		return m.fitList(after, list, at+1, rest)
	case at == len(list.nodes) && len(after) == 0:
		m.leaves[t.First] = list.trailingComma
		return rest(at)
	case at == len(list.nodes) || at == 0 || isComma(list.nodes[at-1]):
		m.leaves[t.First] = nil
		return (at == len(list.nodes) || m.followsEmptyRun(t)) && m.fitList(after, list, at, rest)
	default:
		return false
	}
}

func (m *matcher) followsEmptyRun(t *Term) bool {
	return m.reading.Leaves[t.First-1].IsRun() && len(m.leaves[t.First-1]) == 0
}

// fitFlatVariable is fitList where the first term is a variable such as $X.
func (m *matcher) fitFlatVariable(terms []*Term, list *elements, at int, rest func(end int) bool) bool {
	*m.steps--
	if at == len(list.nodes) || list.nodes[at].Kind() == syntax.Skipped {
		return false
	}
	t, end := terms[0], at+1
	switch earlier := m.variables[t.First].earlier; {
	case t.extent == wholeArgument:
		return m.fitArgument(terms, list, at, rest)
	case t.extent == leftOperand:
		if end == len(list.nodes) || !m.mayFit(terms[1], list.nodes[end].Green()) {
			return false
		}
		// The operands along a chain overlap, so only those of matches are tested.
		list.start = m.startOfOperand(list, at)
		return m.take(terms, list, list.start, end, func(end int) bool { return m.passesTests(t) && rest(end) })
	case t.extent != oneElement && at > 0 && m.itemsOf(list).IsBareClause(at-1):
		return false
	case earlier >= 0:
		end = at + len(m.leaves[earlier])
	case t.extent == rightOperand:
		for end = range m.itemsOf(list).OperandEnds(at) {
			*m.steps--
		}
	case t.extent == innerOperand:
		return m.fitOperand(terms, list, at, rest)
	}
	return end <= len(list.nodes) && m.take(terms, list, at, end, rest)
}

// fitOperand gives a variable the shortest operand after which the rest fits.
func (m *matcher) fitOperand(terms []*Term, list *elements, at int, rest func(end int) bool) bool {
	for end := range m.itemsOf(list).OperandEnds(at) {
		*m.steps--
		if end > len(list.nodes) || *m.steps < 0 {
			break
		}
		if m.take(terms, list, at, end, rest) {
			return true
		}
	}
	return false
}

// fitArgument gives a variable all up to the next separator. If that is a comma
// that may lie within "<…>" or the like, it also tries going on past it.
func (m *matcher) fitArgument(terms []*Term, list *elements, at int, rest func(end int) bool) bool {
	end := m.endOfArgument(list, at)
	if end == at {
		return false
	}
	if m.take(terms, list, at, end, rest) {
		return true
	}
	if end == len(list.nodes) || end == at+1 {
		return false
	}
	items := m.itemsOf(list)
	if !items.At(end).Enclosed || items.At(at-1).Enclosed {
		return false
	}
	end = min(items.SegmentEnd(end), len(list.nodes))
	*m.steps -= int64(end - at)
	return m.take(terms, list, at, end, rest)
}

// itemsOf returns what is known of the elements of a flat list that has some.
func (m *matcher) itemsOf(list *elements) *flatlist.List {
	if list.items == nil {
		list.items = m.reading.Grouping.ReadAlone(list.nodes[0].Parent())
	}
	return list.items
}

// startOfOperand returns where the operand starts that ends with the element at
// last, if an operator follows and no earlier match has a part of it. Otherwise it
// returns last.
func (m *matcher) startOfOperand(list *elements, last int) int {
	items := m.itemsOf(list)
	if !items.TakesOperandBefore(last + 1) {
		return last
	}
	level := items.At(last + 1).TakesLeft
	if list.operandStarts == nil {
		list.operandStarts = map[flatlist.Level][]int{}
	}
	if list.operandStarts[level] == nil {
		list.operandStarts[level] = items.OperandStarts(level)
	}
	if start := list.operandStarts[level][last]; start >= list.floor {
		return start
	}
	return last
}

// endOfArgument returns the index of the first separator from at on, or the
// length of the list.
func (m *matcher) endOfArgument(list *elements, at int) int {
	if list.open && list.separators == nil {
		whole := elements{nodes: list.nodes}
		whole.findSeparators()
		list.separators = append(whole.separators, len(whole.nodes))
	}
	i, _ := slices.BinarySearch(list.separators, at)
	if i == len(list.separators) {
		return len(list.nodes)
	}
	return list.separators[i]
}
