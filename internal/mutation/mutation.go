// Package mutation measures how a parser recovers, by changing one token of a
// valid file at random. It is for the tests of holly's languages.
package mutation

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

var (
	// Seed is the flag -seed.
	Seed = flag.Uint64("seed", 1, "the seed of the mutations")

	// LogMisses is the flag -misses.
	LogMisses = flag.Bool("misses", false, "log each mutation that misses a goal")
)

// Draw returns an edit that deletes, inserts or replaces one token. A new token is
// drawn in equal parts from the file, and from the keywords and operators. Spaces
// keep its neighbours from fusing. The file must have a token.
func Draw(r *rand.Rand, root red.Node) syntax.Edit {
	var spans []syntax.Span
	for c := root.Cursor(); c.Next(); {
		if c.Green().IsToken() && c.Span().Len() > 0 {
			spans = append(spans, c.Span())
		}
	}
	at, text := spans[r.IntN(len(spans))], ""
	if r.IntN(2) == 0 {
		text = root.Slice(spans[r.IntN(len(spans))])
	}
	for kinds := root.Description().Kinds; text == ""; {
		text = kinds[r.IntN(len(kinds))].Text
	}
	switch r.IntN(3) {
	case 0:
		text = ""
	case 1:
		at.End, text = at.Start, text+" "
	default:
		text += " "
	}
	if before := root.Slice(syntax.Span{Start: max(at.Start-1, 0), End: at.Start}); strings.TrimSpace(before) != "" {
		text = " " + text
	}
	return syntax.Edit{Span: at, Text: text}
}

// Apply returns src after e.
func Apply(src string, e syntax.Edit) string { return src[:e.Span.Start] + e.Text + src[e.Span.End:] }

// A part is a node, as far as two trees can agree on one.
type part struct {
	span syntax.Span
	kind syntax.Kind
}

// statements returns the kind and place of each statement that e is not in.
func statements(root red.Node, e syntax.Edit) map[part]bool {
	found := map[part]bool{}
	for c := root.Cursor(); c.Next(); {
		role, span := root.Description().Info(c.Kind()).Role, c.Span()
		if !role.Has(syntax.Statement) || role.Has(syntax.List) || span.Start <= e.Span.End && e.Span.Start <= span.End {
			continue
		}
		if span.Start > e.Span.Start {
			span = span.Shift(e.Growth())
		}
		found[part{span, c.Kind()}] = true
	}
	return found
}

// KeepsStatements reports whether those on other lines than e are still there.
func KeepsStatements(before, after red.Node, e syntax.Edit) bool {
	line := before.Line(before.Position(e.Span.Start, syntax.UTF8).Line)
	line.End = max(line.End, e.Span.End)
	kept := statements(after, syntax.Edit{Span: syntax.Span{Start: -1, End: -1}})
	for s := range statements(before, syntax.Edit{Span: line, Text: strings.Repeat(" ", line.Len()+e.Growth())}) {
		if !kept[s] {
			return false
		}
	}
	return true
}

// IsNear reports whether the first diagnostic is within a line of e.
func IsNear(after red.Node, e syntax.Edit) bool {
	line := func(offset int) int { return after.Position(offset, syntax.UTF8).Line }
	found, at := after.Diagnostics(), line(e.Span.Start)
	return len(found) > 0 && line(found[0].Span.Start) <= at+1 && line(found[0].Span.End) >= at-1
}

// Show returns the line before and after e, and the first diagnostics.
func Show(before, after red.Node, e syntax.Edit) string {
	line := func(root red.Node, offset int) string {
		n := root.Position(offset, syntax.UTF8).Line
		return fmt.Sprintf("%d: %.100s", n+1, root.Slice(root.Line(n)))
	}
	text := "- " + line(before, e.Span.Start) + "\n+ " + line(after, e.Span.Start)
	for i, d := range after.Diagnostics() {
		if i < 2 {
			text += "\n  " + line(after, d.Span.Start) + "  ← " + d.Message
		}
	}
	return text
}

// Percent returns n as a share of another count.
func Percent(n, of int) float64 { return 100 * float64(n) / float64(of) }
