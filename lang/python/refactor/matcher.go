package refactor

import (
	"errors"
	"slices"
	"sync"

	"github.com/holly-syntax/holly/lang/python"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/scope"
	"github.com/holly-syntax/holly/syntax"
)

// MatcherIn is [rewrite.Pattern.Matcher] for one tree. As for FindIn, the path does not matter.
func (p *Pattern) MatcherIn(_ string, root red.Node) rewrite.Matcher {
	tests := sync.OnceValue(func() map[*qualifier]func(red.Node) bool {
		return p.testsIn(newFile(root, scope.New(python.Language, root)))
	})
	return p.whereQualifiers(func(q *qualifier, n red.Node) bool { return tests()[q](n) }).Matcher()
}

// testsIn returns, for each qualifier, whether a node of a file is what it means.
func (p *Pattern) testsIn(f *file) map[*qualifier]func(red.Node) bool {
	tests := map[*qualifier]func(red.Node) bool{}
	for _, q := range p.qualifiers {
		tests[q] = f.test(q)
	}
	return tests
}

// whereQualifiers returns the pattern in which a node that passes a test stands for each qualifier.
func (p *Pattern) whereQualifiers(test func(*qualifier, red.Node) bool) *rewrite.Pattern {
	narrow := p.general
	for _, q := range p.qualifiers {
		narrow = narrow.Where(p.variable(q), func(c rewrite.Capture) bool { return test(q, c.Node()) })
	}
	return narrow
}

// General returns patterns that have every match of p, and reports whether they have no other.
func (p *Pattern) General() (patterns []*rewrite.Pattern, isExact bool) {
	return []*rewrite.Pattern{p.general}, len(p.qualifiers) == 0
}

// Select is [rewrite.Pattern.Select].
func (p *Pattern) Select(kind syntax.Kind) (_ *Pattern, err error) {
	part := *p
	if part.written, err = p.written.Select(kind); err != nil {
		return nil, err
	}
	if part.general, err = p.general.Select(kind); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(p.qualifiers, func(q *qualifier) bool { return !part.general.Has(p.variable(q)) }) {
		return nil, errors.New("a qualifier of the pattern lies outside the selected part")
	}
	return &part, nil
}
