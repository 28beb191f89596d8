package yamledit

import (
	"cmp"
	"strings"

	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/lang/yaml"
	"github.com/holly-syntax/holly/red"
)

// habits are how a part of a file is written. Each is unknown until an example is seen.
type habits struct {
	indent    int  // of a mapping under its key
	dashes    *int // the same for a sequence, which may be 0
	afterDash int  // the width of a dash and the space after it
	quote     byte

	inBraces, inBrackets *string // the space that pads a flow collection
}

func (h habits) or(other habits) habits {
	return habits{
		cmp.Or(h.indent, other.indent), cmp.Or(h.dashes, other.dashes), cmp.Or(h.afterDash, other.afterDash),
		cmp.Or(h.quote, other.quote), cmp.Or(h.inBraces, other.inBraces), cmp.Or(h.inBrackets, other.inBrackets),
	}
}

// orDefaults fills in what is unknown. Dashes are then indented as keys are.
func (h habits) orDefaults() habits {
	if h.indent == 0 && h.dashes != nil {
		h.indent = *h.dashes
	}
	return h.or(habits{2, new(cmp.Or(h.indent, 2)), 2, '"', new(""), new("")})
}

// habitsIn takes the first example of each among so many nodes of n.
func habitsIn(n red.Node, most int) (h habits) {
	for c := n.Cursor(); most > 0 && c.Next(); most-- {
		switch kind := c.Kind(); {
		case kind == yaml.KindMapping && h.indent == 0:
			if step := indentOf(c.Node()); step != nil {
				h.indent = *step
			}
		case kind == yaml.KindSequence && h.dashes == nil:
			h.dashes = indentOf(c.Node())
		case kind == yaml.KindItem && h.afterDash == 0:
			if value := (yaml.Item{Node: c.Node()}).Value(); value.Exists() && !value.StartsLine() {
				h.afterDash = value.Span().Start - c.Span().Start
			}
		case (kind == yaml.KindSingleQuoted || kind == yaml.KindDoubleQuoted) && h.quote == 0:
			if text := c.Green().Lexeme(); !strings.ContainsAny(text[1:len(text)-1], `\"'`) { // or it had no choice
				h.quote = text[0]
			}
		case kind == yaml.KindFlowPairs && h.inBraces == nil:
			h.inBraces = paddingOf(c.Node())
		case kind == yaml.KindFlowItems && h.inBrackets == nil:
			h.inBrackets = paddingOf(c.Node())
		}
	}
	return h
}

// indentOf returns how far a block collection stands from the key above it, or nil if it has none.
func indentOf(n red.Node) *int {
	holder := n.Parent()
	if holder.Kind() == yaml.KindAnnotated {
		holder = holder.Parent()
	}
	if holder.Kind() != yaml.KindPair || !n.StartsLine() {
		return nil
	}
	return new(yaml.Column(n) - yaml.Column(holder))
}

func paddingOf(list red.Node) *string {
	if list.Span().Len() == 0 || list.StartsLine() {
		return nil
	}
	return new(spaces(min(list.Span().Start-list.PrevSibling().Span().End, 1)))
}

// neighbours are the entries that a new value stands among, the nearest last.
type neighbours []*data.Entry

// near returns those up to an entry, and some after it that count for less.
func near(entries []*data.Entry, last int) neighbours {
	const most = 16
	var n neighbours
	n = append(n, entries[last+1:min(last+1+most, len(entries))]...)
	return append(n, entries[max(last+1-most, 0):last+1]...)
}

// like returns the nearest value of a kind. An empty list or map is no example.
func (n neighbours) like(kind data.Kind) red.Node {
	for i := len(n) - 1; i >= 0; i-- {
		if v := n[i].Value; v.Kind == kind && (!kind.HasEntries() || yaml.ListOf(v.Node).Span().Len() > 0) {
			return yaml.Bare(v.Node)
		}
	}
	return red.Node{}
}

// within returns the entries of the nearest list or map of a kind.
func (n neighbours) within(kind data.Kind) neighbours {
	for i := len(n) - 1; i >= 0; i-- {
		if v := n[i].Value; v.Kind == kind && len(v.Entries()) > 0 {
			return near(v.Entries(), len(v.Entries())-1)
		}
	}
	return nil
}

// withKey returns the member with a key, if there is one, and otherwise all.
func (n neighbours) withKey(key string) neighbours {
	for i, e := range n {
		if e.Key == key && e.Node.Kind() == yaml.KindPair {
			return n[i : i+1]
		}
	}
	return n
}

// valueQuote returns the quote that all strings have, or 0.
func (n neighbours) valueQuote() byte {
	return n.sharedQuote(func(e *data.Entry) (red.Node, bool) { return yaml.Bare(e.Value.Node), e.Value.Kind == data.String })
}

// keyQuote returns the quote that all keys have, or 0.
func (n neighbours) keyQuote() byte {
	return n.sharedQuote(func(e *data.Entry) (red.Node, bool) { return e.Node.Field("key"), true })
}

// sharedQuote counts only quotes that are a choice. In a list, where the strings are of one sort, all are.
func (n neighbours) sharedQuote(of func(*data.Entry) (red.Node, bool)) (quote byte) {
	for _, e := range n {
		switch scalar, counts := of(e); {
		case !counts:
		case scalar.Kind() == yaml.KindPlain:
			return 0
		case quoteOf(scalar) != 0 && (e.Node.Kind() != yaml.KindPair || canBePlain(yaml.Content(scalar), false)):
			quote = quoteOf(scalar)
		}
	}
	return quote
}

func quoteOf(n red.Node) byte {
	if n.Kind() == yaml.KindSingleQuoted || n.Kind() == yaml.KindDoubleQuoted {
		return n.Text()[0]
	}
	return 0
}
