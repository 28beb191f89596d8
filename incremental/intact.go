package incremental

import (
	"slices"

	"github.com/holly-syntax/holly/internal/reuse"
)

// An old node is intact if the lexer looked at no byte of the next edit to make its
// tokens. Throughout this file, limit is where that edit starts in the old text.

// reusableParts returns how many parts, from the current one, can be reused under a
// claim.
func (c *cursor) reusableParts(claim reuse.Claim, limit int) int {
	top := c.top()
	rest := top.parent.NumParts() - top.index
	switch {
	case claim.Parts == 0 || limit != noLimit && !c.isIntact(claim.Parts, claim.Ahead.Tokens, limit-claim.Ahead.Bytes):
		return 0
	case !claim.Run:
		return claim.Parts
	case limit == noLimit:
		return rest
	}
	// All intact parts will do, but for the last few, whose tokens the others
	// may have looked at.
	parts, end := 0, top.offset+claim.RunAhead.Bytes
	for n := range top.parent.Parts(top.index) {
		end += n.Width()
		if n != nil && end+n.Lookahead() > limit {
			break
		}
		parts++
	}
	c.visited += parts
	for tokens := claim.RunAhead.Tokens; tokens > 0 && parts > 0; parts-- {
		if top.parent.Part(top.index + parts - 1).HasTokens() {
			tokens--
		}
	}
	return max(parts, claim.Parts)
}

// isIntact reports whether the given number of parts, from the current one, are
// intact, and also the given number of tokens after them.
func (c *cursor) isIntact(parts, tokens, limit int) bool {
	top := c.top()
	end := top.offset
	c.visited += parts
	for i := range parts {
		if n := top.parent.Part(top.index + i); n.HasTokens() {
			end += n.Width()
			if end+n.Lookahead() > limit {
				return false
			}
		}
	}
	return tokens == 0 || c.intactAhead(top.index+parts, end, tokens, limit)
}

// An intactRun remembers the last walk of intactAhead, so that the next one can stop
// where it joins that one. Each link of a chain such as a.b(1).c(2) may depend on all
// the links after it, and to walk those once for each link would be quadratic.
type intactRun struct {
	limit int

	// offsets[0] is where the first token that is not intact starts, and offsets[i]
	// lies i intact nodes before that.
	offsets []int

	passed []int // a buffer: where the nodes of the walk under way start
}

// reaches drops the offsets before the given one, and reports whether that is next.
func (r *intactRun) reaches(offset int) bool {
	last := len(r.offsets) - 1
	for last >= 0 && r.offsets[last] < offset {
		last--
	}
	r.offsets = r.offsets[:last+1]
	return last >= 0 && r.offsets[last] == offset
}

// intactAhead reports whether the given number of tokens are intact, from the part of
// the current node's parent with the given index, which starts at offset. It counts a
// whole node as one token, and an empty one as none, which errs on the safe side.
//
// A walk that has no answer within a few steps goes on to the first token that is not
// intact, and is remembered.
func (c *cursor) intactAhead(index, offset, tokens, limit int) bool {
	const fewSteps = 12
	run := &c.ahead
	if run.limit != limit {
		run.limit, run.offsets = limit, run.offsets[:0]
	}
	run.passed = run.passed[:0]
	level := len(c.path) - 1
	parent := c.path[level].parent
	for steps := 1; !run.reaches(offset); steps++ {
		c.visited++
		if index == parent.NumParts() {
			level-- // never past the root, since the last token is never intact
			parent, index = c.path[level].parent, c.path[level].index+1
			continue
		}
		n := parent.Part(index)
		index++
		switch {
		case !n.HasTokens():
		case offset+n.Width()+n.Lookahead() <= limit:
			if n.Width() == 0 {
				continue
			}
			if len(run.passed)+1 == tokens && steps <= fewSteps {
				return true
			}
			run.passed = append(run.passed, offset)
			offset += n.Width()
		case n.IsToken():
			run.offsets = append(run.offsets[:0], offset)
		default:
			parent, index = n, 0 // it holds a token that is not intact, so the walk ends inside it
		}
	}
	slices.Reverse(run.passed)
	run.offsets = append(run.offsets, run.passed...)
	return tokens < len(run.offsets)
}
