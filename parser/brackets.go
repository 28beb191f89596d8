package parser

import "github.com/holly-syntax/holly/syntax"

// Looking ahead over brackets could read the same tokens once for each level of
// nesting, or for each line. So the parser remembers what it saw, by offset:
// each answer is a function of the text from there on, and comes with the number
// of tokens that it depends on.
type brackets struct {
	groups   map[int]groupEnd              // by the offset of the opening bracket; only long ones
	counts   map[syntax.Kind]*bracketCount // the last for each opening bracket
	recounts int                           // how often Balance was asked at an offset that a count had skipped
}

// A groupEnd is the token that follows a group, so many tokens past its opener.
type groupEnd struct {
	kind   syntax.Kind
	tokens int
}

// After returns the kind of the token that follows the bracket which closes
// open, or EOF if none does. The token must be the current one or come from
// Ahead, with nothing consumed since. Any closing bracket closes a group.
func (p *Parser) After(open Token) syntax.Kind {
	if end, known := p.brackets.groups[open.offset]; known {
		p.lookedAtTokens(open.index - p.next + end.tokens)
		return end.kind
	}
	type opener struct{ index, offset int }
	stack := append(make([]opener, 0, 8), opener{open.index, open.offset})
	for i, offset := open.index+1, open.offset+open.node.Width(); ; i++ {
		token := p.peekAt(i)
		switch kind := token.Kind(); {
		case kind == syntax.EOF:
			for _, o := range stack {
				p.brackets.remember(o.offset, groupEnd{kind, i - o.index})
			}
			return kind
		case p.lang.openers.Has(kind):
			stack = append(stack, opener{i, offset})
		case p.lang.closers.Has(kind):
			next, o := p.peekAt(i+1), stack[len(stack)-1]
			end := groupEnd{next.Kind(), i + 1 - o.index}
			if p.lang.config.implies(kind, next) {
				end.kind = p.lang.config.Terminator
			}
			p.brackets.remember(o.offset, end)
			stack = stack[:len(stack)-1]
			if len(stack) == 0 {
				return end.kind
			}
		}
		offset += token.Width()
	}
}

func (b *brackets) remember(offset int, end groupEnd) {
	const near = 32
	if end.tokens <= near {
		return
	}
	if b.groups == nil {
		b.groups = map[int]groupEnd{}
	}
	b.groups[offset] = end
}
