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
	all, ends := n.sum(b.Kind, b.context, parts)
	if ends != hasLexeme {
		n.sumEnds(parts, ends&hasLexeme != 0)
	}
	if all&(isRare|isFiller|endsCR) != 0 || b.recovery != nil || len(parts) > math.MaxUint16 {
		a.sumRare(n, parts, b.recovery)
	}
	a.check(n)
	return n
}

// sum fills a branch in from its parts. It returns the flags that any has, and what its ends need: hasLexeme
// if both have one, and hasContext if either stores no edges that n needs. It calls nothing, so its
// state stays in registers.
//
// It also stores the parts, as Put would in a region; outside one they are there already.
func (n *Node) sum(kind syntax.Kind, context packedContext, parts []*Node) (all, ends flags) {
	var size uint64 // the width, and above it the line breaks
	kept, last := n.data, &noNode
	for i, part := range parts {
		*(*uintptr)(unsafe.Add(kept, uintptr(i)*partSize)) = *(*uintptr)(unsafe.Pointer(&parts[i]))
		if part != nil {
			size += uint64(part.width) | uint64(part.lines)<<32
			all, last = all|part.flags, part
		}
	}
	first := firstOf(parts)
	own := all&inherited | first.flags&startsLF
	if kind < syntax.FirstKind && (kind == ChunkKind || kind == syntax.Skipped) {
		own |= isFiller
	}
	n.width, n.lines = uint32(size), uint32(size>>32)
	n.kind, n.count, n.state = kind, uint16(len(parts)), last.state
	if context != 0 {
		n.bits, n.flags = uint64(context), own|hasContext
		return all, first.flags & last.flags & hasLexeme
	}
	n.bits, n.flags = uint64(first.storedLeading())|uint64(last.storedTrailing())<<32, own
	return all, first.flags&last.flags&hasLexeme | (first.flags|last.flags)&hasContext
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

// sumEnds works out how a branch starts and ends, where a part at one end has no lexeme or stores no edges.
func (n *Node) sumEnds(parts []*Node, hasLexemes bool) {
	if n.flags&hasContext == 0 {
		n.bits = packEdges(Edges(parts))
	}
	if hasLexemes {
		return
	}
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
