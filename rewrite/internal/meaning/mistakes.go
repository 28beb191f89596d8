package meaning

import (
	"cmp"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/edit"
	"github.com/holly-syntax/holly/syntax"
)

// This file has the checks that hold for unsafe matches too, since they are of syntax and shape.

// checkMistakes blames the matches that add something which the language rejects.
func (c *checker) checkMistakes() {
	if c.Rules.Mistakes == nil || c.OldRoot.HasErrors() || c.NewRoot.HasErrors() {
		return
	}
	mistakes := c.Rules.Mistakes(c.NewRoot)
	if len(mistakes) == 0 {
		return
	}
	c.indexMatches()
	type key struct {
		offset  int // in the old text
		message string
	}
	// A mistake is an old one if its token had it. If a template wrote that token, its match must have had one.
	atToken, inMatch := map[key]bool{}, map[key]int{}
	for _, d := range c.OldMistakes() {
		atToken[key{d.Span.Start, d.Message}] = true
		if m := c.at(d.Span.Start); m != nil {
			inMatch[key{m.Span.Start, d.Message}]++
		}
	}
	var added []syntax.Diagnostic
	for _, d := range mistakes {
		if !atToken[key{c.Origins.Of(d.Span.Start).Offset, d.Message}] {
			added = append(added, d)
		} else if m := c.matchOf(d.Span.Start); m != nil {
			inMatch[key{m.Span.Start, d.Message}]--
		}
	}
	var suspects []Fault // they only count if no match has a mistake of its own
	for _, d := range added {
		why, m := edit.Refusal{Reason: edit.ErrSyntax, Detail: d.Message}, c.matchOf(d.Span.Start)
		switch {
		case m == nil:
			if m = c.suspectOf(d.Span); m != nil {
				suspects = append(suspects, Fault{m.Edit, why, true})
			}
		case inMatch[key{m.Span.Start, d.Message}] > 0:
			inMatch[key{m.Span.Start, d.Message}]--
		default:
			c.faults = append(c.faults, Fault{m.Edit, why, m.around != nil})
		}
	}
	if c.faults == nil {
		c.faults = suspects
	}
}

// checkReferences blames the matches that take a reference from its target.
func (c *checker) checkReferences() {
	if c.Rules.References == nil {
		return
	}
	targets := map[int]int{} // by old offsets
	for reference, target := range c.Rules.References(c.OldRoot) {
		if target.Exists() {
			targets[reference.Span().Start] = target.Span().Start
		}
	}
	if len(targets) == 0 {
		return
	}
	c.indexMatches()
	for reference, target := range c.Rules.References(c.NewRoot) {
		from := c.Origins.Of(reference.Span().Start).Offset
		was, had := targets[from]
		if !had {
			continue
		}
		owner := c.at(was)
		var writer *Match
		if target.Exists() {
			now := target.Span().Start
			writer = c.matchOf(now)
			if c.Origins.Of(now).Offset == was || c.isNew(now) && owner != nil && owner == writer {
				continue
			}
		}
		if m := cmp.Or(writer, owner, c.at(from)); m != nil {
			why := refusal("%s would lose %s", reference.Text(), c.OldRoot.TokenAt(was).Text())
			c.faults = append(c.faults, Fault{m.Edit, why, m.around != nil || writer != nil && owner != nil})
		}
	}
}

// suspectOf returns the match to blame for a span of the new text that starts in none: one in
// the code just around it, or else the last before it.
func (c *checker) suspectOf(span syntax.Span) *Match {
	start := c.Origins.Of(span.Start).Offset
	if start < 0 { // a parenthesis that was added
		start = c.Origins.Of(c.NewRoot.TokenAt(span.Start).PrevToken().Span().Start).Offset
	}
	next := c.near(start)
	if next.Span.Start >= start && next.Span.Start <= start+span.Len() {
		return next
	}
	return c.suspectAt(start)
}

// checkTokens asks the language about each token of a capture that has another kind or another
// kind of parent than it had, as the "{" of a JSX container has once it starts an object.
func (c *checker) checkTokens() {
	if c.Rules.Changes == nil && c.Rules.Content == nil {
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
	var how string
	if c.Rules.Changes != nil && (old.Kind() != now.Kind() || old.Parent().Kind() != now.Parent().Kind()) {
		how = c.Rules.Changes(old, now)
	}
	if c.Rules.Content != nil {
		was, had := c.Rules.Content(old)
		if is, has := c.Rules.Content(now); had && has && was != is {
			how = "the " + c.Description.Label(old.Kind()) + " would have another value"
		}
	}
	if how == "" {
		return
	}
	c.indexMatches()
	if m := c.at(old.Span().Start); m != nil && c.inCapture(m, old.Span().Start) {
		c.faults = append(c.faults, Fault{m.Edit, edit.Refusal{Reason: edit.ErrShape, Detail: how}, m.around != nil})
	}
}
