package flat

import (
	"slices"

	"github.com/holly-syntax/holly/rewrite/internal/flatlist"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
)

// A change is what a template does to a pattern, whatever the match.
type change struct {
	old, next *side // next is nil for a removal

	// head and tail count the outermost parts that both sides start and end with,
	// up to a token that no expression reaches past. What lies between is the core.
	head, tail int
	alike      bool // the outermost parts differ only in names and within brackets

	origin   map[*part]*part // by hole of the template: one of the pattern with its name
	stays    map[*part]bool  // the holes of either side whose neighbours stay the same
	keptList map[*part]bool  // the pattern's brackets whose contents change only in names
}

func newChange(old, next *pattern.Reading) *change {
	c := &change{old: newSide(old), origin: map[*part]*part{}, stays: map[*part]bool{}, keptList: map[*part]bool{}}
	if next == nil {
		return c
	}
	c.next = newSide(next)
	c.findOrigins()
	c.findCore()
	c.findWhatStays()
	return c
}

// findOrigins pairs holes by name, and those with none in their order.
func (c *change) findOrigins() {
	unnamed := slices.DeleteFunc(slices.Clone(c.old.holes), func(p *part) bool { return p.Hole.Name != "" })
	for _, hole := range c.next.holes {
		if hole.Hole.Name == "" {
			c.origin[hole], unnamed = unnamed[0], unnamed[1:]
			continue
		}
		first := slices.IndexFunc(c.old.holes, func(p *part) bool { return p.Hole.Name == hole.Hole.Name })
		c.origin[hole] = c.old.holes[first]
	}
}

// isLike reports whether a part of the template groups as one of the pattern does.
func (c *change) isLike(old, next *part) bool {
	if old.Hole == nil || next.Hole == nil {
		return old.Hole == next.Hole && old.item.IsLike(next.item)
	}
	return old == c.origin[next] || old.Hole.Name != "" && old.Hole.Name == next.Hole.Name
}

func (c *change) findCore() {
	old, next := c.old.root.parts, c.next.root.parts
	c.alike = slices.EqualFunc(old, next, c.isLike) && !c.wraps()
	if c.alike {
		c.head = len(old)
		return
	}
	most := min(len(old), len(next)) - 1
	for i := 0; i < most && c.isLike(old[i], next[i]); i++ {
		if isBoundary(old[i].item) {
			c.head = i + 1
		}
	}
	for i := 1; i <= most-c.head && c.isLike(old[len(old)-i], next[len(next)-i]); i++ {
		if isBoundary(old[len(old)-i].item) {
			c.tail = i
		}
	}
}

// wraps reports whether what looks like a new name is a new call around the old
// one, as in "f($X)" to "g(f($X))". That would turn "a.f(b)" into "a.g(f(b))".
func (c *change) wraps() bool {
	for i, old := range c.old.root.parts {
		if old.Hole != nil || old.item.Text == c.next.root.At(i).Text {
			continue
		}
		if c.next.countWithin(old.item.Text) > c.old.countWithin(old.item.Text) {
			return true
		}
	}
	return false
}

func isBoundary(it *flatlist.Item) bool {
	return it.Separates() || it.Role == flatlist.Clause || it.Role == flatlist.Assignment || it.Role == flatlist.Block
}

// core returns the outermost parts of a side that change.
func (c *change) core(s *side) []*part { return s.root.parts[c.head : len(s.root.parts)-c.tail] }

func (c *change) findWhatStays() {
	old, next := c.old.root.parts, c.next.root.parts
	c.keep(old[:c.head], next[:c.head])
	c.keep(old[len(old)-c.tail:], next[len(next)-c.tail:])
	for _, from := range c.old.lists[1:] {
		for _, to := range c.next.lists[1:] {
			if sameBrackets(from.Owner, to.Owner) && slices.EqualFunc(from.parts, to.parts, c.isLike) {
				c.keptList[from.owner] = true
				c.keep(from.parts, to.parts)
			}
		}
	}
	for _, hole := range c.next.holes {
		from, closedBefore := c.origin[hole].segment()
		to, closed := hole.segment()
		if closedBefore && closed && len(to) > 1 && slices.EqualFunc(from, to, c.isLike) {
			c.keep(from, to)
		}
	}
}

func (c *change) keep(old, next []*part) {
	for i := range old {
		c.stays[old[i]], c.stays[next[i]] = true, true
	}
}

func sameBrackets(a, b *flatlist.Item) bool {
	return a.Node.Kind() == b.Node.Kind() && a.IsCall() == b.IsCall()
}

// counterpart returns the part of the template that stands where an outermost
// part of the pattern did, or nil if that is in the core.
func (c *change) counterpart(p *part) *part {
	old, next := c.old.root.parts, c.next.root.parts
	switch {
	case p.index < c.head:
		return next[p.index]
	case p.index >= len(old)-c.tail:
		return next[p.index+len(next)-len(old)]
	default:
		return nil
	}
}

// onlyRenames reports whether two parts differ in nothing but names, at any depth.
func (c *change) onlyRenames(old, next *part) bool {
	if old.inner == nil || next.inner == nil {
		return old.inner == next.inner && c.isLike(old, next)
	}
	return c.isLike(old, next) && slices.EqualFunc(old.inner.parts, next.inner.parts, c.onlyRenames)
}
