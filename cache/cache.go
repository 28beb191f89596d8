package cache

import "github.com/holly-syntax/holly/internal/intern"

// A Cache shares nodes among parses, of one language or several. It is safe for
// concurrent use. Its entries own their text, so it keeps no source alive. When it
// is full, it keeps what it has and takes no more.
type Cache intern.Shared

// New returns a cache that holds at most the given number of bytes.
func New(limit int) *Cache { return (*Cache)(intern.NewShared(limit)) }

// Stats says how well a cache does and what it holds.
type Stats struct {
	Hits, Misses   int // look-ups that found a node, and those that built one
	Entries, Bytes int // what counts against the limit
}

// Stats returns the cache's counts, for the parses that have ended.
func (c *Cache) Stats() Stats { return Stats((*intern.Shared)(c).Stats()) }
