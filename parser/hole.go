package parser

import (
	"slices"

	"github.com/holly-syntax/holly/internal/listhole"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// ParseHoles is ParseFragment for a pattern. Its holes get the kind syntax.Hole.
func (in internals) ParseHoles(f Fragment, src string, holes []listhole.Token) (red.Node, error) {
	return in.lang.parse(src, syntax.Fragment, func(p *Parser) {
		p.reader.holes = holes
		p.standAfter(nil)
		p.refresh()
		f.Parse(p)
	})
}

// holeAt returns the hole that a token at an offset is, or nil.
func (r *reader) holeAt(offset int, token *stored.Node) *listhole.Token {
	leading, _ := token.Edges()
	i := slices.IndexFunc(r.holes, func(h listhole.Token) bool { return h.Offset == offset+leading })
	if i < 0 || token.Lexeme() == "" {
		return nil
	}
	return &r.holes[i]
}

// markHoles relabels those among some tokens, the first of which starts at offset.
func (r *reader) markHoles(tokens []*stored.Node, offset int) {
	for i, token := range tokens {
		if r.holeAt(offset, token) != nil {
			tokens[i] = r.relabel(token, syntax.Hole)
		}
		offset += token.Width()
	}
}

// passesHole reports whether a list leaves the current hole to another.
func (p *Parser) passesHole(b *binding) bool {
	return b.open && !p.reader.holeAt(p.offset, p.token()).Eager
}

// Hole fills a slot with the current token if it is a pattern's variable that stands
// for elements, such as $$$ARGS, and reports whether it did. A List calls it by itself.
// A Steps should call it where no element starts.
func (p *Parser) Hole() bool {
	if p.kind != syntax.Hole {
		return false
	}
	p.Bump()
	return true
}
