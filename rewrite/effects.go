package rewrite

import (
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/flatlist"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
	"github.com/holly-syntax/holly/rewrite/internal/template"
	"github.com/holly-syntax/holly/scope"
)

// Effects tells which captures of one tree have an effect, such as a call. A [Template] checks this
// itself; Effects is for a program that writes captured code as text. It is not safe for concurrent use.
type Effects struct {
	has   func(Capture) bool
	names template.NameIndex
}

// EffectsIn returns the Effects of a tree.
func EffectsIn(lang *parser.Language, root red.Node) *Effects {
	if pattern.RulesOf(lang).IsFlat() {
		reader := flatlist.NewTable(lang.Description().Grouping).NewReader()
		return &Effects{has: func(c Capture) bool { return reader.Effect(c).List.Exists() }}
	}
	file := scope.New(lang, root)
	return &Effects{
		has:   func(c Capture) bool { return file.Effect(c.Span()).Exists() },
		names: template.NameIndex{Scopes: file},
	}
}

// In reports whether a capture has an effect, which must be neither repeated nor dropped.
func (e *Effects) In(c Capture) bool { return len(c) > 0 && e.has(c) }

// OrderMatters reports whether two captures both have effects, or one changes a name that the other reads.
func (e *Effects) OrderMatters(a, b Capture) bool {
	_, _, matters := e.names.OrderMatters(a, b, func(c []red.Node) string {
		if e.has(c) {
			return "an effect"
		}
		return ""
	})
	return matters
}
