package rewrite

import (
	"fmt"
	"strings"

	"github.com/holly-syntax/holly/internal/textdiff"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
	"github.com/holly-syntax/holly/rewrite/internal/template"
	"github.com/holly-syntax/holly/syntax"
)

// A Template is what the matches of a pattern become. It is written as a pattern is, and
// is safe for concurrent use.
//
// What a variable captured keeps its comments and layout, and so do the parts of the
// match that the template leaves as they were. Code is indented anew, but no token
// changes. Parentheses are added just where the result would otherwise parse differently.
type Template struct {
	pattern *Pattern
	filler  *template.Template
}

// Template parses a template for the matches of p, and of any pattern that Where makes
// of it.
//
// An empty one removes them, unless that would lose a comment. If the pattern can be
// read as a statement, it removes only whole statements, declarations, members and
// fields, and skips a match that is a condition, an operand or an argument.
func (p *Pattern) Template(text string) (*Template, error) {
	var readings []*pattern.Reading
	if strings.TrimSpace(text) != "" {
		var err error
		if readings, err = pattern.Parse(p.lang, text); err != nil {
			return nil, fmt.Errorf("the template is not %s: %w", p.lang.Name(), err)
		}
	}
	filler, err := template.New(p.lang, p.finder.Readings, readings)
	if err != nil {
		return nil, fmt.Errorf("in the template, %w", err)
	}
	if readings == nil {
		return &Template{p, filler}, nil
	}
	if h := pattern.StrayOperator(p.finder.Readings, readings[0]); h != nil {
		return nil, fmt.Errorf("the template is not %s: %v stands where only an operator can", p.lang.Name(), h)
	}
	return &Template{p, filler}, nil
}

// Unsafe returns the template that also makes the matches which change the meaning of a
// name or an effect. If it is empty, it also removes what is no whole statement. Syntax,
// shape and comments are checked as ever.
func (t *Template) Unsafe() *Template {
	filler := *t.filler
	filler.Unsafe = true
	return &Template{t.pattern, &filler}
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

// Apply rewrites matches in the root of a whole text. They are those that Find returned
// for it, or some of them in the same order. It is short for a Batch with one call
// of Rewrite.
//
// A match that would add a syntax error, parse differently than the template says,
// lose or copy a comment, or change what a name means or how often or in what order
// calls are made is skipped, and the others are still rewritten. The errors are ErrBroken, and
// ErrInvalid for a tree of another language.
func (t *Template) Apply(root red.Node, matches []Match) (Outcome, error) {
	if !t.pattern.suits(root) {
		return Outcome{Old: root, Root: root}, errWrongTree(t.pattern.lang)
	}
	b := NewBatch(t.pattern.lang, root)
	b.Rewrite(t, matches...)
	return b.Apply()
}
