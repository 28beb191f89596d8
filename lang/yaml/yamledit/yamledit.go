// Package yamledit is YAML's format for package config, which gets, sets and removes values by pointer.
//
// A new value takes the indentation, dashes, quotes and flow or block style of its neighbours. A
// string gets quotes wherever a reader of YAML 1.1 or 1.2 would take it for something else.
package yamledit

import (
	"strings"

	"github.com/holly-syntax/holly/config"
	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/lang/yaml"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
)

// Format is for trees of yaml.Language.
var Format = &config.Format{
	Language:  yaml.Language,
	Read:      read,
	NewWriter: newWriter,
	Text:      text,
	Adapt:     adapt,
	Respell:   respell,
	Ending:    ending,
	FillsNull: true,
}

func read(root red.Node) ([]*data.Value, error) {
	values, err := yaml.Decode(root)
	if err == nil && values == nil {
		values = []*data.Value{{Kind: data.Absent}}
	}
	return values, err
}

// text leaves out an anchor that has no tag, and moves a mapping or a sequence to the left margin.
func text(v *data.Value) string {
	n := v.Node
	if n.Kind() == yaml.KindAnnotated && !(yaml.Annotated{Node: n}).Tag().Exists() {
		n = yaml.Bare(n)
	}
	if !isBlock(n) {
		return n.Text()
	}
	var out strings.Builder
	margin := yaml.Column(n)
	for line := range strings.Lines(n.Text()) {
		out.WriteString(line[min(len(line)-len(strings.TrimLeft(line, " ")), margin):])
	}
	return out.String()
}

// respell is for a string such as no, which is one only to a reader of YAML 1.2.
func respell(v *data.Value) bool {
	return v.Kind == data.String && v.Node.Kind() == yaml.KindPlain && isOtherType(v.Text)
}

// ending returns a line break for a text that an edit has made to end in a block scalar. Without
// one, readers disagree about its value.
func ending(old, now red.Node) string {
	last := now.LastToken().PrevToken()
	if last.Kind() != yaml.KindBlockText || last.Span().End < now.FullSpan().End ||
		strings.Contains(last.PrevToken().Text(), "-") {
		return ""
	}
	if before := old.LastToken().PrevToken(); before.Span().End == old.FullSpan().End && before.Text() == last.Text() {
		return ""
	}
	return rewrite.LineEnd(last)
}

func isBlock(n red.Node) bool { return n.Kind() == yaml.KindMapping || n.Kind() == yaml.KindSequence }

func isFlow(n red.Node) bool {
	return n.Kind() == yaml.KindFlowMapping || n.Kind() == yaml.KindFlowSequence
}
