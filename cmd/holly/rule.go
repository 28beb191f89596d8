package main

import (
	"fmt"
	"regexp"
	"slices"
	"sync/atomic"

	"github.com/holly-syntax/holly/ast"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/golang/refactor"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// A rule is the arguments of a hunt, parsed in one language.
type rule struct {
	lang *parser.Language
	pattern
	inside, notInside []region
	err               error // nothing else is set

	apply       applier
	templateErr error
	matched     atomic.Bool // in some file, though the template does not parse
}

// A pattern is one of package rewrite, or for Go one of package refactor.
type pattern struct {
	variables []string
	mayMatch  func(src string) bool
	find      func(root red.Node, src string, where []constraint) ([]rewrite.Match, error)
	template  func(text string) (applier, error)
}

type applier func(path string, root red.Node, matches []rewrite.Match) (rewrite.Outcome, error)

func (h *hunt) compile(r *rule) (err error) {
	if r.pattern, err = h.parsePattern(r.lang, h.text); err != nil {
		return err
	}
	for _, c := range h.where {
		if !slices.Contains(r.variables, c.variable) {
			return fmt.Errorf("--where: the pattern has no variable $%s", c.variable)
		}
	}
	if r.inside, err = h.parseRegions(r.lang, h.inside); err != nil {
		return fmt.Errorf("--inside: %w", err)
	}
	if r.notInside, err = h.parseRegions(r.lang, h.notInside); err != nil {
		return fmt.Errorf("--not-inside: %w", err)
	}
	return nil
}

func (h *hunt) parsePattern(lang *parser.Language, text string) (pattern, error) {
	if lang == golang.Language {
		p, err := refactor.NewPattern(text, h.imports...)
		if err != nil {
			return pattern{}, err
		}
		return patternOf(p, func(text string) (applier, error) {
			t, err := p.Template(text)
			return t.Apply, err
		}), nil
	}
	p, err := rewrite.NewPattern(lang, text)
	if err != nil {
		return pattern{}, err
	}
	return patternOf(p, func(text string) (applier, error) {
		t, err := p.Template(text)
		return func(_ string, root red.Node, matches []rewrite.Match) (rewrite.Outcome, error) {
			return t.Apply(root, matches)
		}, err
	}), nil
}

func patternOf[P interface {
	Variables() []string
	MayMatch(string) bool
	Where(string, func(rewrite.Capture) bool) P
	Find(red.Node) ([]rewrite.Match, error)
}](p P, template func(string) (applier, error)) pattern {
	return pattern{p.Variables(), p.MayMatch, func(root red.Node, src string, where []constraint) ([]rewrite.Match, error) {
		p := p
		for _, c := range where {
			p = p.Where(c.variable, func(capture rewrite.Capture) bool { return c.re.MatchString(textOf(src, capture)) })
		}
		return p.Find(root)
	}, template}
}

// textOf is Capture.Text with no copy, which nested captures would make quadratic.
func textOf(src string, c rewrite.Capture) string { return src[c.Span().Start:c.Span().End] }

func (r *rule) matches(root red.Node, src string, where []constraint) ([]rewrite.Match, error) {
	matches, err := r.find(root, src, where)
	for i, region := range slices.Concat(r.inside, r.notInside) {
		if err != nil || len(matches) == 0 {
			break
		}
		var spans []syntax.Span
		spans, err = region(root)
		inside := insideOf(spans)
		matches = slices.DeleteFunc(matches, func(m rewrite.Match) bool { return inside(m.Span()) != (i < len(r.inside)) })
	}
	return matches, err
}

// A region returns parts of a tree in source order, each before those in it.
type region func(root red.Node) ([]syntax.Span, error)

func (h *hunt) parseRegions(lang *parser.Language, texts []string) (regions []region, _ error) {
	for _, text := range texts {
		if kind := lang.Description().Lookup(text); kind != syntax.None {
			regions = append(regions, func(root red.Node) (spans []syntax.Span, _ error) {
				for m := range ast.Kind(kind).All(root) {
					spans = append(spans, m.Span())
				}
				return spans, nil
			})
			continue
		}
		if oneWord.MatchString(text) {
			return nil, fmt.Errorf("%s has no kind of node called %s; \"holly parse\" shows the kinds", lang.Name(), text)
		}
		p, err := h.parsePattern(lang, text)
		if err != nil {
			return nil, err
		}
		regions = append(regions, func(root red.Node) (spans []syntax.Span, _ error) {
			matches, err := p.find(root, "", nil)
			for _, m := range matches {
				spans = append(spans, m.Span())
			}
			return spans, err
		})
	}
	return regions, nil
}

// oneWord matches what can only be meant as a kind: nothing lies inside a name.
var oneWord = regexp.MustCompile(`^[A-Za-z]\w*$`)

// insideOf returns a function that reports, for spans in source order, whether
// each lies in one of the outer spans and is not all of it.
func insideOf(outer []syntax.Span) func(syntax.Span) bool {
	var furthest syntax.Span // the first of those so far to end last
	return func(span syntax.Span) bool {
		for ; len(outer) > 0 && outer[0].Start <= span.Start; outer = outer[1:] {
			if outer[0].End > furthest.End {
				furthest = outer[0]
			}
		}
		return furthest.Contains(span) && furthest != span
	}
}
