package meaning

import (
	"slices"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/scope"
	"github.com/holly-syntax/holly/syntax"
)

// A lineage pairs the merged declarations of the two texts, one to one. Such a declaration
// outlives its first token, so it goes with the first of its tokens that is left.
type lineage struct {
	earlier, later map[*scope.Declaration]*scope.Declaration

	// A stretch of an old declaration may become one of its own, as a loop's variable does in a comprehension.
	splitOff map[stretch]*scope.Declaration
	isSplit  map[*scope.Declaration]bool

	isRead  map[*scope.Declaration]bool // for the old ones that were asked about
	writers map[writer]bool
}

// A stretch is one that scope.File.Stretch gives.
type stretch struct {
	declaration *scope.Declaration
	span        syntax.Span
}

func (c *checker) stretchOf(old scope.Name) stretch {
	return stretch{old.Declaration, c.Old.Stretch(old)}
}

// splits notes whether a token of an old declaration has taken its whole stretch into another scope.
func (c *checker) splits(old scope.Name, is *scope.Declaration) bool {
	was := old.Declaration
	if c.hasSameScope(was, is) {
		return false
	}
	s, m := c.stretchOf(old), c.at(offsetOf(old))
	if s.span.Len() == 0 || was.IsTopLevel() && (m == nil || !m.Span.Contains(s.span)) {
		return false
	}
	if c.splitOff[s] == nil && !c.isSplit[is] {
		c.splitOff[s], c.isSplit[is] = is, true
	}
	return c.splitOff[s] == is
}

// meansTheSame reports whether a name has the declaration that it had, or the one that its stretch has become.
func (c *checker) meansTheSame(old, now scope.Name) bool {
	if len(c.splitOff) > 0 {
		if is := c.splitOff[c.stretchOf(old)]; is != nil {
			return is == now.Declaration && c.earlier[is] == nil
		}
	}
	return c.isSame(old.Declaration, now.Declaration)
}

// trace takes in a token that declares in the new text.
func (c *checker) trace(now scope.Name) {
	is := now.Declaration
	if is == nil || !is.Merged || is.IsTopLevel() {
		return
	}
	if c.earlier == nil {
		c.earlier, c.later = map[*scope.Declaration]*scope.Declaration{}, map[*scope.Declaration]*scope.Declaration{}
		c.splitOff, c.isSplit = map[stretch]*scope.Declaration{}, map[*scope.Declaration]bool{}
	}
	origin := c.Origins.Of(offsetOf(now)).Offset
	if origin < 0 || c.earlier[is] != nil {
		return
	}
	old := c.Old.At(origin)
	was := old.Declaration
	if old.Binds && was != nil && !c.splits(old, is) && c.later[was] == nil && !c.staysAtTopLevel(was) {
		c.earlier[is], c.later[was] = was, is
	}
}

// staysAtTopLevel reports whether an old declaration is the top level's, and the new text has it there.
func (c *checker) staysAtTopLevel(was *scope.Declaration) bool {
	return was.IsTopLevel() && c.New.Lookup(was.Namespace, was.Name) != nil
}

// formerOf returns the old declaration that a new merged one has come from, or nil.
func (c *checker) formerOf(is *scope.Declaration) *scope.Declaration {
	if is.IsTopLevel() {
		return c.Old.Lookup(is.Namespace, is.Name)
	}
	return c.earlier[is]
}

// keepsTopLevel reports whether the file declares the same names in the same order. If
// so, nothing has changed for the top-level declarations that no edit touched.
func (c *checker) keepsTopLevel() bool {
	return slices.EqualFunc(c.Old.TopLevel(), c.New.TopLevel(), func(old, now *scope.Declaration) bool {
		return old.Namespace == now.Namespace && old.Sorts == now.Sorts && old.Constant == now.Constant &&
			c.hasSameToken(old, now)
	})
}

// isSame reports whether an old declaration has become a new one, or both are absent.
func (c *checker) isSame(old, now *scope.Declaration) bool {
	switch {
	case old == nil || now == nil:
		return old == now
	case old.Merged && now.Merged:
		return c.formerOf(now) == old || old.Duplicate && c.hasSameToken(old, now)
	case old.Implicit && old.IsTopLevel():
		return old.Name == now.Name && now.IsTopLevel()
	default:
		return c.hasSameToken(old, now)
	}
}

func (c *checker) hasSameToken(old, now *scope.Declaration) bool {
	return old.Name == now.Name && c.Origins.Of(placeOf(now)).Offset == placeOf(old)
}

// placeOf returns the offset of the token that stands for a declaration.
func placeOf(d *scope.Declaration) int {
	if d.Implicit {
		return ownToken(d.Scope).Span().Start
	}
	return d.Token.Span().Start
}

// ownToken returns a token that belongs to a construct itself and not to what it holds, as
// the arrow of "x => x" does.
func ownToken(construct red.Node) red.Node {
	isFixed := func(n red.Node) bool {
		return n.IsToken() && n.Span().Len() > 0 && !n.Info().Role.Has(syntax.Identifier)
	}
	for child := range construct.Children() {
		if isFixed(child) {
			return child
		}
	}
	if first := construct.FirstToken(); isFixed(first) {
		return first
	}
	return construct.LastToken()
}

// isOfConstruct reports whether d stands for a construct, as a label or "this" does, and not for a variable.
func isOfConstruct(d *scope.Declaration) bool { return d.Implicit || d.Namespace == syntax.Jumps }

// isTakenOver reports whether a match has dropped a declaration, and made one in its place.
func (c *checker) isTakenOver(was, is *scope.Declaration) bool {
	if was == nil || is == nil || !isOfConstruct(was) && c.redeclared[placeOf(was)] {
		return false
	}
	if m := c.templateOf(placeOf(is)); m != nil {
		isTemplates := func(offset int) bool { return c.templateOf(offset) == m }
		return m.has(placeOf(was)) && ownersAround(was, m.has) == ownersAround(is, isTemplates)
	}
	// A repeated variable may be written from a use, as in "var $X T; $X = $V" to "$X := $V".
	origin := c.Origins.Of(placeOf(is)).Offset
	return origin >= 0 && c.at(origin).has(placeOf(was)) && c.Old.At(origin).Declaration == was
}

// ownersAround counts the constructs of a match, from that of d outward, that the same word could
// refer to. Where a template has more or fewer than its pattern, "break" may leave another.
func ownersAround(d *scope.Declaration, isInMatch func(offset int) bool) (count int) {
	for n := d.Scope; isOfConstruct(d) && n.Exists(); n = n.Parent() {
		naming := n.Info().Naming
		if naming == nil || naming.Scope == nil {
			continue
		}
		if !n.Parent().Exists() || !isInMatch(ownToken(n).Span().Start) {
			break
		}
		if slices.Contains(naming.Scope.Targets, d.Name) || slices.Contains(naming.Scope.Implicit, d.Name) {
			count++
		}
	}
	return count
}
