package parser

import (
	"slices"

	"github.com/holly-syntax/holly/internal/listhole"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// ParseHoles is ParseFragment for a pattern. Its holes get the kind syntax.Hole.
func (in internals) ParseHoles(f Fragment, src string, holes []listhole.Token) (red.Node, error) {
	return in.lang.parse(src, syntax.Fragment, func(p *Parser) {
		for i, offset := p.next, 0; p.peekAt(i).Kind() != syntax.EOF; i++ {
			token := p.tokens[i]
			leading, _ := token.Edges()
			at := slices.IndexFunc(holes, func(h listhole.Token) bool { return h.Offset == offset+leading })
			if at >= 0 {
				p.tokens[i] = p.reader.relabel(token, syntax.Hole)
				if holes[at].Eager {
					p.eager = append(p.eager, offset)
				}
			}
			offset += token.Width()
		}
		p.refresh()
		f.Parse(p)
		p.eager = nil
	})
}

// passesHole reports whether a list leaves the current hole to another.
func (p *Parser) passesHole(b *binding) bool { return b.open && !slices.Contains(p.eager, p.offset) }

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
