package pattern

import (
	"slices"

	"github.com/holly-syntax/holly/red"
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
	t, end := terms[0], at+1
	if t.extent == wholeArgument {
		end = m.endOfArgument(list, at)
	} else if earlier := m.variables[t.First].earlier; earlier >= 0 {
		end = at + len(m.leaves[earlier])
	}
	*m.steps--
	return at < end && end <= len(list.nodes) && list.nodes[at].Kind() != syntax.Skipped &&
		m.take(terms, list, at, end, rest)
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
