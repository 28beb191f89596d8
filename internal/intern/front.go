package intern

import (
	"math/bits"

	"github.com/holly-syntax/holly/internal/region"
	"github.com/holly-syntax/holly/internal/stored"
)

// A front is a table in which a hash chooses a set of eight ways. Each way has a
// tag of one byte, cut from the hash, and the tags of a set share a word. So the
// tags are small enough to stay in the processor's cache, and most nodes that are
// not there are known by that word alone.
type front struct {
	tags  []uint64 // by set; a power of two of them
	nodes [][8]*stored.Node
}

// A set fills its ways from the lowest. The tag of an empty way is zero, and that
// of any other has its high bit set.
type set struct {
	tags  *uint64
	nodes *[8]*stored.Node
}

// resize empties the table, whose nodes are a's, and gives it about so many sets.
func (f *front) resize(a *stored.Arena, sets int, isInRegion bool) {
	const least, most = 1 << 4, 1 << 12
	clear(f.tags)
	if !isInRegion || region.Checked { // a way with no tag is never read, but the collector would trace it
		stored.Clear(a, f.nodes)
	}
	n := min(max(1<<bits.Len(uint(sets)), least), most)
	if n > cap(f.tags) {
		*f = front{make([]uint64, n), region.Table[[8]*stored.Node](n, isInRegion)}
	}
	f.tags = f.tags[:n]
	f.nodes = f.nodes[:n]
}

func (f *front) set(hash uint64) set {
	i := hash & uint64(len(f.tags)-1)
	return set{&f.tags[i], &f.nodes[i]}
}

const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

func tagOf(hash uint64) uint64 { return hash>>56 | 0x80 }

// matching returns a word with a bit in the byte of each way that has the tag of
// hash. Above such a way it may mark another by mistake, but never an empty one.
func (s set) matching(hash uint64) uint64 {
	differences := *s.tags ^ tagOf(hash)*lowBits
	return (differences - lowBits) &^ differences & highBits
}

// first returns the node in the lowest of the marked ways.
func (s set) first(ways uint64) *stored.Node { return s.nodes[bits.TrailingZeros64(ways)/8%8] }

func (s set) isFull() bool { return *s.tags>>63 != 0 }

// add gives the tag of hash to the first empty way, or else to any, and returns the
// place for its node.
func (s set) add(hash uint64) **stored.Node {
	tags := *s.tags
	shift := uint64(bits.Len64(tags))
	if s.isFull() {
		shift = hash >> 32
		tags &^= 0xff << (shift & 56)
	}
	*s.tags = tags | tagOf(hash)<<(shift&56)
	return &s.nodes[shift/8%8]
}
