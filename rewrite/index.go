package rewrite

import (
	"iter"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
	"github.com/holly-syntax/holly/syntax"
)

// An Index serves a tool that walks a tree once for many patterns. It rules out nearly all of them at each
// node, by its kind and a few of its words, in a time that hardly grows with their number. Once it is
// filled, it is safe for concurrent use.
type Index struct{ index *pattern.Index }

// NewIndex returns an empty index for the patterns of a language.
func NewIndex(lang *parser.Language) Index { return Index{pattern.NewIndex(pattern.RulesOf(lang))} }

// Add files a pattern under a number of the caller's choice.
func (x Index) Add(number int, p *Pattern) {
	for _, r := range p.finder.Readings {
		x.index.Add(number, r)
	}
}

// AddKind makes every node of a kind a candidate for a number.
func (x Index) AddKind(number int, kind syntax.Kind) { x.index.AddKind(number, kind) }

// Candidates moves a cursor to each node at which a [Matcher] may find a match, and yields the numbers of those
// patterns, in order. If enters is not nil, it is asked at each branch whether to look at and below it.
func (x Index) Candidates(c *red.Cursor, enters func() bool) iter.Seq[[]int] {
	const small = 512 // a subtree of so many bytes is first looked over without the cursor, which is faster
	return func(yield func([]int) bool) {
		var numbers []int
		for c.Next() {
			n := c.Green()
			if enters != nil && !n.IsToken() && !enters() || n.Width() <= small && x.index.IsEmptyIn(n) {
				c.SkipChildren()
				continue
			}
			numbers = x.index.At(numbers[:0], n)
			if len(numbers) > 0 && !yield(numbers) {
				return
			}
		}
	}
}
