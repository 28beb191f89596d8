package stored

import "slices"

// Equal reports whether two trees have the same kinds, slots, text, trivia and
// diagnostics. How they are chunked does not matter. Nodes that the trees share
// are not read, so comparing two versions of a file costs about what changed.
func Equal(a, b *Node) bool {
	// Both stacks hold what is left to compare, the next on top. branchEnd
	// follows the last part of a branch.
	branchEnd := new(Node)
	left, right := []*Node{a}, []*Node{b}
	open := func(stack []*Node) []*Node {
		top := len(stack) - 1
		n := stack[top]
		stack[top] = branchEnd
		if n.IsChunk() {
			stack = stack[:top]
		}
		for _, part := range slices.Backward(n.parts()) {
			stack = append(stack, part)
		}
		return stack
	}
	for len(left) > 0 && len(right) > 0 {
		a, b = left[len(left)-1], right[len(right)-1]
		switch {
		case a == b:
		case a.Kind() == ChunkKind && (b.Kind() != ChunkKind || a.width >= b.width):
			left = open(left)
			continue
		case b.Kind() == ChunkKind:
			right = open(right)
			continue
		case a == nil || b == nil || a == branchEnd || b == branchEnd:
			return false
		case a.kind != b.kind || a.width != b.width || a.IsToken() != b.IsToken():
			return false
		case a.IsToken() || a.IsNote():
			if !equalLeaves(a, b) {
				return false
			}
		default:
			left, right = open(left), open(right)
			continue
		}
		left, right = left[:len(left)-1], right[:len(right)-1]
	}
	return len(left) == len(right)
}

func equalLeaves(a, b *Node) bool {
	if a.isPacked() && b.isPacked() {
		return a.bits == b.bits && a.count == b.count && a.text() == b.text()
	}
	return a.Lexeme() == b.Lexeme() &&
		slices.Equal(slices.Collect(a.Trivia()), slices.Collect(b.Trivia())) &&
		slices.Equal(a.Diagnostics(), b.Diagnostics())
}
