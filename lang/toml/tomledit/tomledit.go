// Package tomledit is the [config.Format] of TOML, with which package config reads and changes
// a file by pointer.
//
// A table may be written under a header, as dotted keys or inline, and a new value takes the
// form of its neighbours. All that is new is valid TOML 1.0. The manual is docs/toml.md.
package tomledit

import (
	"strings"

	"github.com/holly-syntax/holly/config"
	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/lang/toml"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// Format is TOML. Null and a number past 64 bits are refused with config.ErrNoForm.
var Format = &config.Format{
	Language: toml.Language,
	Read: func(root red.Node) ([]*data.Value, error) {
		v, err := toml.Decode(root)
		return []*data.Value{v}, err
	},
	NewWriter: newWriter,
	Text:      text,
	Whole: func(old, now *data.Value) bool {
		return isArrayOfTables(old) && !holdsOnlyTables(now)
	},
	MovesApart: isArrayOfTables,
	Time:       timeOf,
	NoNull:     true,
	NoAnchors:  true,
}

// text gives a table the lines that define it, wherever they stand.
func text(v *data.Value) string {
	switch {
	case isInline(v):
		return v.Node.Text()
	case v.Node.Kind() == toml.KindDocument:
		return strings.Trim(strings.TrimPrefix(v.Node.FullText(), syntax.ByteOrderMark), "\r\n")
	}
	all := statementsOf(v)
	lineEnd := rewrite.LineEnd(v.Node)
	var out strings.Builder
	for i, n := range append(all.pairs, all.sections...) {
		if i > 0 {
			out.WriteString(lineEnd)
		}
		if i > 0 && n.Kind() != toml.KindPair {
			out.WriteString(lineEnd)
		}
		out.WriteString(strings.TrimRight(n.Slice(syntax.Span{Start: n.Span().Start, End: n.FullSpan().End}), " \t"))
	}
	return out.String()
}

func timeOf(old *data.Value, text string) *data.Value {
	root, err := toml.Language.Parse("t=" + text)
	if err != nil {
		return nil
	}
	v, err := toml.Decode(root)
	if err != nil {
		return nil
	}
	if t := v.Own("t").Value; t.Kind == data.Time && t.Node.Text() == text && partsOf(t) == partsOf(old) {
		return &data.Value{Kind: data.Time, Text: t.Text}
	}
	return nil
}

// partsOf reports whether a time has a date, and whether it has a time of day.
func partsOf(t *data.Value) [2]bool {
	return [2]bool{strings.Index(t.Text, "-") == len("2006"), strings.Contains(t.Text, ":")}
}
