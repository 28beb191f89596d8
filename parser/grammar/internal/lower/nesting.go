package lower

import "github.com/holly-syntax/holly/syntax"

// maxFrames bounds the calls that one level of nesting may cost, so that
// syntax.MaxDepth levels fit on the stack whatever the grammar.
const maxFrames = 80

// boundRecursion marks the steps that enter a level of nesting: those that
// recur between brackets, and then one in each cycle that is left.
func (p *Program) boundRecursion(desc *syntax.Description) {
	n := nester{desc: desc, index: map[*Func]int{}, cycle: map[*Func]int{}, frames: map[*Func]int{}}
	for _, f := range p.Funcs {
		if n.index[f] == 0 {
			n.findCycles(f)
		}
	}
	for _, f := range n.order {
		n.enterBrackets(f, f.Body, false)
	}
	for _, f := range n.order {
		n.countFrames(f)
	}
}

type nester struct {
	desc *syntax.Description

	order  []*Func       // as a walk from the root meets them
	index  map[*Func]int // in order, from 1
	cycle  map[*Func]int // the same for functions that can reach each other
	stack  []*Func
	frames map[*Func]int
}

// findCycles is Tarjan's algorithm for strongly connected components. It
// returns the lowest index of an unfinished function that f reaches.
func (n *nester) findCycles(f *Func) int {
	n.order, n.stack = append(n.order, f), append(n.stack, f)
	n.index[f] = len(n.order)
	low, base := n.index[f], len(n.stack)-1
	walk(f.Body, 0, func(s *Step, _ int) {
		for _, callee := range s.callees() {
			if n.index[callee] == 0 {
				low = min(low, n.findCycles(callee))
			} else if n.cycle[callee] == 0 {
				low = min(low, n.index[callee])
			}
		}
	})
	if low == n.index[f] {
		for _, member := range n.stack[base:] {
			n.cycle[member] = low
		}
		n.stack = n.stack[:base]
	}
	return low
}

func (n *nester) enterBrackets(f *Func, steps []Step, inside bool) {
	for i := range steps {
		s := &steps[i]
		if role := n.desc.Info(s.Kind).Role; role.Has(syntax.Open | syntax.Close) {
			inside = role.Has(syntax.Open)
		}
		for _, callee := range s.callees() {
			s.Enter = s.Enter || inside && n.cycle[callee] == n.cycle[f]
		}
		for _, arm := range s.Arms {
			n.enterBrackets(f, arm, inside)
		}
	}
}

// countFrames returns about how many calls deep f can go within its cycle
// before it enters a level. It marks the steps that would make that too many.
func (n *nester) countFrames(f *Func) int {
	if frames, known := n.frames[f]; known {
		return frames
	}
	n.frames[f] = maxFrames // a step that comes back here is marked
	most := 0
	walk(f.Body, 0, func(s *Step, depth int) {
		own := 1 + 2*depth
		switch s.Op {
		case Loop, MoreList, Choose, TryStart:
			own += 4
		case Expression:
			operators := s.Table.Rule.Operators
			own += operators[len(operators)-1].Level
		}
		for _, callee := range s.callees() {
			if n.cycle[callee] != n.cycle[f] {
				continue
			}
			if s.Enter = s.Enter || own+n.countFrames(callee) > maxFrames; s.Enter {
				most = max(most, own)
			} else {
				most = max(most, own+n.countFrames(callee))
			}
		}
	})
	n.frames[f] = most
	return most
}
