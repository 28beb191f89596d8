package rewrite

import (
	"fmt"
	"strings"

	"github.com/holly-syntax/holly/internal/textdiff"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
	"github.com/holly-syntax/holly/rewrite/internal/template"
	"github.com/holly-syntax/holly/syntax"
)

// A Template is what the matches of a pattern become. It is written as a pattern
// is, and is safe for concurrent use.
//
// What a variable captured keeps its comments and layout, and so do the parts of
// the match that the template leaves as they were. Code is indented anew, but no
// token changes. Parentheses are added just where the result would otherwise
// parse differently.
type Template struct {
	lang    *parser.Language
	filler  *template.Template // nil if it removes
	reading *pattern.Reading   // the first, or nil if it removes
}

// Template parses a template for the matches of p, and of any pattern that Where
// makes of it. An empty one removes them, as Batch.Remove does, unless that
// would lose a comment.
func (p *Pattern) Template(text string) (*Template, error) {
	t := &Template{lang: p.lang}
	if strings.TrimSpace(text) == "" {
		return t, nil
	}
	readings, err := pattern.Parse(p.lang, text)
	if err != nil {
		return nil, fmt.Errorf("the template is not %s: %w", p.lang.Name(), err)
	}
	t.reading = readings[0]
	if t.filler, err = template.New(p.lang, p.finder.Readings, readings); err != nil {
		return nil, fmt.Errorf("in the template, %w", err)
	}
	return t, nil
}

// An Outcome is what a template makes of a tree. A match is neither rewritten nor
// skipped if the rewriting of a match around it left nothing of it.
type Outcome struct {
	Old, Root red.Node // Root is equal to a fresh parse of the new text
	Rewritten []Match
	Skipped   []*Error // in source order
}

// Edits returns the smallest edits that make the new text of the old.
func (o Outcome) Edits() []syntax.Edit { return textdiff.Edits(0, o.Old.FullText(), o.Root.FullText()) }

// Apply rewrites matches in the root of a whole text. They are those that Find
// returned for it, or some of them in the same order; it panics on those of
// another pattern.
//
// The result is parsed and checked. A match that would add a syntax error, parse
// differently than the template says, or lose or copy a comment is skipped, and
// the others are still rewritten. The only error is ErrBroken.
func (t *Template) Apply(root red.Node, matches []Match) (Outcome, error) {
	if !root.HasErrors() && pattern.RulesOf(t.lang).IsFlat() {
		return t.applyFlat(root, matches)
	}
	return t.apply(root, matches)
}

func (t *Template) apply(root red.Node, matches []Match) (Outcome, error) {
	r := Outcome{Old: root, Root: root}
	switch {
	case root.HasErrors():
		return r, ErrBroken
	case len(matches) == 0:
		return r, nil
	case t.filler == nil:
		return removeMatches(t.lang, root, matches), nil
	}
	found := make([]pattern.Found, len(matches))
	for i, m := range matches {
		found[i] = m.found()
	}
	var outcomes []template.Outcome
	r.Root, outcomes = t.filler.Apply(root, found)
	r.Rewritten = make([]Match, 0, len(matches))
	for i, o := range outcomes {
		if reason := skipReasons[o.Verdict]; reason != nil {
			r.Skipped = append(r.Skipped, matches[i].Refusal(reason, o.Detail))
		} else if o.Verdict == template.Rewritten {
			r.Rewritten = append(r.Rewritten, matches[i])
		}
	}
	return r, nil
}

var skipReasons = map[template.Verdict]error{
	template.Syntax: ErrSyntax, template.Shape: ErrShape, template.Comment: ErrComment, template.Unfit: ErrInvalid,
}
