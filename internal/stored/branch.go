package stored

import (
	"math"
	"slices"
	"unsafe"

	"github.com/holly-syntax/holly/syntax"
)

// A Branch is what a branch is built from, besides its parts: a kind and, for a list
// or a chunk, the context that Context.Branch packs into it.
type Branch struct {
	Kind     syntax.Kind
	context  packedContext
	recovery *Recovery
}

// Matches reports whether n is the node that b and parts would build.
func (b Branch) Matches(n *Node, parts []*Node) bool {
	if n.flags&(isToken|isRare) == 0 {
		return n.kind == b.Kind && n.packedContext() == b.context && b.recovery == nil &&
			slices.Equal(unsafe.Slice((**Node)(n.data), n.count), parts)
	}
	recovery := n.heapData().recovery
	return !n.IsToken() && n.kind == b.Kind && n.packedContext() == b.context && slices.Equal(n.parts(), parts) &&
		(recovery == b.recovery || recovery != nil && b.recovery != nil && *recovery == *b.recovery)
}

// Branch builds a node with a copy of the parts.
func (a *Arena) Branch(b Branch, parts []*Node) (n *Node) {
	if a.region != nil && len(parts) <= maxInRegion {
		a.Built++
		n = (*Node)(a.region.Take(nodeSize + uintptr(len(parts))*partSize))
		if len(parts) > 0 {
			*(*uintptr)(unsafe.Pointer(&n.data)) = uintptr(unsafe.Pointer(n)) + nodeSize // as in Put
		}
	} else {
		n = a.nodeWith(parts)
	}
	n.kind, n.count = b.Kind, uint16(len(parts))
	all, last := n.sum(parts)
	first := firstOf(parts)
	n.flags, n.state = all&inherited|first.flags&startsLF, last.state
	hasLexemes := first.flags&last.flags&hasLexeme != 0
	switch {
	case b.context != 0:
		n.bits = uint64(b.context)
		n.flags |= hasContext
	case hasLexemes && (first.flags|last.flags)&hasContext == 0:
		n.bits = uint64(first.storedLeading()) | uint64(last.storedTrailing())<<32
	default:
		n.bits = packEdges(Edges(parts))
	}
	if !hasLexemes {
		n.sumEnds(parts)
	}
	if all&(isRare|isFiller|endsCR) != 0 || b.recovery != nil || len(parts) > math.MaxUint16 {
		a.sumRare(n, parts, b.recovery)
	}
	if b.Kind < syntax.FirstKind && (b.Kind == ChunkKind || b.Kind == syntax.Skipped) {
		n.flags |= isFiller
	}
	a.check(n)
	return n
}

// sum adds up the widths and line breaks of the parts. It returns the flags that any has, and
// the last that is not nil, or else noNode. It also stores the parts, as Put would in a
// region; outside one they are there already.
func (n *Node) sum(parts []*Node) (all flags, last *Node) {
	kept, last := n.data, &noNode
	for i, part := range parts {
		*(*uintptr)(unsafe.Add(kept, uintptr(i)*partSize)) = uintptr(unsafe.Pointer(part))
		if part != nil {
			n.width += part.width
			n.lines += part.lines
			all, last = all|part.flags, part
		}
	}
	return all, last
}

// firstOf returns the first part that is not nil, or else noNode.
func firstOf(parts []*Node) *Node {
	for _, part := range parts {
		if part != nil {
			return part
		}
	}
	return &noNode
}

// sumEnds works out how a branch starts and ends, where a part at one end has no lexeme.
func (n *Node) sumEnds(parts []*Node) {
	n.state, n.flags = 0, n.flags&^startsLF
	if i := slices.IndexFunc(parts, func(part *Node) bool { return part.Width() > 0 }); i >= 0 {
		n.flags |= parts[i].flags & startsLF
	}
	for _, part := range slices.Backward(parts) {
		if part.HasTokens() {
			n.state = part.state
			break
		}
	}
}

// sumRare finishes a branch whose parts have more than widths to add up.
func (a *Arena) sumRare(n *Node, parts []*Node, recovery *Recovery) {
	var (
		r       = rare{count: uint32(len(parts))}
		last    = &noNode // with tokens
		afterCR bool
	)
	for _, part := range parts {
		r.children += uint32(part.childCount())
		if part == nil {
			continue
		}
		if part.flags&isFiller != 0 {
			n.flags |= hasFiller
		}
		if part.flags&hasTokens != 0 {
			last = part
		}
		if part.width > 0 {
			if afterCR && part.flags&startsLF != 0 {
				n.lines--
			}
			afterCR = part.flags&endsCR != 0
		}
		r.lookahead -= min(r.lookahead, part.width)
		if part.flags&isRare != 0 {
			own := part.rare()
			r.lookahead, r.less16, r.less32 = max(r.lookahead, own.lookahead), r.less16+own.less16, r.less32+own.less32
		}
	}
	o := heapData{stack: last.heapData().stack, recovery: recovery}
	if afterCR {
		n.flags |= endsCR
	}
	if r.lookahead|r.less32 != 0 || r.children != r.count || r.count > math.MaxUint16 || !o.isZero() {
		a.attach(n, &r, &o)
	}
}
