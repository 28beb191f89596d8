package parser

import (
	"slices"

	"github.com/holly-syntax/holly/internal/reuse"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// A reparse from the root runs every rule around an edit again, such as the header of each
// enclosing function and the conditions of an else-if chain. Most edits need only the innermost
// list that holds them. That is parsed alone, and put in place of the old one, if
//
//   - it is not a list of the root, which would spare no rule;
//   - the text has no mistake before or after, so that recovery plays no part;
//   - nothing before the list looked past its first token, and the edit leaves that token alone;
//   - the list ends where it did, in the same state, and looks no further than the next token;
//   - the nodes around it still pass their checks, and no rule has looked into them.
//
// The rules around the list then see all that they saw before, and would build the same nodes.

// An ancestor is a node of the old tree that holds the edits.
type ancestor struct {
	node   *stored.Node
	offset int
	before *stored.Node // the last node with tokens before it, if any
	index  int          // of its part that holds the edits
}

// reparseLocally returns the new tree, or nil if it takes a reparse from the root.
func (p *Parser) reparseLocally(l *Language, source reuse.Source) *stored.Node {
	old, edited := source.Changed()
	if old == nil || old.HasErrors() || old.Kind() != l.config.Root || l.lexer().Spec().Columns {
		return nil
	}
	path := l.pathToList(p.path[:0], old, edited)
	defer func() { p.path = reusable(path) }()
	if len(path) <= 2 { // there is none, or it is the root's
		return nil
	}
	p.begin(l, "", source)
	ok := p.reparseList(&path[len(path)-1], source.Len()-old.Width()) && p.rebuild(path)
	if root := p.finish(); ok {
		return root
	}
	return nil
}

// reusable empties a path, and drops it if it is too long to clear after every edit.
func reusable(path []ancestor) []ancestor {
	const keep = 64
	if cap(path) > keep {
		return nil
	}
	clear(path[:cap(path)])
	return path[:0]
}

// pathToList appends the nodes from the root down to the innermost list that can be parsed alone.
func (g *grammar) pathToList(path []ancestor, root *stored.Node, edited syntax.Span) []ancestor {
	var (
		at      = ancestor{node: root}
		length  int  // of the path up to the best list so far
		isChunk bool // at is a part of a list that holds chunks
		ahead   int  // how far the steps before at have looked into it
	)
	for !at.node.IsToken() && !g.isSeenByRules(at.node) && len(path) < longChain {
		c := at.node.Context()
		if c.Unit != 0 && !isChunk {
			if !c.Isolated || ahead > 0 {
				break
			}
			if g.canStartAt(&at, &c, edited.Start) {
				length = len(path) + 1
			}
		}
		part, ok := g.enter(&at, &c, edited, &ahead)
		path = append(path, at)
		if !ok {
			break
		}
		at, isChunk = part, c.Height > 0
	}
	return path[:length]
}

// enter returns the part of a node that holds the edits and some text before them. It reports
// false if there is none, or the lexer looked at them for an earlier part. It keeps ahead current.
func (g *grammar) enter(at *ancestor, c *stored.Context, edited syntax.Span, ahead *int) (part ancestor, ok bool) {
	part = ancestor{offset: at.offset, before: at.before}
	for n := range at.node.Parts(0) {
		end := part.offset + n.Width()
		switch {
		case !n.HasTokens():
		case end > edited.Start:
			part.node = n
			return part, end >= edited.End
		case end+n.Lookahead() > edited.Start:
			return part, false
		default:
			part.offset, part.before = end, n
			*ahead = max(*ahead-g.distanceOver(n), 0)
		}
		// A step with no token, such as an implied terminator, may have looked ahead too.
		if c.Height == 0 {
			*ahead = max(*ahead, c.Tokens)
		} else if c.Tokens > 0 {
			*ahead = max(*ahead, n.Context().Tokens)
		}
		at.index++
	}
	return part, false
}

// distanceOver returns the least by which the parser's position grows over a node.
func (g *grammar) distanceOver(n *stored.Node) int {
	if g.config.Rereads {
		return n.Width()
	}
	return 1
}

// canStartAt reports whether the context of a list says all that its loop starts with, and
// its first token lies clear before the edits.
func (g *grammar) canStartAt(list *ancestor, c *stored.Context, edited int) bool {
	if b := g.numbered(c.Unit); b == nil || b.loop == nil || c.Recovery != nil ||
		c.Layout%bracketsCode == unusualCode {
		return false
	}
	first := list.node
	for first != nil && !first.IsToken() {
		_, first = first.NextWithTokens(0)
	}
	return first.Width() > 0 && reachAt(list.offset, first) <= edited
}

// reparseList parses a list whose text has grown by so many bytes, and reports whether
// it leaves the parser as the old one did.
func (p *Parser) reparseList(list *ancestor, growth int) bool {
	old, recoveries := list.node.Context(), p.recoveries
	p.offset, p.lineOffset, p.tokens[0] = list.offset, -1, list.before
	p.passState = passState{maxNotes: 0}
	p.flags, p.open = old.Flags, int32(old.Layout/bracketsCode)
	p.setMargin(indentationOfCode(old.Layout % bracketsCode))
	p.setState(old.Enter)
	p.reader.seek(p.offset, p.lexState())
	p.refresh()
	p.lang.numbered(old.Unit).loop(p, list.node.Kind())

	n := p.stack[0]
	return !p.halted && p.recoveries == recoveries && !n.HasErrors() && p.pastToken() == 0 &&
		n.Width() == list.node.Width()+growth && n.State() == list.node.State() && n.Context().Leave == old.Leave &&
		p.deepest <= min(old.Depth, stored.ExactDepth) && endsInLexeme(n) == endsInLexeme(list.node)
}

// rebuild puts copies of the ancestors around the new list, and reports whether they pass their checks.
func (p *Parser) rebuild(path []ancestor) bool {
	old := path[len(path)-1].node
	for _, at := range slices.Backward(path[:len(path)-1]) {
		n := p.stack[0]
		if !p.lang.mayReplace(old, n) {
			return false
		}
		p.stack = slices.AppendSeq(p.stack[:0], at.node.Parts(0))
		p.stack[at.index] = n
		p.reader.work.Reused += len(p.stack) - 1
		p.replace(0, p.nodes.Branch(at.node.Identity(), p.stack, at.node.Width()-old.Width()+n.Width()))
		old = at.node
	}
	return p.lang.mayReplace(old, p.stack[0])
}
