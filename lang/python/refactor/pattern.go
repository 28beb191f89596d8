package refactor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/lang/python"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/scope"
)

// A Pattern is a [rewrite.Pattern] of Python whose qualifiers mean modules. It is
// safe for concurrent use.
type Pattern struct {
	qualified
	given []given

	written *rewrite.Pattern // as the user wrote it
	general *rewrite.Pattern // with a variable for each qualifier
}

// NewPattern parses a pattern. The imports say what the qualifiers of it and of its templates
// mean, each as "PATH" or "NAME=PATH", such as "np=numpy". A standard module needs none.
func NewPattern(text string, imports ...string) (_ *Pattern, err error) {
	p := new(Pattern)
	for _, each := range imports {
		g, err := parseGiven(each)
		if err != nil {
			return nil, err
		}
		p.given = append(p.given, g)
	}
	if p.written, err = rewrite.NewPattern(python.Language, text); err != nil {
		return nil, err
	}
	p.qualified, p.general = findQualifiers(text, p.given), p.written
	if p.qualifiers == nil {
		return p, nil
	}
	text = p.spelled(func(q *qualifier) string { return "$" + p.variable(q) })
	if p.general, err = rewrite.NewPattern(python.Language, text); err != nil {
		return nil, err
	}
	return p, nil
}

// variable returns the name of the one that stands for a qualifier.
func (p *Pattern) variable(q *qualifier) string {
	return fmt.Sprintf("_MODULE%d", slices.Index(p.qualifiers, q))
}

// Variables is [rewrite.Pattern.Variables].
func (p *Pattern) Variables() []string { return p.written.Variables() }

// Where is [rewrite.Pattern.Where].
func (p *Pattern) Where(name string, test func(rewrite.Capture) bool) *Pattern {
	narrow := *p
	narrow.general = p.general.Where(name, test)
	return &narrow
}

// MayMatch is [rewrite.Pattern.MayMatch].
func (p *Pattern) MayMatch(src string) bool {
	hasAll := func(name dotted) bool {
		isAbsent := func(part string) bool { return !strings.Contains(src, part) }
		return !slices.ContainsFunc(strings.Split(string(name), "."), isAbsent)
	}
	isMissing := func(q *qualifier) bool { return !hasAll(q.full) && !hasAll(q.written) }
	return !slices.ContainsFunc(p.qualifiers, isMissing) && p.general.MayMatch(src)
}

// Find is [rewrite.Pattern.Find].
func (p *Pattern) Find(root red.Node) ([]rewrite.Match, error) {
	matches, _, err := p.FindIn("", root)
	return matches, err
}

// FindIn is Find, and also says what it has passed over that looks like a match. It reads no
// file, so the path does not matter.
func (p *Pattern) FindIn(_ string, root red.Node) (matches []rewrite.Match, passedOver []string, err error) {
	if p.qualifiers == nil || !python.Language.Description().SameKinds(root.Description()) {
		matches, err = p.general.Find(root)
		return matches, nil, err
	}
	f := newFile(root.Root(), scope.New(python.Language, root.Root()))
	tests, isAlike := p.testsIn(f), false
	isWritten := func(q *qualifier, n red.Node) bool {
		text, first := dottedOf(n)
		return text == q.written && f.scopes.Resolve(first).Namespace != "" && !f.scopes.Resolve(first).Binds
	}
	matches, err = p.findWhere(root, func(q *qualifier, n red.Node) bool {
		means := tests[q](n)
		isAlike = isAlike || !means && isWritten(q, n)
		return means
	})
	if !isAlike || err != nil {
		return matches, nil, err
	}
	all, err := p.findWhere(root, func(q *qualifier, n red.Node) bool { return tests[q](n) || isWritten(q, n) })
	for _, m := range all {
		for _, q := range p.qualifiers {
			if n := m.Get(p.variable(q)).Node(); !tests[q](n) && !slices.Contains(passedOver, f.lookAlike(q, n)) {
				passedOver = append(passedOver, f.lookAlike(q, n))
			}
		}
	}
	return matches, passedOver, err
}

// findWhere returns the matches in which a node that passes a test stands for each qualifier.
func (p *Pattern) findWhere(root red.Node, test func(*qualifier, red.Node) bool) ([]rewrite.Match, error) {
	return p.whereQualifiers(test).Find(root)
}

// lookAlike says how to match a node that is spelled as a qualifier is, and means something else.
func (f *file) lookAlike(q *qualifier, n red.Node) string {
	name := q.written.first()
	if target := f.targetOf(f.scopes.Resolve(n.FirstToken()).Declaration); isDotted(string(target)) {
		return fmt.Sprintf("%s is %s; --import %[1]s=%[2]s takes it", name, target)
	}
	return fmt.Sprintf("%s may not be the module; write $Q in its place, and --where 'Q=^%[1]s$' takes it", name)
}
