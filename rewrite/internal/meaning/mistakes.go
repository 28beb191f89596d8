package meaning

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/internal/stack"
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
	type key struct {
		offset  int // in the old text
		message string
	}
	// A mistake is an old one if its token had it. If a template wrote that token, its match must have had one.
	old := c.OldMistakes()
	isOld := oldMistakes(old)
	var added, kept []syntax.Diagnostic
	for _, d := range mistakes {
		if isOld(c.Origins.Of(d.Span.Start).Offset, d.Message) {
			kept = stack.Append(kept, d)
		} else {
			added = append(added, d)
		}
	}
	if added == nil {
		return
	}
	c.indexMatches()
	inMatch := map[key]int{}
	for _, d := range old {
		if m := c.at(d.Span.Start); m != nil {
			inMatch[key{m.Span.Start, d.Message}]++
		}
	}
	for _, d := range kept {
		if m := c.matchOf(d.Span.Start); m != nil {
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

// oldMistakes returns a function that reports whether one of some mistakes has an offset and a message.
func oldMistakes(all []syntax.Diagnostic) func(offset int, message string) bool {
	order := func(a, b syntax.Diagnostic) int {
		if a.Span.Start != b.Span.Start {
			return a.Span.Start - b.Span.Start
		}
		return strings.Compare(a.Message, b.Message)
	}
	sorted := slices.Clone(all)
	slices.SortFunc(sorted, order)
	return func(offset int, message string) bool {
		_, found := slices.BinarySearchFunc(sorted, syntax.Diagnostic{Span: syntax.Span{Start: offset}, Message: message}, order)
		return found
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
