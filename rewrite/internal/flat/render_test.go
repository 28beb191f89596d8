package flat_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/flat"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
	"github.com/holly-syntax/holly/syntax"
)

// A rendering carries out decisions by plain substitution, so that the tests show
// them as code. It lays nothing out.
type rendering struct {
	src       string
	template  *pattern.Reading
	found     []pattern.Found
	decisions []flat.Decision
}

type text struct {
	lang *parser.Language
	text string
}

var parsed = map[text][]*pattern.Reading{}

func parse(t testing.TB, lang *parser.Language, code string) []*pattern.Reading {
	t.Helper()
	key := text{lang, code}
	if parsed[key] == nil {
		readings, err := pattern.Parse(lang, code)
		require.NoError(t, err)
		parsed[key] = readings
	}
	return parsed[key]
}

func decide(t testing.TB, lang *parser.Language, from, to, src string) *rendering {
	t.Helper()
	readings := parse(t, lang, from)
	r := &rendering{src: src}
	if to != "" {
		r.template = parse(t, lang, to)[0]
	}
	root, err := lang.Parse(src)
	require.NoError(t, err)
	require.Empty(t, root.Diagnostics())
	finder := pattern.Finder{Rules: pattern.RulesOf(lang), Readings: readings}
	r.found, err = finder.Find(root)
	require.NoError(t, err)
	r.decisions = flat.Decide(r.template, r.found)
	return r
}

func (r *rendering) String() string { return r.text(syntax.Span{End: len(r.src)}, 0) }

// skips returns the reasons for which matches are skipped.
func (r *rendering) skips() (reasons []string) {
	for _, d := range r.decisions {
		if d.Skip != "" {
			reasons = append(reasons, d.Skip)
		}
	}
	return reasons
}

// text returns a span of the source with the matches from an index on rewritten.
func (r *rendering) text(span syntax.Span, from int) string {
	var out strings.Builder
	at := span.Start
	for i := from; i < len(r.found); i++ {
		match, d := pattern.Span(r.found[i].Nodes), r.decisions[i]
		if match.Start >= span.End {
			break
		}
		if d.Skip != "" || match.Start < at || match.End > span.End {
			continue
		}
		out.WriteString(r.src[at:match.Start] + parenthesize(r.fill(i), d.Whole))
		at = max(match.End, d.Semicolon.Span().End)
	}
	return out.String() + r.src[at:span.End]
}

func (r *rendering) fill(match int) string {
	if r.template == nil {
		return ""
	}
	found, out, at := r.found[match], "", 0
	for i, leaf := range r.template.Leaves {
		if leaf.Hole == nil {
			continue
		}
		out, at = out+r.template.Source[at:leaf.Span.Start], leaf.Span.End
		if nodes := captureOf(found, leaf.Hole.Name); nodes != nil {
			out += parenthesize(r.text(pattern.Span(nodes), match+1), slices.Contains(r.decisions[match].Parens, i))
		} else if strings.HasPrefix(r.template.Source[at:], ", ") {
			at += len(", ")
		} else {
			out = strings.TrimSuffix(out, ", ")
		}
	}
	return out + r.template.Source[at:]
}

func captureOf(found pattern.Found, name string) []red.Node {
	i := slices.IndexFunc(found.Reading.Leaves, func(t *pattern.Term) bool {
		return t.Hole != nil && t.Hole.Name == name
	})
	if nodes := found.Leaves()[i]; len(nodes) > 0 {
		return nodes
	}
	return nil
}

func parenthesize(text string, needed bool) string {
	if needed {
		return "(" + text + ")"
	}
	return text
}
