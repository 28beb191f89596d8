package template

import (
	"strings"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/internal/stack"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
	"github.com/holly-syntax/holly/syntax"
)

// A flattener finds the pieces and groups of trees. It keeps its stacks from one
// to the next.
type flattener struct {
	rules  pattern.Rules
	cursor red.Cursor
	open   stack.Stack[branch]
}

// A branch is a node that the walk is in.
type branch struct {
	kind         syntax.Kind
	first, parts int32
}

// flatten calls piece for each in order, which returns a number to know it by.
// After the last of a group, it calls group with the numbers of its ends.
func (f *flattener) flatten(root red.Node, text string, piece func(syntax.Span, class) int32, group func(first, last int32)) {
	var (
		desc, c, open = root.Description(), &f.cursor, &f.open
		lastCode      int32
	)
	addPart := func(first int32) {
		top := open.Top()
		if top.parts++; top.parts == 1 {
			top.first = first
		}
	}
	closeTo := func(depth int) {
		for open.Len() > depth+1 {
			b := open.Pop()
			if b.parts > 0 {
				addPart(b.first)
			}
			if b.parts > 1 && open.Len() > 1 && !desc.Info(b.kind).Role.Has(syntax.List) {
				group(b.first, lastCode)
			}
		}
	}
	addComments := func(token *green.Node, offset int, span syntax.Span) {
		if strings.TrimSpace(text[span.Start:span.End]) == "" {
			return
		}
		for t := range token.TriviaIn(span.Shift(-offset)) {
			span := syntax.Span{End: len(strings.TrimRight(t.Text, "\r\n"))}.Shift(offset + t.Offset)
			if role := desc.Info(t.Kind).Role; role.Has(syntax.LineComment) {
				piece(span, lineComment)
			} else if role.Has(syntax.Comment) {
				piece(span, blockComment)
			}
		}
	}
	open.Push(branch{}) // the root has a parent too
	for c.Reset(root); c.Next(); {
		if closeTo(c.Depth()); !c.Green().IsToken() {
			open.Push(branch{kind: c.Kind()})
			continue
		}
		span, full := c.Span(), c.FullSpan()
		addComments(c.Green(), full.Start, syntax.Span{Start: full.Start, End: span.Start})
		switch {
		case f.rules.IsBlank(c.Green()):
		case f.rules.Separates(open.Top().kind, c.Kind()):
			piece(span, separator)
		default:
			lastCode = piece(span, code)
			addPart(lastCode)
		}
		addComments(c.Green(), full.Start, syntax.Span{Start: span.End, End: full.End})
	}
	closeTo(0)
	open.Pop()
}
