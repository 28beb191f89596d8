package intern

import "github.com/holly-syntax/holly/internal/stored"

const (
	// maxWidth is the width of the widest node that is interned. Wider ones
	// seldom repeat.
	maxWidth = 256

	// ownLimit bounds, in bytes, the exact table of an Interner that has no
	// Shared table.
	ownLimit = 512 << 10
)

// An Interner builds nodes, and returns an earlier one where it can. It serves
// one parse or one document, and is not safe for concurrent use. Reset makes it
// ready.
type Interner struct {
	// Arena allocates the nodes.
	Arena stored.Arena

	// OnlyRegions promises, from the first Reset on, that every Arena which builds a node has a region.
	OnlyRegions bool

	// A node goes into its set of the front table, or, if that is full, into the
	// exact table behind. So a look-up whose set has room goes no further. Once the
	// exact table is full too it is given up, and new nodes replace old ones in front.
	front  front
	behind table
	shared *Shared // if set, it takes the place of behind
	stats  Stats
}

// Reset empties the interner, gives it the zero Arena, and sizes it for a source
// of about the given length. If shared is not nil, nodes come from there.
func (in *Interner) Reset(size int, shared *Shared) {
	in.flush()
	in.front.resize(&in.Arena, max(size/32, min(size/4, 255)), in.OnlyRegions)
	in.Arena, in.behind, in.shared, in.stats = stored.Arena{}, table{room: min(size/512, ownLimit/80)}, shared, Stats{}
}

// flush adds the interner's hits and misses to those of its shared cache.
func (in *Interner) flush() {
	if in.shared != nil {
		in.shared.hits.Add(int64(in.stats.Hits))
		in.shared.misses.Add(int64(in.stats.Misses))
		in.stats = Stats{}
	}
}

// Stats returns the counts of the interner, or of its shared cache.
func (in *Interner) Stats() Stats {
	if in.shared != nil {
		in.flush()
		return in.shared.Stats()
	}
	return in.stats
}

// Token returns the node for t.
func (in *Interner) Token(t *stored.Token) *stored.Node {
	if shape, plain := t.Shape(); plain {
		return in.Plain(shape, t.Text)
	}
	if len(t.Text) > maxWidth {
		return in.Arena.Token(t)
	}
	return in.intern(t.Hash(), t.Matches, func() *stored.Node { return in.Arena.Token(t) })
}

// Note returns the node for d.
func (in *Interner) Note(d stored.Note) *stored.Node {
	return in.intern(d.Hash(), d.Matches, func() *stored.Node { return in.Arena.Note(d) })
}

// CountHits counts nodes that the caller remembered, and so did not look up.
func (in *Interner) CountHits(n int) { in.stats.Hits += n }

// Plain returns the node for a plain token. It and Branch are intern with the two
// usual cases written out, so that those make no call through a function value.
func (in *Interner) Plain(shape stored.Shape, text string) *stored.Node {
	if len(text) > maxWidth {
		return in.Arena.Plain(shape, text)
	}
	hash, isSimple := shape.Hash(text)
	s := in.front.set(hash)
	if ways := s.matching(hash); ways != 0 {
		if n := s.first(ways); shape.Matches(n, text) {
			in.stats.Hits++
			return n
		}
	} else if in.isNew(s) {
		in.stats.Misses++
		place, n := s.add(hash), (*stored.Node)(nil)
		if isSimple {
			n = in.Arena.Simple(shape, text)
		} else {
			n = in.Arena.Plain(shape, text)
		}
		in.Arena.Put(place, n)
		return n
	}
	return in.internPlain(hash, shape, text)
}

func (in *Interner) internPlain(hash uint64, shape stored.Shape, text string) *stored.Node {
	return in.intern(hash,
		func(n *stored.Node) bool { return shape.Matches(n, text) },
		func() *stored.Node { return in.Arena.Plain(shape, text) })
}

// Branch returns the node for b and parts, which have the given width in all.
func (in *Interner) Branch(b stored.Branch, parts []*stored.Node, width int) *stored.Node {
	if width > maxWidth {
		return in.Arena.Branch(b, parts)
	}
	hash := b.Hash(parts)
	s := in.front.set(hash)
	if ways := s.matching(hash); ways != 0 {
		if n := s.first(ways); b.Matches(n, parts) {
			in.stats.Hits++
			return n
		}
	} else if in.isNew(s) {
		in.stats.Misses++
		place, n := s.add(hash), in.Arena.Branch(b, parts)
		in.Arena.Put(place, n)
		return n
	}
	return in.internBranch(hash, b, parts)
}

func (in *Interner) internBranch(hash uint64, b stored.Branch, parts []*stored.Node) *stored.Node {
	return in.intern(hash,
		func(n *stored.Node) bool { return b.Matches(n, parts) },
		func() *stored.Node { return in.Arena.Branch(b, parts) })
}

// isNew reports whether a node that is not in s is nowhere else either.
func (in *Interner) isNew(s set) bool {
	return in.shared == nil && (!s.isFull() || in.stats.Bytes >= ownLimit)
}

type (
	matcher func(*stored.Node) bool // reports whether a node is the one wanted
	builder func() *stored.Node     // builds the node that is wanted
)

// intern returns the node that matches, which it builds if there is none.
func (in *Interner) intern(hash uint64, matches matcher, build builder) *stored.Node {
	n, hit := in.find(hash, matches, build)
	if hit {
		in.stats.Hits++
	} else {
		in.stats.Misses++
	}
	return n
}

func (in *Interner) find(hash uint64, matches matcher, build builder) (n *stored.Node, hit bool) {
	s := in.front.set(hash)
	for ways := s.matching(hash); ways != 0; ways &= ways - 1 {
		n = s.first(ways)
		if matches(n) {
			return n, true
		}
	}
	if in.isNew(s) {
		n = build()
		in.Arena.Put(s.add(hash), n)
		return n, false
	}
	if in.shared != nil {
		n, hit = in.shared.share(hash, matches, build)
		*s.add(hash) = n
		return n, hit
	}
	n = in.behind.get(hash)
	if n != nil && matches(n) {
		return n, true
	}
	n = build()
	in.behind.put(hash, n)
	in.stats.Entries++
	in.stats.Bytes += n.Size() + entryBytes
	if in.stats.Bytes >= ownLimit {
		in.behind = table{}
	}
	return n, false
}
