package lexer

import "slices"

// quadratic returns the rules that can make a plain lexer quadratic.
//
// That takes ever more runs that are under way at once and all fail. So there
// must be a text that leads from a start to a state, and also from that state
// back to itself past no match: repeating the text piles the runs up. The rules
// to blame are those that the state could still lead to.
func (t *Tables) quadratic(starts []uint16) []int {
	var loops []uint16
	budget := 5_000_000 // of steps; once it is spent, every state left is suspected
	for s := 1; s < len(t.Winners); s++ {
		if t.Winners[s] < 0 && t.pilesUp(starts, uint16(s), &budget) {
			loops = append(loops, uint16(s))
		}
	}
	var rules []int
	seen := make([]bool, len(t.Winners))
	for i := 0; i < len(loops); i++ {
		for _, next := range t.row(loops[i]) {
			switch {
			case next == dead || seen[next]:
			case t.Winners[next] >= 0:
				rules = append(rules, t.Winners[next])
			default:
				loops = append(loops, next)
			}
			seen[next] = true
		}
	}
	slices.Sort(rules)
	return slices.Compact(rules)
}

func (t *Tables) pilesUp(starts []uint16, state uint16, budget *int) bool {
	type runs struct{ young, old uint16 }
	var todo []runs
	for _, start := range starts {
		todo = append(todo, runs{start, state})
	}
	seen := map[runs]bool{}
	for i := 0; i < len(todo); i++ {
		young := t.row(todo[i].young)
		for class, old := range t.row(todo[i].old) {
			next := runs{young[class], old}
			*budget--
			if *budget < 0 || next == (runs{state, state}) {
				return true
			}
			if next.young != dead && old != dead && t.Winners[old] < 0 && !seen[next] {
				seen[next], todo = true, append(todo, next)
			}
		}
	}
	return false
}
