package parser

import (
	"iter"
	"slices"

	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// A closerRole says how a closing bracket relates to the innermost open block.
type closerRole uint8

const (
	matching     closerRole = iota // it closes that block
	ofOuterBlock                   // it closes a block further out, so this one is unclosed
	stray                          // it closes nothing
	mistyped                       // it is meant to close that block, but is of the wrong kind
)

// How far a mistake is looked into, so that an edit near one stays local.
const (
	farTokens  = 4096 // ahead, for the next closing brackets
	nearTokens = 64   // the same, where the bracket starts a line, which already suggests a role
	farItems   = 2048 // within an unclosed block, for the cause
)

// A guess is a role for a bracket, and the open block that would then close next.
type guess struct {
	role closerRole
	next int
}

// classifyCloser returns the role of a closing bracket that does not match the
// innermost open block. Each role leaves other blocks open, and so predicts the
// closing brackets ahead. The one that is right for longest wins.
func (p *Parser) classifyCloser() closerRole {
	p.recoveries++
	open := p.recoverySet.recovery().Closers[:]
	if open[0] == syntax.None {
		return stray
	}
	guesses := append(make([]guess, 0, 3), guess{stray, 0}, guess{mistyped, 1}) // the likeliest first
	first := farTokens
	if text := p.lang.config.Description.Info(open[0]).Text; text == ")" || text == "]" {
		slices.Reverse(guesses) // such a block is short, so its own bracket would soon be in sight
	}
	if outer := slices.Index(open, p.kind); outer > 0 {
		rank := 1
		if p.Token().StartsLine() {
			rank, first = 0, nearTokens
		} else if outer == 1 {
			rank = 0
		}
		guesses = slices.Insert(guesses, rank, guess{ofOuterBlock, outer + 1})
	}
	for closer := range p.closersAhead(first) {
		right := guesses[:0]
		for _, r := range guesses {
			if r.next < len(open) && open[r.next] == closer {
				right = append(right, guess{r.role, r.next + 1})
			}
		}
		if len(right) <= 1 {
			break // with none right, the likeliest is still in its place
		}
		guesses = right
	}
	return guesses[0].role
}

// closersAhead yields the closing brackets ahead whose blocks are already open,
// and None for the end of the text. The first must lie within the given number of tokens.
// It gives up at a mistake in a later block, so that the text after many
// mistakes is not read once for each.
func (p *Parser) closersAhead(within int) iter.Seq[syntax.Kind] {
	return func(yield func(syntax.Kind) bool) {
		var inner []syntax.Kind
		seen := 0
		for token := range p.Ahead() {
			switch info := p.lang.config.Description.Info(token.Kind); {
			case info.Role.Has(syntax.Open):
				inner = append(inner, info.Pair)
			case !info.Role.Has(syntax.Close) && token.Kind != syntax.EOF:
			case len(inner) > 0 && inner[len(inner)-1] == token.Kind:
				inner = inner[:len(inner)-1]
			case len(inner) > 0:
				return
			case token.Kind == syntax.EOF:
				yield(syntax.None)
				return
			case !yield(token.Kind):
				return
			default:
				within = farTokens
			}
			seen++
			if seen >= within {
				return
			}
		}
	}
}

// unclosedOpener returns the opening bracket to blame for an unclosed block of
// the given kind, counted from the block's start.
//
// Where blocks of one kind nest, each takes the closing bracket of the one
// around it, and it is the outermost that is left without. Indentation shows
// the cause: the innermost block whose closing bracket is out of line.
func unclosedOpener(opener, items *stored.Node, kind syntax.Kind) syntax.Span {
	offset, budget := 0, farItems
	for {
		inner := closedOutOfLine(items, kind, &budget)
		if inner.Node == nil {
			leading, trailing := opener.Edges()
			return syntax.Span{Start: offset + leading, End: offset + opener.Width() - trailing}
		}
		offset += opener.Width() + inner.Offset
		opener, items = inner.Node.Slot(0).Node, inner.Node.Slot(1).Node
	}
}

// closedOutOfLine returns the first block of the given kind among items whose
// closing bracket is indented less than their first line.
func closedOutOfLine(items *stored.Node, kind syntax.Kind, budget *int) stored.Child {
	body := -1
	for item := range items.Children {
		if body < 0 {
			first := item.Node
			if !first.IsToken() {
				first = first.Slot(0).Node
			}
			body = indentOf(first)
		}
		*budget--
		if *budget < 0 || body == 0 {
			break
		}
		if item.Node.Kind() == kind {
			if indent := indentOf(item.Node.Slot(2).Node); 0 <= indent && indent < body {
				return item
			}
		}
	}
	return stored.Child{}
}

// indentOf is Token.Indent for a token that is not the first of the text.
func indentOf(token *stored.Node) int { return Token{node: token, offset: 1}.Indent() }
