package stored

import (
	"slices"

	"github.com/holly-syntax/holly/syntax"
)

// A long list is a B-tree of chunks, so that an edit copies one path instead of
// the whole list. Its leaves are the parser's, are never split or merged here,
// and all lie at the same depth. Every chunk above them has from minFan to
// maxFan parts, but for the root, which may have fewer.
const (
	minFan = 8
	maxFan = 16
)

// Join returns a node of the given kind that holds the chunks in order, as a
// balanced tree. They may be of any heights: a reparse passes the old chunks on
// either side of an edit, and then only O(log n) nodes are new. There must be
// at least one, and the root of an old list counts as a chunk. The node's
// Context.Isolated is as given.
func (a *Arena) Join(kind syntax.Kind, chunks []*Node, isolated bool) *Node {
	if len(chunks) == 1 {
		return a.rename(chunks[0], kind, isolated)
	}
	j := joiner{arena: a, isolated: isolated}
	if len(chunks) <= maxFan && !slices.ContainsFunc(chunks, isNoLeaf) {
		return j.parent(kind, chunks)
	}
	j.levels[0] = make([]*Node, 0, len(chunks))
	for _, chunk := range chunks {
		j.add(chunk)
	}
	return j.finish(kind)
}

func isNoLeaf(n *Node) bool { return !n.IsChunk() || n.packedContext().height() > 0 }

// rename returns a list or chunk with the given kind and Context.Isolated. A segment stays as it is.
func (a *Arena) rename(n *Node, kind syntax.Kind, isolated bool) *Node {
	b := n.Identity()
	b.Kind, b.context = kind, b.context&^isolatedBit
	if isolated {
		b.context |= isolatedBit
	}
	if b == n.Identity() || n.IsToken() {
		return n
	}
	return a.Branch(b, n.parts())
}

// A joiner holds the chunks that have no parent yet, by height. In the text,
// each level comes before all the levels below it.
type joiner struct {
	arena    *Arena
	isolated bool
	levels   [16][]*Node
}

func (j *joiner) add(chunk *Node) {
	height := chunk.packedContext().height()
	if height > 0 && (len(chunk.parts()) < minFan || !j.foldBelow(height)) {
		// The chunk's own parts fill up whatever was too small.
		for _, part := range chunk.parts() {
			j.add(part)
		}
		return
	}
	if !chunk.IsChunk() {
		chunk = j.arena.rename(chunk, ChunkKind, false)
	}
	j.levels[height] = append(j.levels[height], chunk)
}

// foldBelow empties the levels below height. It stops and reports false at one
// that has too few chunks to make a parent.
func (j *joiner) foldBelow(height int) bool {
	for level := range height {
		if j.isShort(level) {
			return false
		}
		j.fold(level)
	}
	return true
}

func (j *joiner) isShort(level int) bool {
	n := len(j.levels[level])
	return 0 < n && n < minFan
}

// fold shares the chunks of a level evenly among as few parents as will do.
func (j *joiner) fold(level int) {
	rest := j.levels[level]
	for parents := (len(rest) + maxFan - 1) / maxFan; parents > 0; parents-- {
		size := len(rest) / parents
		j.levels[level+1] = append(j.levels[level+1], j.parent(ChunkKind, rest[:size]))
		rest = rest[size:]
	}
	j.levels[level] = j.levels[level][:0]
}

// borrow opens the chunk that stands just before a level, into that level.
func (j *joiner) borrow(level int) {
	if len(j.levels[level+1]) == 0 {
		j.borrow(level + 1)
	}
	above := j.levels[level+1]
	last := len(above) - 1
	j.levels[level] = slices.Concat(above[last].parts(), j.levels[level])
	j.levels[level+1] = above[:last]
}

func (j *joiner) isTop(level int) bool {
	return !slices.ContainsFunc(j.levels[level+1:], func(chunks []*Node) bool { return len(chunks) > 0 })
}

func (j *joiner) finish(kind syntax.Kind) *Node {
	for level := 0; ; level++ {
		if j.isShort(level) && !j.isTop(level) {
			j.borrow(level)
		}
		if chunks := j.levels[level]; len(chunks) <= maxFan && j.isTop(level) {
			return j.parent(kind, chunks)
		}
		j.fold(level)
	}
}

// parent builds a node over chunks of one height, with a context that covers
// all of theirs.
func (j *joiner) parent(kind syntax.Kind, chunks []*Node) *Node {
	c := cover(chunks)
	c.Height, c.Whole, c.Isolated = c.Height+1, true, j.isolated
	return j.arena.Branch(c.Branch(kind), chunks)
}
