package lexer

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/holly-syntax/holly/syntax"
)

// A rule with Until or NotBefore is not regular, so it stays out of the automaton. It runs
// as a matcher, with a small automaton of its own for its Literal, Keyword or Pattern.
type derived struct {
	head     *Lexer
	follower *Lexer         // for NotBefore
	groups   *regexp.Regexp // for an Until that repeats a part of the head
}

func (r *Rule) isDerived() bool { return r.Until != "" || r.NotBefore != "" }

func (p *resolvedSpec) derive(i int) (d derived, err error) {
	r := &p.Rules[i]
	alone := func(literal, pattern string) (*Lexer, error) {
		rule := Rule{Kind: syntax.FirstKind, Name: r.Name, Literal: literal, Pattern: pattern, Fold: r.Fold}
		l, err := Compile(Spec{Patterns: p.Patterns, Rules: []Rule{rule}})
		if err != nil {
			return nil, &SpecError{Rule: i, Message: err.Error()}
		}
		return l, nil
	}
	if d.head, err = alone(r.text(), r.Pattern); err != nil {
		return d, err
	}
	if r.NotBefore != "" {
		d.follower, err = alone("", r.NotBefore)
		return d, err
	}
	if r.Pattern == "" || !strings.Contains(r.Until, "$") {
		return d, nil
	}
	re, _ := parsePattern(r.Pattern, r.Fold, p.Patterns) // it has compiled
	d.groups = regexp.MustCompile(`^(?:` + re.String() + `)$`)
	for _, use := range groupUse.FindAllStringSubmatch(r.Until, -1) {
		if int(use[1][0]-'0') > d.groups.NumSubexp() {
			return d, p.ruleError(i, "its end repeats group %s, which its pattern does not have", use[1])
		}
	}
	return d, nil
}

var groupUse = regexp.MustCompile(`\$(\d)`)

// matcher returns the Match of rule number i.
func (d derived) matcher(r *Rule, i int) func(*Cursor) bool {
	if r.Until != "" {
		return func(c *Cursor) bool { return d.matchDelimited(c, r) }
	}
	return func(c *Cursor) bool {
		_, end := c.longest(d.head, syntax.LexState{}, c.end)
		if end == 0 {
			return false
		}
		// It competes by length, as if it were in the automaton.
		rival, rivalEnd := c.longest(c.lexer, c.state, c.end)
		if rivalEnd > end || rivalEnd == end && r.Pattern != "" && (rival.Pattern == "" || rival.index < i) {
			return false
		}
		c.end = end
		follower, _ := c.longest(d.follower, syntax.LexState{}, end)
		return follower == nil
	}
}

func (d derived) matchDelimited(c *Cursor, r *Rule) bool {
	_, end := c.longest(d.head, syntax.LexState{}, c.end)
	if end == 0 {
		return false
	}
	c.end = end
	opener, closer := c.Lexeme(), r.Until
	if d.groups != nil {
		groups := d.groups.FindStringSubmatch(opener)
		closer = groupUse.ReplaceAllStringFunc(closer, func(use string) string { return groups[use[1]-'0'] })
	}
	isClosed := r.Nested && c.eatNested(opener, closer) || !r.Nested && c.EatThrough(closer)
	if !isClosed {
		c.Fail(syntax.Span{End: len(opener)}, fmt.Sprintf("unclosed %s: expected %s", quote(opener), quote(closer)))
	}
	return true
}

// eatNested advances past the closer of an opener that was read, and reports whether there is one.
func (c *Cursor) eatNested(opener, closer string) bool {
	for depth := 1; depth > 0 && closer != ""; {
		c.EatUntil(opener[:1] + closer[:1])
		switch {
		case c.Eat(closer):
			depth--
		case c.Eat(opener):
			depth++
		case c.Peek(0) == End:
			return false
		default:
			c.Advance(1)
		}
	}
	return true
}

// longest returns the longest match of a lexer's automaton at an offset, and its end or 0.
func (c *Cursor) longest(l *Lexer, state syntax.LexState, offset int) (*rule, int) {
	s := Scanner{lexer: l, text: c.text, offset: offset}
	r, end := s.longest(l.context(state))
	c.look(s.reach)
	return r, end
}
