package intern

import (
	"sync"
	"sync/atomic"

	"github.com/holly-syntax/holly/internal/stored"
)

// Stats says how well a cache does and what it holds.
type Stats struct {
	Hits, Misses   int // look-ups that found a node, and those that built one
	Entries, Bytes int // what counts against the limit
}

// entryBytes is about what a table spends on an entry, free room included.
const entryBytes = 32

// Shared is a table that many interners use at once. Its entries own their memory, so
// it keeps no source alive, provided that no branch is given a part from a region.
type Shared struct {
	limit                        int64
	hits, misses, entries, bytes atomic.Int64
	shards                       [16]shard
}

type shard struct {
	sync.Mutex
	table
}

// NewShared returns a table that holds at most the given number of bytes.
func NewShared(limit int) *Shared { return &Shared{limit: int64(limit)} }

// Stats returns the cache's counts, for the parses that have ended.
func (c *Shared) Stats() Stats {
	return Stats{int(c.hits.Load()), int(c.misses.Load()), int(c.entries.Load()), int(c.bytes.Load())}
}

// reserve makes room for n, or reports false.
func (c *Shared) reserve(n *stored.Node) bool {
	size := int64(n.Size() + entryBytes)
	for {
		used := c.bytes.Load()
		if used+size > c.limit {
			return false
		}
		if c.bytes.CompareAndSwap(used, used+size) {
			c.entries.Add(1)
			return true
		}
	}
}

// share returns the cache's node that matches, which it builds if there is none.
func (c *Shared) share(hash uint64, matches matcher, build builder) (n *stored.Node, hit bool) {
	s := &c.shards[hash>>60]
	s.Lock()
	defer s.Unlock()
	old := s.get(hash)
	if old != nil && matches(old) {
		return old, true
	}
	n = build()
	if old == nil && c.reserve(n) {
		s.put(hash, n)
	}
	return n, false
}
