package stored

import (
	"strings"
	"unsafe"

	"github.com/holly-syntax/holly/internal/region"
)

// An Arena allocates nodes. It is not safe for concurrent use.
//
// The zero value allocates each node singly and copies the text of each token,
// so a node keeps nothing alive but what is below it. That suits an edit, whose
// few nodes may outlive their neighbours by far.
type Arena struct {
	// Built counts the nodes that the arena has made.
	Built int

	// Spare is a text that nothing else will keep. A token that is nearly all of it needs no copy.
	Spare string

	region   *region.Region
	heapRoom []heapData // room for more, which the region keeps
}

// ArenaIn returns an arena such as a full parse uses. Its nodes live and die
// together, and its tokens point into the region's source. Every part that it is
// given must be a node of its own, since the collector does not see what such a node
// points at.
func ArenaIn(r *region.Region) Arena { return Arena{region: r} }

const (
	nodeSize = unsafe.Sizeof(Node{})
	partSize = unsafe.Sizeof(&Node{})

	// maxInRegion is the most parts that follow their node in a region.
	maxInRegion = int((region.MaxSize - nodeSize) / partSize)
)

func (a *Arena) node() *Node {
	a.Built++
	if a.region == nil {
		return new(Node)
	}
	return (*Node)(a.region.Take(nodeSize))
}

// nodeWith allocates a node that points at a copy of the parts. They are one object
// if that fills a size class of Go's allocator, which halves the collector's work.
// In a region it is only for more than maxInRegion parts, which is the last case.
func (a *Arena) nodeWith(parts []*Node) (n *Node) {
	switch size := len(parts); {
	case size == 0:
		return a.node()
	case size <= 2:
		n = nodeWithArray[[2]*Node](a)
	case size <= 4:
		n = nodeWithArray[[4]*Node](a)
	case 12 < size && size <= maxFan:
		n = nodeWithArray[[maxFan]*Node](a)
	default:
		n = a.node()
		n.data = unsafe.Pointer(&make([]*Node, size)[0])
		a.keep(n.data, uintptr(size)*partSize)
	}
	copy(unsafe.Slice((**Node)(n.data), len(parts)), parts)
	return n
}

func nodeWithArray[Parts any](a *Arena) *Node {
	a.Built++
	both := new(struct {
		node  Node
		parts Parts
	})
	both.node.data = unsafe.Pointer(&both.parts)
	return &both.node
}

// Put is *place = n, where both the old and the new value are nil or nodes of the
// arena. The write barrier tells a running collection of those two values. It
// reaches a region's nodes through the arena anyway, so then Put skips the barrier.
func (a *Arena) Put(place **Node, n *Node) {
	if region.Checked {
		a.checkPut(*place, n)
	}
	if a.region != nil {
		*(*uintptr)(unsafe.Pointer(place)) = uintptr(unsafe.Pointer(n))
	} else {
		*place = n
	}
}

// Clear zeroes a buffer that points only at the arena's nodes. Like
// Put, it skips the write barrier if the arena has a region.
func Clear[T any](a *Arena, buffer []T) {
	if a.region == nil {
		clear(buffer)
		return
	}
	var item T
	words := uintptr(len(buffer)) * unsafe.Sizeof(item) / partSize
	clear(unsafe.Slice((*uintptr)(unsafe.Pointer(unsafe.SliceData(buffer))), words))
}

// keep lets the arena's nodes point into an object on the heap.
func (a *Arena) keep(p unsafe.Pointer, size uintptr) {
	if a.region != nil {
		a.region.Keep(p, size)
	}
}

// nodeWithText allocates a node that points at the bytes of s, or at a copy of them.
func (a *Arena) nodeWithText(s string) *Node {
	if a.region != nil && a.region.Borrow(s) {
		n := (*Node)(a.region.Take(nodeSize))
		a.borrow(n, s)
		return n
	}
	n := a.node()
	n.data = a.copyText(s)
	return n
}

// borrow makes a new node of the region point at a part of its source.
func (a *Arena) borrow(n *Node, s string) {
	a.Built++
	*(*uintptr)(unsafe.Pointer(&n.data)) = uintptr(unsafe.Pointer(unsafe.StringData(s))) // as in Put
}

func (a *Arena) copyText(s string) unsafe.Pointer {
	if s == "" {
		return nil // an empty string may point into a source, and would keep it
	}
	if a.region != nil && len(s) <= region.MaxSize {
		room := a.region.Take((uintptr(len(s)) + partSize - 1) &^ (partSize - 1))
		copy(unsafe.Slice((*byte)(room), len(s)), s)
		return room
	}
	room := unsafe.Pointer(unsafe.StringData(s))
	if at := uintptr(room) - uintptr(unsafe.Pointer(unsafe.StringData(a.Spare))); at >= uintptr(len(a.Spare)) ||
		len(s) < len(a.Spare)-len(a.Spare)/16 {
		room = unsafe.Pointer(unsafe.StringData(strings.Clone(s)))
	}
	a.keep(room, uintptr(len(s)))
	return room
}

// attach moves n's data behind a copy of r and o.
func (a *Arena) attach(n *Node, r *rare, o *heapData) {
	var kept *rare
	if a.region == nil {
		kept = new(rare)
	} else {
		kept = (*rare)(a.region.Take(unsafe.Sizeof(*r)))
	}
	kept.data, kept.count, kept.children = n.data, r.count, r.children
	kept.lookahead, kept.less16, kept.less32 = r.lookahead, r.less16, r.less32
	if r.trivia != "" {
		kept.trivia = unsafe.String((*byte)(a.copyText(r.trivia)), len(r.trivia))
	}
	if !o.isZero() {
		kept.heapData = a.heapData(o)
	}
	n.data = unsafe.Pointer(kept)
	n.flags |= isRare
	a.check(n)
}

// heapData returns a copy of o on the heap, also for a node in a region. There, nodes
// in a row that have only a stack, as those in a template do, share one.
func (a *Arena) heapData(o *heapData) *heapData {
	if a.region == nil {
		return new(*o)
	}
	if last := len(a.heapRoom) - 1; last >= 0 && a.heapRoom[last].stack == o.stack &&
		o.isOnlyStack() && a.heapRoom[last].isOnlyStack() {
		return &a.heapRoom[last]
	}
	if len(a.heapRoom) == cap(a.heapRoom) {
		a.heapRoom = make([]heapData, 0, min(2*cap(a.heapRoom)+1, 127))
		a.keep(unsafe.Pointer(unsafe.SliceData(a.heapRoom)), uintptr(cap(a.heapRoom))*unsafe.Sizeof(noHeapData))
	}
	a.heapRoom = append(a.heapRoom, *o)
	return &a.heapRoom[len(a.heapRoom)-1]
}

func (o *heapData) isOnlyStack() bool {
	return o.recovery == nil && len(o.diagnostics) == 0 && o.index == nil
}

func (o *heapData) isZero() bool { return o.stack == noHeapData.stack && o.isOnlyStack() }
