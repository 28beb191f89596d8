package meaning

import (
	"cmp"
	"slices"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/scope"
	"github.com/holly-syntax/holly/syntax"
)

// checkUse is for a reference that its declaration no longer allows, as an arrow function allows no "new".
func (c *checker) checkUse(old, now scope.Name) {
	obstacle := c.New.Hooks.Obstacle
	if obstacle == nil || now.Declaration.Implicit {
		return
	}
	why := obstacle(now.Token, now.Declaration.Token)
	if why == "" || old.Declaration != nil && obstacle(old.Token, old.Declaration.Token) != "" {
		return
	}
	suspect := cmp.Or(c.matchOf(placeOf(now.Declaration)), c.matchOf(offsetOf(now)))
	if was := old.Declaration; suspect == nil && was != nil && !c.HasOthers {
		suspect = c.near(placeOf(was)) // it has rewritten the value
	}
	c.blame(refusal("%s", why), suspect, nil)
}

// checkTurns is for a variable that the turns of a loop come to share, or cease to. That matters if
// a function captures it, or if it is read before the turn has given it a value.
func (c *checker) checkTurns(now scope.Name) {
	origin := c.Origins.Of(offsetOf(now)).Offset
	if origin < 0 {
		return
	}
	old := c.Old.At(origin)
	was, is := old.Declaration, now.Declaration
	if was == nil || !was.Merged || c.hasSameScope(was, is) {
		return
	}
	var why string
	switch before, after := loopsWithinScope(old), loopsWithinScope(now); {
	case before > after && isMadeAnew(is) && c.Old.Stretch(old).Len() == 0:
		why = "each turn of the loop would have its own %s, which a function or a later turn may read"
	case before < after && isMadeAnew(was) && c.New.Stretch(now).Len() == 0:
		why = "all turns of the loop would share one %s, which a function or a later turn may read"
	default:
		return
	}
	c.blame(refusal(why, now.Text), c.suspectAt(offsetOf(old)), nil)
}

func (c *checker) hasSameScope(was, is *scope.Declaration) bool {
	if was.IsTopLevel() || is.IsTopLevel() {
		return was.IsTopLevel() == is.IsTopLevel()
	}
	return c.Origins.Of(ownToken(is.Scope).Span().Start).Offset == ownToken(was.Scope).Span().Start
}

// loopsWithinScope counts the loops around a name whose turns all have the same variable.
func loopsWithinScope(name scope.Name) (count int) {
	for n := name.Token; n.Exists() && !n.Is(name.Declaration.Scope); n = n.Parent() {
		if slices.Contains(scopeOf(n).Targets, "continue") {
			count++
		}
	}
	return count
}

// isMadeAnew reports whether each turn of a loop, or each call, has its own variable for d.
func isMadeAnew(d *scope.Declaration) bool {
	for n := d.Scope; n.Exists(); n = n.Parent() {
		if s := scopeOf(n); s.Function || slices.Contains(s.Targets, "continue") {
			return !s.Function || n.Is(d.Scope)
		}
	}
	return false
}

func scopeOf(n red.Node) syntax.Scope {
	if naming := n.Info().Naming; naming != nil && naming.Scope != nil {
		return *naming.Scope
	}
	return syntax.Scope{}
}

// checkKeys is for a word that is replaced both as a member and where it stands for a key and a
// variable at once, as in JavaScript's {a}. That key stays, so the members must too.
func (c *checker) checkKeys() {
	if c.Rules.Expand == nil || c.inOrder == nil {
		return
	}
	stays, members := map[string]bool{}, map[*Match]string{}
	for _, m := range c.inOrder {
		switch name := c.Old.At(m.Span.Start); {
		case name.Meaning == scope.NoName || name.Token.Span() != m.Span:
		case c.Rules.Expand(name.Token) != "":
			stays[name.Text] = true
		case name.Meaning == scope.Unknown && name.Namespace == "":
			members[m] = name.Text
		}
	}
	for _, m := range c.inOrder {
		if text := members[m]; stays[text] {
			c.blame(refusal("the property %s would be renamed here, but not in {%[1]s}", text), m)
		}
	}
}
