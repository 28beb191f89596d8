package refactor

import (
	"errors"
	"slices"
	"sync"

	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// MatcherIn is [rewrite.Pattern.Matcher] for the tree of the file at path, which may be "".
func (p *Pattern) MatcherIn(path string, root red.Node) rewrite.Matcher {
	f := sync.OnceValue(func() *file { return newFile(p.sources, path, root) })
	narrow := p.whereQualifiers(func(q *qualifier, name red.Node) bool { return f().isMeant(q, name) })
	general := narrow.general.Matcher()
	if narrow.inGroup == nil {
		return general
	}
	inGroup := narrow.inGroup.Matcher()
	return func(n red.Node) (rewrite.Match, error) {
		if m, err := inGroup(n); err != nil || m.Capture != nil && p.groupedSpec(m).Exists() {
			return m, err
		}
		return general(n)
	}
}

// whereQualifiers returns the pattern in which a name that passes a test stands for each qualifier.
func (p *Pattern) whereQualifiers(test func(*qualifier, red.Node) bool) *Pattern {
	narrow := p
	for _, q := range p.qualifiers {
		narrow = narrow.Where(p.variable(q.name), func(c rewrite.Capture) bool {
			return c.Node().Kind() == golang.KindIdent && test(q, c.Node())
		})
	}
	return narrow
}

// General returns patterns that have every match of p, and reports whether they have no other.
func (p *Pattern) General() (patterns []*rewrite.Pattern, isExact bool) {
	if p.inGroup != nil {
		return []*rewrite.Pattern{p.general, p.inGroup}, false
	}
	return []*rewrite.Pattern{p.general}, len(p.qualifiers) == 0
}

// Select is [rewrite.Pattern.Select].
func (p *Pattern) Select(kind syntax.Kind) (_ *Pattern, err error) {
	part := *p
	part.inGroup = nil
	if part.written, err = p.written.Select(kind); err != nil {
		return nil, err
	}
	if part.general, err = p.general.Select(kind); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(p.qualifiers, func(q *qualifier) bool { return !part.general.Has(p.variable(q.name)) }) {
		return nil, errors.New("a qualifier of the pattern lies outside the selected part")
	}
	return &part, nil
}
