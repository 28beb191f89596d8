// Package region allocates memory that the garbage collector never looks into,
// and that it frees all at once.
//
// The nodes of a full parse live and die together, and point only at each other
// and at their source. Tracing them one by one would tell the collector nothing,
// and costs as much as building them. So they are cut from blocks that hold just
// two pointers that the collector sees: to the block before, and to the region, which knows the last block
// and whatever else the nodes refer to. A pointer into any block keeps it all alive.
//
// That is sound only if everything that a region's memory points at is in the
// region, in its source, or was passed to [Region.Keep]. A stored.Arena ensures this
// for all but the parts of a branch, and whoever builds in one must ensure it for
// those. The package is internal, so that is only the parser and the index of a huge
// token. Under the build tag regioncheck, the arena passes every pointer that it
// stores to [Region.Check].
package region

import "unsafe"

// A Region hands out zeroed memory. It is not safe for concurrent use. It lives as long as any of that memory does.
type Region struct {
	extents    extents        // empty unless Checked
	block      unsafe.Pointer // the room of the last block, which leads to those before it
	used, size uintptr        // bytes of the block
	total      uintptr        // bytes of all blocks
	read       uintptr        // how far the source has been read
	source     string
	kept       []unsafe.Pointer
}

// New returns a region whose memory may point into source.
func New(source string) *Region {
	r := &Region{source: source}
	r.extents.add(unsafe.Pointer(unsafe.StringData(source)), uintptr(len(source)))
	return r
}

// MaxSize is the most bytes that one call of Take can give.
const MaxSize = 512

// Take returns size bytes, aligned for a pointer. The size must be a multiple of
// a pointer's, and neither zero nor more than MaxSize.
func (r *Region) Take(size uintptr) unsafe.Pointer {
	if r.used+size > r.size {
		r.grow()
	}
	r.used += size
	return unsafe.Add(r.block, r.used-size)
}

// Keep lets the region's memory point into the size bytes at p.
func (r *Region) Keep(p unsafe.Pointer, size uintptr) {
	r.kept = append(r.kept, p)
	r.extents.add(p, size)
}

// Borrow reports whether s is a part of the region's source, which needs no copy.
// The region also learns from it how far the source has been read.
func (r *Region) Borrow(s string) bool {
	source := r.source
	offset := uintptr(unsafe.Pointer(unsafe.StringData(s))) - uintptr(unsafe.Pointer(unsafe.StringData(source)))
	if offset >= uintptr(len(source)) {
		return false
	}
	r.read = max(r.read, offset+uintptr(len(s)))
	return true
}

// A block fills a size class of Go's allocator, which takes a header from it. Its
// room is an array of bytes, in which the collector looks for no pointer.
type block[Room any] struct {
	region   *Region
	previous unsafe.Pointer
	room     Room
}

// overhead is the allocator's header and a block's own pointers.
const overhead = 8 + 2*unsafe.Sizeof(uintptr(0))

// grow starts a block. Large ones are cheaper, but the end of the last is wasted,
// so each is no more than what the rest of the source is likely to need.
func (r *Region) grow() {
	switch likely := r.likelyNeed(); {
	case likely < 2<<10:
		start[[1<<10 - overhead]byte](r)
	case likely < 4<<10:
		start[[2<<10 - overhead]byte](r)
	case likely < 8<<10:
		start[[4<<10 - overhead]byte](r)
	case likely < 32<<10:
		start[[8<<10 - overhead]byte](r)
	default:
		start[[32<<10 - overhead]byte](r)
	}
}

// likelyNeed guesses how many more bytes the parse will take. What it has taken so far says little at the
// start, and at the end, where the tokens have been read and their branches are yet to be built.
func (r *Region) likelyNeed() int64 {
	size, total, read := int64(len(r.source)), int64(r.total), int64(r.read)
	atStart, atEnd := 6*min(size, 6<<10)-total, min(total/4, 4<<10)
	return max(total*(size-read)/(read+1), atStart, atEnd)
}

func start[Room any](r *Region) {
	b := new(block[Room])
	b.region, b.previous = r, r.block
	r.extents.add(unsafe.Pointer(b), unsafe.Sizeof(*b))
	r.block, r.used, r.size = unsafe.Pointer(&b.room), 0, unsafe.Sizeof(b.room)
	r.total += r.size
}

// Table returns a slice for pointers into a region, which the collector need not look at. Once the region
// is dead, such a pointer may only be overwritten, and with no write barrier.
// If isInRegion is false, it is an ordinary slice.
func Table[T any](length int, isInRegion bool) []T {
	if !isInRegion {
		return make([]T, length)
	}
	var item T
	words := make([]uint64, (uintptr(length)*unsafe.Sizeof(item)+7)/8)
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(words))), length)
}
