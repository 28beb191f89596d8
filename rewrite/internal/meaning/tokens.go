package meaning

import (
	"iter"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/internal/stack"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/edit"
	"github.com/holly-syntax/holly/syntax"
)

// A placedToken is what a walk knows of a token without making a red node, which most never need.
type placedToken struct {
	green  *green.Node
	parent syntax.Kind
	offset int32
}

// mayDiffer reports whether a token may mean something else than one that it was made from.
func (t placedToken) mayDiffer(old placedToken) bool {
	text := t.green.Lexeme()
	return t.green.Kind() != old.green.Kind() || t.parent != old.parent ||
		text != old.green.Lexeme() || strings.ContainsAny(text, "\r\n")
}

// placedTokens yields the tokens with text in and beside some spans, which are in order. The cursor stands at each.
func placedTokens(root red.Node, spans []syntax.Span) iter.Seq2[placedToken, *red.Cursor] {
	return func(yield func(placedToken, *red.Cursor) bool) {
		kinds := []syntax.Kind{syntax.None} // by depth: that of the parent
		for cursor := root.Cursor(); len(spans) > 0 && cursor.Next(); {
			span := cursor.FullSpan()
			for len(spans) > 0 && spans[0].End < span.Start {
				spans = spans[1:]
			}
			kinds = append(kinds[:cursor.Depth()+1], cursor.Kind())
			if len(spans) == 0 || span.End < spans[0].Start {
				cursor.SkipChildren()
			} else if cursor.Green().IsToken() && cursor.Span().Len() > 0 &&
				!yield(placedToken{cursor.Green(), kinds[cursor.Depth()], int32(cursor.Span().Start)}, cursor) {
				return
			}
		}
	}
}

// checkTokens asks the language about each token of a capture that has another kind or another
// kind of parent than it had, as the "{" of a JSX container has once it starts an object.
func (c *checker) checkTokens() {
	if c.Rules.Changes == nil && c.Rules.Content == nil {
		return
	}
	type move struct {
		placedToken
		from int32
	}
	var moves []move
	for t := range placedTokens(c.NewRoot, c.Origins.Changed) {
		if from := c.Origins.Of(int(t.offset)).Offset; from >= 0 {
			moves = stack.Append(moves, move{t, int32(from)})
		}
	}
	if moves == nil {
		return
	}
	slices.SortFunc(moves, func(a, b move) int { return int(a.from - b.from) })
	olds := map[int32]red.Node{} // by the new offsets of the tokens that may differ
	sources := []syntax.Span{{Start: int(moves[0].from), End: int(moves[len(moves)-1].from)}}
	for t, cursor := range placedTokens(c.OldRoot, sources) {
		for ; len(moves) > 0 && moves[0].from <= t.offset; moves = moves[1:] {
			if moves[0].from == t.offset && moves[0].mayDiffer(t) {
				olds[moves[0].offset] = cursor.Node()
			}
		}
	}
	if len(olds) == 0 {
		return
	}
	for t, cursor := range placedTokens(c.NewRoot, c.Origins.Changed) {
		if old, ok := olds[t.offset]; ok {
			c.checkToken(old, cursor.Node())
		}
	}
}

func (c *checker) checkToken(old, now red.Node) {
	var how string
	if c.Rules.Changes != nil && (old.Kind() != now.Kind() || old.Parent().Kind() != now.Parent().Kind()) {
		how = c.Rules.Changes(old, now)
	}
	if c.Rules.Content != nil {
		was, had := c.Rules.Content(old)
		if is, has := c.Rules.Content(now); had && has && was != is {
			how = "the " + c.Description.Label(old.Kind()) + " would have another value"
		}
	}
	if how == "" {
		return
	}
	c.indexMatches()
	if m := c.at(old.Span().Start); m != nil && c.inCapture(m, old.Span().Start) {
		c.faults = append(c.faults, Fault{m.Edit, edit.Refusal{Reason: edit.ErrShape, Detail: how}, m.around != nil})
	}
}
