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
	return c.stopBy != nil && c.stopBy.readsAround(seen) ||
		slices.ContainsFunc(c.parts, func(part *condition) bool { return part.readsAround(seen) })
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
