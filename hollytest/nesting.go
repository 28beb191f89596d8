package hollytest

import (
	"runtime"
	"strings"
	"testing"

	"github.com/holly-syntax/holly/internal/private"
	"github.com/holly-syntax/holly/internal/reuse"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// maxOpener bounds the text that Nesting repeats, and so its time.
const maxOpener = 64

// Nesting finds the kinds of node that the samples nest in themselves, as in
// "[[1]]". For each, it repeats the opening text until that is deeper than
// syntax.MaxDepth. It checks that the tree prints back the text, and that the
// tree is no deeper than the limit. A rule that recurses outside Parser.Enter
// fails this, and would overflow the stack on a longer input. One that builds a
// chain in a loop, such as of "else if", may go deeper. The inner node of a
// sample must start within 64 bytes of the outer.
func Nesting(t testing.TB, lang *parser.Language, samples ...string) {
	t.Helper()
	seen := map[syntax.Kind]bool{}
	for _, src := range samples {
		root := parse(t, lang, src)
		if root.HasErrors() {
			continue
		}
		for inner := range root.Descendants() {
			outer := enclosing(inner)
			if seen[inner.Kind()] || !outer.Exists() {
				continue
			}
			start, end := outer.Span().Start, inner.Span().Start
			if start == end || end-start > maxOpener {
				continue
			}
			seen[inner.Kind()] = true
			deep := src[:start] + strings.Repeat(src[start:end], syntax.MaxDepth+10) + src[end:]
			got, innermost := parse(t, lang, deep), len(deep)-len(src[end:])
			if got.FullText() != deep || depthOf(got, inner.Kind()) > syntax.MaxDepth+2 && recurses(lang, deep, innermost) {
				t.Fatalf("%s: %s nests past the limit, or loses text\nsource: %s", lang.Name(), inner.KindName(), quote(deep))
			}
		}
	}
}

// enclosing returns the nearest ancestor of the same kind.
func enclosing(n red.Node) red.Node {
	for outer := range n.Ancestors() {
		if outer.Kind() == n.Kind() {
			return outer
		}
	}
	return red.Node{}
}

// depthOf returns how deep nodes of a kind nest, where each starts after the one
// around it. Those that start together are a flat chain.
func depthOf(root red.Node, kind syntax.Kind) (deepest int) {
	var open []syntax.Span
	for c := root.Cursor(); c.Next(); {
		if span := c.FullSpan(); c.Kind() == kind {
			for len(open) > 0 && open[len(open)-1].End <= span.Start {
				open = open[:len(open)-1]
			}
			if len(open) == 0 || open[len(open)-1].Start < span.Start {
				open = append(open, span)
			}
			deepest = max(deepest, len(open))
		}
	}
	return deepest
}

// recurses reports whether the rules are more than syntax.MaxDepth calls deep when
// they come to an offset of src.
func recurses(lang *parser.Language, src string, offset int) bool {
	probe := &probe{src: src, at: offset}
	private.Get(lang).EmptySession().Reparse(probe)
	return probe.deep
}

// A probe is a source with no old nodes. The parser asks it for each token in turn,
// and so from within the rule that wants it.
type probe struct {
	src        string
	at         int
	seen, deep bool
}

func (p *probe) Tokens(out []*stored.Node, offset int, _ syntax.LexState) ([]*stored.Node, int) {
	if !p.seen && offset >= p.at {
		p.seen, p.deep = true, runtime.Callers(syntax.MaxDepth, make([]uintptr, 1)) > 0
	}
	return out, 0
}

func (p *probe) Len() int                     { return len(p.src) }
func (p *probe) Text(span syntax.Span) string { return p.src[span.Start:span.End] }
func (p *probe) HasLongToken() bool           { return false }

func (p *probe) Changed() (*stored.Node, syntax.Span) { return nil, syntax.Span{} }

func (p *probe) Reuse(int, syntax.LexState, func(reuse.Old) reuse.Claim) (reuse.Old, int) {
	return reuse.Old{}, 0
}
