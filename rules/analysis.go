package rules

import "slices"

// This file has what can be told of a condition before it meets any code.

// isPositive reports whether c says which nodes it is about.
func (c *condition) isPositive() bool {
	switch c.operator {
	case opAll, opMatches:
		return slices.ContainsFunc(c.parts, (*condition).isPositive)
	case opAny:
		return !slices.ContainsFunc(c.parts, func(part *condition) bool { return !part.isPositive() })
	default:
		return c.operator == opPattern || c.operator == opKind
	}
}

// starts returns the patterns and kinds of which one holds wherever a positive condition does.
func (c *condition) starts() (starts []*condition) {
	switch c.operator {
	case opPattern, opKind:
		return []*condition{c}
	case opAny:
		for _, part := range c.parts {
			starts = append(starts, part.starts()...)
		}
		return starts
	}
	for _, part := range c.parts {
		if part.isPositive() && (starts == nil || slices.ContainsFunc(starts, (*condition).isLoneVariable)) {
			starts = part.starts()
		}
	}
	return starts
}

// mayHoldFor is false if the text of a node fails a regex of a rule's own object. That spares
// building the rule's query for most files.
func (c *condition) mayHoldFor(text string) bool {
	return !slices.ContainsFunc(c.parts, func(part *condition) bool {
		return part.operator == opRegex && !part.regexp.MatchString(text)
	})
}

func (c *condition) isLoneVariable() bool { return c.operator == opPattern && c.pattern.isVariable }

// readsAround reports whether c may depend on anything outside the node that it is asked about.
func (c *condition) readsAround(seen map[*condition]bool) bool {
	switch c.operator {
	case opPattern:
		general, isExact := c.pattern.General()
		return !isExact || general[0].TakesSiblings()
	case opNthChild, opInside, opPrecedes, opFollows, opUses, opType, opImplements:
		return true
	}
	if seen[c] {
		return false
	}
	seen[c] = true
	return slices.ContainsFunc(c.children(), func(part *condition) bool { return part.readsAround(seen) })
}

// mainPatterns returns those that are asked about the same node as c, and so may be what a fix rewrites.
func (c *condition) mainPatterns() (patterns []*pattern) {
	switch c.operator {
	case opPattern:
		patterns = append(patterns, c.pattern)
	case opAll, opAny, opMatches:
		for _, part := range c.parts {
			patterns = append(patterns, part.mainPatterns()...)
		}
	}
	return patterns
}

// A directions is a set of those in which relations lead.
type directions uint8

const (
	up directions = 1 << iota
	down
	forward
	back
)

var directionOf = map[operator]directions{opInside: up, opHas: down, opPrecedes: forward, opFollows: back}

// A step is a condition, as it is reached by some relations.
type step struct {
	*condition
	directions
}

// mayLoop reports whether c may ask a utility about the node at which that began, given the
// directions that led to c. It may if they are none, or if two are opposite.
func (c *condition) mayLoop(utility *condition, taken directions, seen map[step]bool) bool {
	if seen[step{c, taken}] {
		return false
	}
	seen[step{c, taken}] = true
	taken |= directionOf[c.operator]
	mayBeBack := taken == 0 || taken&(up|down) == up|down || taken == forward|back
	return slices.ContainsFunc(c.children(), func(part *condition) bool {
		return part == utility && mayBeBack || part.mayLoop(utility, taken, seen)
	})
}

func (c *condition) children() []*condition {
	if c.stopBy != nil {
		return append(slices.Clip(c.parts), c.stopBy)
	}
	return c.parts
}

// maxTests bounds a utility, since a few that each use another twice could take for ever.
const maxTests = 10_000

// size returns the number of tests in c, with each utility written out but within itself.
func (c *condition) size(known map[*condition]int) int {
	if _, isKnown := known[c]; !isKnown {
		known[c] = 1
		total := 1
		for _, part := range c.children() {
			total = min(total+part.size(known), maxTests+1)
		}
		known[c] = total
	}
	return known[c]
}
