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
)

// A Pattern is code of a language with variables in it. It never changes, and is
// safe for concurrent use.
//
//	$X       any one node or token
//	$$$XS    any number of elements of a list
//	$_ $$$   the same, with no name
//	\$X      the text $X, in a language that has such tokens
//
// A name is capitals, digits and underscores. Where one is repeated, it must
// match equal code. Space, comments and separators do not matter.
type Pattern struct {
	lang   *parser.Language
	finder pattern.Finder
	sieve  *pattern.Sieve
}

// NewPattern parses a pattern, which may be any of the language's fragments or
// several in a row. If it reads as more than one, as an expression and as a type
// say, it matches as each.
func NewPattern(lang *parser.Language, text string) (*Pattern, error) {
	readings, err := pattern.Parse(lang, text)
	if err != nil {
		return nil, fmt.Errorf("the pattern is not %s: %w", lang.Name(), err)
	}
	if root := readings[0].Root; root.IsRun() {
		return nil, fmt.Errorf("the pattern is only %v, which says nothing of where to look", root.Hole)
	}
	return &Pattern{lang, pattern.Finder{Rules: pattern.RulesOf(lang), Readings: readings}, pattern.NewSieve(lang, readings)}, nil
}

// Variables returns the names of the variables, in the order of their first use.
// It leaves out those that start with an underscore.
func (p *Pattern) Variables() (names []string) {
	for _, leaf := range p.finder.Readings[0].Leaves {
		if h := leaf.Hole; h != nil && h.Name != "" && !strings.HasPrefix(h.Name, "_") && !slices.Contains(names, h.Name) {
			names = append(names, h.Name)
		}
	}
	return names
}

// Where returns the pattern that matches only where the named variable passes the
// test, which must not keep the slice that it is given. It panics if the pattern
// has no such variable.
func (p *Pattern) Where(name string, test func(Capture) bool) *Pattern {
	if leafNamed(p.finder.Readings[0], name) < 0 {
		panic("rewrite: the pattern has no variable $" + name)
	}
	q := *p
	q.finder.Tests = map[string][]func([]red.Node) bool{}
	maps.Copy(q.finder.Tests, p.finder.Tests)
	q.finder.Tests[name] = append(slices.Clip(p.finder.Tests[name]), func(nodes []red.Node) bool { return test(nodes) })
	return &q
}

func leafNamed(r *pattern.Reading, name string) int {
	return slices.IndexFunc(r.Leaves, func(t *pattern.Term) bool { return name != "" && t.Hole != nil && t.Hole.Name == name })
}

// Query returns the query for a node at which a match starts.
func (p *Pattern) Query() ast.Query { return ast.Where(p.finder.StartsAt) }

// MayMatch is false only if nothing in src can match. It looks for the pattern's
// tokens among the bytes, which takes a small part of the time of a parse.
func (p *Pattern) MayMatch(src string) bool { return p.sieve.Passes(src) }

// Find returns the matches in root in source order, each before those within it.
// The tree may have errors.
//
// Its time is linear in the tree, unless a variable that is repeated or has a
// test stands beside a $$$ variable in a long list. If that takes too long, Find
// gives up with an error.
func (p *Pattern) Find(root red.Node) ([]Match, error) {
	found, err := p.finder.Find(root)
	if len(found) == 0 {
		return nil, err
	}
	matches, locate := make([]Match, len(found)), locator(root, len(found))
	for i, f := range found {
		span := pattern.Span(f.Nodes)
		matches[i] = Match{Capture: f.Nodes, Position: locate(span.Start), way: f.Way}
	}
	return matches, nil
}
