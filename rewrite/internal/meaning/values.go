package meaning

import (
	"cmp"
	"strings"

	"github.com/holly-syntax/holly/scope"
)

// A writer is a match whose template assigns to a declaration of the new text.
type writer struct {
	match       *Match
	declaration *scope.Declaration
}

// overwrites reports whether a template assigns to a name of its own that other code has a use for.
func (c *checker) overwrites(m *Match, now scope.Name) bool {
	if now.Declaration == nil || c.patternNames(m, now.Text) {
		return false
	}
	if c.writers == nil {
		c.writers, c.isRead = map[writer]bool{}, map[*scope.Declaration]bool{}
	}
	c.writers[writer{m, now.Declaration}] = true
	isThrowaway := strings.Trim(now.Text, "_") == ""
	for outer := m.around; outer != nil && !isThrowaway; outer = outer.around {
		if c.writers[writer{outer, now.Declaration}] {
			return true
		}
	}
	was := c.formerOf(now.Declaration)
	if was == nil {
		return false
	}
	isShown := was.IsTopLevel() || was.Scope.Info().Naming.Scope.Shallow // other files may read it
	return isShown && !isThrowaway || c.wasRead(was)
}

// patternNames reports whether a match has a name outside its captures.
func (c *checker) patternNames(m *Match, text string) bool {
	for name := range c.Old.In(m.Span) {
		if name.Text == text && name.Namespace != "" && !c.inCapture(m, offsetOf(name)) {
			return true
		}
	}
	return false
}

func (c *checker) wasRead(d *scope.Declaration) bool {
	isRead, isKnown := c.isRead[d]
	if isKnown {
		return isRead
	}
	for name := range c.Old.Spelled(d.Scope, d.Name) {
		isRead = isRead || name.Declaration == d && !name.Assigns
	}
	c.isRead[d] = isRead
	return isRead
}

// checkValue is for a name that comes to be read before it has a value, or assigned to though it is constant.
func (c *checker) checkValue(old, now scope.Name) {
	assignsConstant := func(name scope.Name) bool {
		return name.Assigns && !name.Binds && name.Declaration != nil && name.Declaration.Constant
	}
	var what string
	switch {
	case now.Early && !old.Early:
		what = "used before it has a value"
	case c.comesToRunEarly(old, now):
		what = "used before it has a value, by a function that may run earlier"
	case assignsConstant(now) && !assignsConstant(old):
		what = "a constant that is assigned to"
	default:
		return
	}
	var dropper *Match
	if was := old.Declaration; was != nil {
		dropper = c.at(placeOf(was))
	}
	suspects := []*Match{dropper, c.matchOf(placeOf(now.Declaration)), c.matchOf(offsetOf(now))}
	if cmp.Or(suspects...) == nil && old.Meaning != scope.NoName {
		suspects[0] = c.suspectAt(offsetOf(old))
	}
	c.blame(refusal("%s would be %s", now.Text, what), suspects...)
}

// comesToRunEarly reports whether a match has rewritten a declaration so that it gets its value
// only after a function that uses it may have run.
func (c *checker) comesToRunEarly(old, now scope.Name) bool {
	return now.Declaration != nil && !now.Declaration.Implicit && c.matchOf(placeOf(now.Declaration)) != nil &&
		!now.Early && c.New.MayBeEarly(now) && !c.Old.MayBeEarly(old)
}
