package stored

import (
	"slices"
	"unsafe"

	"github.com/holly-syntax/holly/syntax"
)

// branchEnd follows the last part of a branch, on the stacks of Equal.
var branchEnd = new(Node)

// Equal reports whether two trees have the same kinds, slots, text, trivia and
// diagnostics. How they are chunked does not matter. Nodes that the trees share
// are not read, so comparing two versions of a file costs about what changed.
func Equal(a, b *Node) bool {
	if a == b || equalSmall(a, b) {
		return true
	}
	// Both stacks hold what is left to compare, the next on top.
	var room [2][8]*Node
	left, right := append(room[0][:0], a), append(room[1][:0], b)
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
		case (a.flags|b.flags)&hasFiller != 0:
			left, right = open(left), open(right)
			continue
		default: // the parts come in pairs, and only those of branches need to wait
			ours, theirs := a.parts(), b.parts()
			if len(ours) != len(theirs) {
				return false
			}
			left, right = left[:len(left)-1], right[:len(right)-1]
			for i, a := range ours {
				if b := theirs[i]; a != b && !equalSmall(a, b) {
					left, right = append(left, a), append(right, b)
				}
			}
			continue
		}
		left, right = left[:len(left)-1], right[:len(right)-1]
	}
	return len(left) == len(right)
}

// equalSmall is a quick test for the usual token or small branch. It may report false for equal nodes.
func equalSmall(a, b *Node) bool {
	const small = 256
	switch {
	case a == nil || b == nil || a.kind != b.kind || a.width != b.width || a.count != b.count || a.flags != b.flags ||
		a.flags&(isRare|isLong|hasFiller) != 0:
		return false
	case a.IsToken():
		return a.bits == b.bits && a.packedText() == b.packedText()
	case a.width > small:
		return false
	}
	theirs := unsafe.Slice((**Node)(b.data), b.count)
	for i, part := range unsafe.Slice((**Node)(a.data), a.count) {
		if part != theirs[i] && !equalSmall(part, theirs[i]) {
			return false
		}
	}
	return true
}

func equalLeaves(a, b *Node) bool {
	if a.isPacked() && b.isPacked() {
		return a.bits == b.bits && a.count == b.count && a.text() == b.text()
	}
	return a.Lexeme() == b.Lexeme() &&
		slices.Equal(slices.Collect(a.Trivia()), slices.Collect(b.Trivia())) &&
		slices.Equal(a.Diagnostics(), b.Diagnostics())
}

// Narrow goes down two versions of a tree for as long as they differ only in a part that holds the
// edited span of the first. It returns those parts, and where they start.
func Narrow(a, b *Node, edited syntax.Span) (before, after *Node, offset int) {
	growth := b.Width() - a.Width()
	for !a.IsToken() && !b.IsToken() && a.kind == b.kind && a.NumParts() == b.NumParts() {
		holder, start, end, others := -1, 0, offset, b.parts()
		for i, ours := range a.parts() {
			switch theirs := others[i]; {
			case holder < 0 && end <= edited.Start && edited.End <= end+ours.Width() && ours.HasTokens() &&
				ours.kind == theirs.Kind() && theirs.Width() == ours.Width()+growth:
				holder, start = i, end
			case ours != theirs && !equalSmall(ours, theirs) && (ours.Width() != theirs.Width() || !Equal(ours, theirs)):
				return a, b, offset
			}
			end += ours.Width()
		}
		if holder < 0 {
			break
		}
		a, b, offset = a.Part(holder), others[holder], start
	}
	return a, b, offset
}
