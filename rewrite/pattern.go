package rewrite

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/ast"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
	"github.com/holly-syntax/holly/syntax"
)

// A Pattern is code of a language with variables in it. It never changes, and is
// safe for concurrent use.
//
//	$X       any one node or token, or all of a rule that it stands for
//	$$$XS    any number of elements of a list
//	$_ $$$   the same, with no name
//	\$X      the text $X, in a language that has such tokens
//
// A name is capitals, digits and underscores. Where one is repeated, it must
// match equal code. Space, comments and separators do not matter.
type Pattern struct {
	lang      *parser.Language
	text      string
	finder    pattern.Finder
	prefilter *pattern.Prefilter
}

// NewPattern parses a pattern, which may be any of the language's fragments or
// several in a row. If it reads as more than one, as an expression and as a type
// say, it matches as each.
func NewPattern(lang *parser.Language, text string) (*Pattern, error) {
	readings, err := pattern.Parse(lang, text)
	if err != nil {
		return nil, fmt.Errorf("the pattern is not %s: %w", lang.Name(), err)
	}
	return newPattern(lang, text, readings)
}

func newPattern(lang *parser.Language, text string, readings []*pattern.Reading) (*Pattern, error) {
	if root := readings[0].Root; root.IsRun() {
		return nil, fmt.Errorf("the pattern is only %v, which says nothing of where to look", root.Hole)
	}
	finder := pattern.Finder{Rules: pattern.RulesOf(lang), Readings: readings}
	return &Pattern{lang, text, finder, pattern.NewPrefilter(lang, readings)}, nil
}

// Variables returns the names of the variables, in the order of their first use.
// It leaves out those that start with an underscore.
func (p *Pattern) Variables() (names []string) {
	for _, leaf := range p.finder.Readings[0].Leaves {
		h := leaf.Hole
		if h != nil && h.Name != "" && !strings.HasPrefix(h.Name, "_") && !slices.Contains(names, h.Name) {
			names = append(names, h.Name)
		}
	}
	return names
}

// Has reports whether the pattern has a variable of that name.
func (p *Pattern) Has(name string) bool { return leafNamed(p.finder.Readings[0], name) >= 0 }

// Where returns the pattern that matches only where the named variable passes the
// test, which must not keep the slice that it is given. It panics if the pattern
// has no such variable.
func (p *Pattern) Where(name string, test func(Capture) bool) *Pattern {
	if !p.Has(name) {
		panic("rewrite: the pattern has no variable $" + name)
	}
	q := *p
	q.finder.Tests = map[string][]func([]red.Node) bool{}
	maps.Copy(q.finder.Tests, p.finder.Tests)
	passes := func(nodes []red.Node) bool { return test(nodes) }
	q.finder.Tests[name] = append(slices.Clip(p.finder.Tests[name]), passes)
	return &q
}

func leafNamed(r *pattern.Reading, name string) int {
	return slices.IndexFunc(r.Leaves, func(t *pattern.Term) bool {
		return name != "" && t.Hole != nil && t.Hole.Name == name
	})
}

// Query returns the query for a node at which a match starts. It finds nothing in
// a tree of another language.
func (p *Pattern) Query() ast.Query {
	return ast.Where(func(n red.Node) bool {
		m, _ := p.Matcher()(n) // one that is too costly is none
		return m.Capture != nil
	})
}

// A Matcher returns the match that starts at a node, or the zero Match. It serves one goroutine. Its
// error is as that of Find.
type Matcher func(red.Node) (Match, error)

// Matcher is for a tool that walks a tree once for many patterns. Unlike those of Find, its matches of
// several siblings may overlap.
func (p *Pattern) Matcher() Matcher {
	at := p.finder.At()
	return func(n red.Node) (Match, error) {
		if !p.suits(n) {
			return Match{}, nil
		}
		found, err := at(n)
		if found.Nodes == nil {
			return Match{}, err
		}
		return Match{Capture: found.Nodes, Position: n.Location(n.Span().Start), split: found.Split}, nil
	}
}

// TakesSiblings reports whether a match may be more than the node at which it starts.
func (p *Pattern) TakesSiblings() bool { return p.finder.TakesSiblings() }

// SameCode returns a function that reports whether two captures are the same code, by the test that
// a repeated variable such as that of $X + $X must pass.
func SameCode(lang *parser.Language) func(a, b Capture) bool {
	rules := pattern.RulesOf(lang)
	return func(a, b Capture) bool { return rules.SameCode(a, b) }
}

// VariablesIn returns where the text of a pattern or a template has variables. What looks like one
// within a string, a comment or a longer name is none.
func VariablesIn(lang *parser.Language, text string) []syntax.Span {
	return pattern.Variables(lang, text)
}

// IsWhole reports whether a span of some code is one node, or elements of one list. It is false if the code
// is no fragment of the language.
func IsWhole(lang *parser.Language, code string, span syntax.Span) bool {
	readings, err := pattern.Parse(lang, code)
	if err != nil || readings[0].Source != code {
		return false
	}
	n := readings[0].Tree.Covering(span)
	var starts, ends bool
	for child := range n.Children() {
		starts, ends = starts || child.Span().Start == span.Start, ends || child.Span().End == span.End
	}
	return n.Span() == span || (n.IsList() || !n.Parent().Exists()) && starts && ends
}

// Select returns the pattern for the first node of a kind within p, for code that parses only among other code.
func (p *Pattern) Select(kind syntax.Kind) (*Pattern, error) {
	readings, _ := pattern.Parse(p.lang, p.text) // as before, but Select uses them up
	for _, r := range readings {
		if selected := r.Select(kind); selected != nil {
			return newPattern(p.lang, p.text, []*pattern.Reading{selected})
		}
	}
	return nil, fmt.Errorf("the pattern holds no %s", p.lang.Description().KindName(kind))
}

// suits reports whether n is of the pattern's language or of a dialect of it. All
// languages with only brackets have the same kinds, but each has its own tokens
// and operators, so there the name must be the same too.
func (p *Pattern) suits(n red.Node) bool {
	own, other := p.lang.Description(), n.Description()
	return own.SameKinds(other) && (own.Name == other.Name || !p.finder.IsFlat())
}

// MayMatch is false only if nothing in src can match. It looks for the pattern's
// tokens among the bytes, which takes a small part of the time of a parse.
func (p *Pattern) MayMatch(src string) bool { return p.prefilter.Passes(src) }

// Find returns the matches in root in source order, each before those within it.
// The tree may have errors, but one of another language is itself an error.
//
// Its time is linear in the tree, unless a variable that is repeated or has a
// test stands beside a $$$ variable in a long list. If that takes too long, Find
// gives up with an error.
func (p *Pattern) Find(root red.Node) ([]Match, error) {
	if root.Exists() && !p.suits(root) {
		return nil, fmt.Errorf("the pattern is %s, and the tree is %s", p.lang.Name(), root.Description().Name)
	}
	found, err := p.finder.Find(root)
	if len(found) == 0 {
		return nil, err
	}
	matches, locate := make([]Match, len(found)), locator(root, len(found))
	for i, f := range found {
		span := pattern.Span(f.Nodes)
		matches[i] = Match{Capture: f.Nodes, Position: locate(span.Start), split: f.Split}
	}
	return matches, nil
}
