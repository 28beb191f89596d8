package meaning

import (
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/edit"
)

// This file has the checks that hold for unsafe matches too, since they are of syntax and shape.

// checkTokens asks the language about each token of a capture that has another kind or another
// kind of parent than it had, as the "{" of a JSX container has once it starts an object.
func (c *checker) checkTokens() {
	if c.Rules.Changes == nil {
		return
	}
	moved := map[int][]red.Node{} // by their old offsets
	changed := c.Origins.Changed
	for cursor := c.NewRoot.Cursor(); cursor.Next(); {
		span := cursor.FullSpan()
		for len(changed) > 0 && changed[0].End < span.Start {
			changed = changed[1:]
		}
		switch {
		case len(changed) == 0 || span.End < changed[0].Start:
			cursor.SkipChildren()
		case cursor.Green().IsToken() && cursor.Span().Len() > 0:
			if from := c.Origins.Of(cursor.Span().Start).Offset; from >= 0 {
				moved[from] = append(moved[from], cursor.Node())
			}
		}
	}
	for cursor := c.OldRoot.Cursor(); len(moved) > 0 && cursor.Next(); {
		if !cursor.Green().IsToken() || cursor.Span().Len() == 0 {
			continue
		}
		for _, now := range moved[cursor.Span().Start] {
			c.checkToken(cursor.Node(), now)
		}
		delete(moved, cursor.Span().Start)
	}
}

func (c *checker) checkToken(old, now red.Node) {
	if old.Kind() == now.Kind() && old.Parent().Kind() == now.Parent().Kind() {
		return
	}
	how := c.Rules.Changes(old, now)
	if how == "" {
		return
	}
	c.indexMatches()
	if m := c.at(old.Span().Start); m != nil && c.inCapture(m, old.Span().Start) {
		c.faults = append(c.faults, Fault{m.Edit, edit.Refusal{Reason: edit.ErrShape, Detail: how}, m.around != nil})
	}
}
