package stored

import (
	"slices"
	"strings"
	"unsafe"

	"github.com/holly-syntax/holly/syntax"
)

// A Token is what a token is built from. Every field is part of its identity.
type Token struct {
	Kind syntax.Kind

	// Relabelled says that the parser chose Kind, in place of the lexer's.
	Relabelled bool

	// Text is the leading trivia, the lexeme and the trailing trivia. Leading
	// and Trailing are the widths of the first and the last.
	Text              string
	Leading, Trailing int
	Trivia            TriviaList

	// Lookahead is how far past the end of Text the lexer looked, and State
	// is the state it was in there.
	Lookahead int
	State     syntax.LexState

	// Diagnostics count their spans from the start of Text.
	Diagnostics []syntax.Diagnostic
}

func packState(s syntax.LexState) uint16 { return uint16(s.Mode) | uint16(s.Flags)<<8 }

// Matches reports whether n is the node that t would build.
func (t *Token) Matches(n *Node) bool {
	if n.flags&isRare == 0 {
		s, plain := t.Shape()
		return plain && s.Matches(n, t.Text)
	}
	return n.kind == t.Kind && n.isFlat() && n.text() == t.Text && n.IsRelabelled() == t.Relabelled &&
		n.bits == packEdges(t.Leading, t.Trailing) && n.rare().trivia == string(t.Trivia.bytes()) &&
		n.Lookahead() == max(t.Lookahead, minLookahead) && n.State() == t.State &&
		slices.Equal(n.heapData().diagnostics, t.Diagnostics)
}

// Token builds a token. It keeps no part of t but the text.
func (a *Arena) Token(t *Token) *Node {
	if s, plain := t.Shape(); plain {
		return a.Plain(s, t.Text)
	}
	return a.rareToken(t)
}

func (a *Arena) rareToken(t *Token) *Node {
	n, m := a.nodeWithText(t.Text), measure(t.Text, t.Leading)
	n.bits, n.width, n.lines = packEdges(t.Leading, t.Trailing), uint32(len(t.Text)), m.lines
	n.kind, n.flags, n.state = t.Kind, isToken|hasTokens|m.flags, packState(t.State)
	if t.Leading+t.Trailing < len(t.Text) {
		n.flags |= hasLexeme
	}
	if t.Relabelled {
		n.flags |= isRelabelled
	}
	trivia := t.Trivia.bytes() // attach copies it
	r := rare{
		trivia:    unsafe.String(unsafe.SliceData(trivia), len(trivia)),
		lookahead: uint32(max(t.Lookahead-minLookahead, 0)),
	}
	if m.wide {
		r.less16 = n.width - uint32(syntax.UTF16.Len(t.Text))
		r.less32 = n.width - uint32(syntax.UTF32.Len(t.Text))
	}
	o := heapData{stack: t.State.Stack}
	if len(t.Text) > maxUnindexed {
		o.index = lazyIndex(n.text())
	}
	if len(t.Diagnostics) > 0 {
		o.diagnostics = a.copyDiagnostics(t.Diagnostics...)
		n.flags |= hasErrors
	}
	a.attach(n, &r, &o)
	return n
}

// measures are the line breaks of a token's text, and whether it is all ASCII.
type measures struct {
	lines uint32
	flags flags
	wide  bool // not all ASCII
}

func measure(text string, leading int) measures {
	breaks, first, ascii := scanText(text)
	m := measures{lines: uint32(breaks), wide: !ascii}
	if breaks == 0 {
		return m
	}
	if first < leading {
		m.flags |= startsLine
	}
	if text[0] == '\n' {
		m.flags |= startsLF
	}
	if text[len(text)-1] == '\r' {
		m.flags |= endsCR
	}
	return m
}

// Relabel returns the token n with another kind. It fills t with what to build,
// and build makes a flat token of that.
func (a *Arena) Relabel(n *Node, kind syntax.Kind, t *Token, build func(*Token) *Node) *Node {
	core := n.core()
	t.Kind, t.Relabelled, t.Text = kind, true, core.text()
	t.Leading, t.Trailing = core.Edges()
	t.Lookahead, t.State = core.Lookahead(), core.State()
	t.Diagnostics = append(t.Diagnostics[:0], core.heapData().diagnostics...)
	t.Trivia.Reset()
	for kind, width := range core.triviaWidths {
		t.Trivia.Add(kind, width)
	}
	if core == n {
		return build(t)
	}
	return a.LongToken(n.parts()[:1], build(t), n.parts()[2:])
}

// IsRelabelled reports whether the parser chose the token's kind.
func (n *Node) IsRelabelled() bool { return n.flags&isRelabelled != 0 }

// StartsLine reports whether the token's leading trivia holds a line break.
func (n *Node) StartsLine() bool { return n.flags&startsLine != 0 }

// Indent returns the width of the spaces and tabs that follow the last line break
// of a token's leading trivia, or else start it, with tab columns for each tab.
// It looks back 255 bytes from the lexeme.
func (n *Node) Indent(tab int) int {
	if tabs, spaces, ok := n.Margin(); ok {
		return tabs*tab + spaces
	}
	return n.anyIndent(tab)
}

// Margin counts the blanks before a token that is led by line feeds, and then by either tabs or
// spaces. It may report false for such a token too.
func (n *Node) Margin() (tabs, spaces int, ok bool) {
	blanks := int(uint8(n.count)) - int(n.lines)
	if n.flags&afterTabs != 0 {
		return blanks, 0, true
	}
	return 0, blanks, n.flags&afterSpaces != 0
}

const someSpaces = "                                "

// SpacesBefore returns how many spaces start the last line of a token's leading trivia, but for a byte
// order mark, and whether anything else follows them there.
func (n *Node) SpacesBefore() (spaces int, hasMore bool) {
	if tabs, spaces, ok := n.Margin(); ok {
		return spaces, tabs > 0
	}
	leading, _ := n.Edges()
	if n.isFlat() { // the usual line has only spaces, which are passed a word at a time
		text := n.text()[:leading]
		for strings.HasSuffix(text, someSpaces[:8]) {
			text = text[:len(text)-8]
		}
		text = strings.TrimRight(text, " ")
		if strings.HasSuffix(text, "\n") {
			return leading - len(text), false
		}
	}
	line := strings.TrimPrefix(n.lineBefore(leading), syntax.ByteOrderMark)
	rest := strings.TrimLeft(line, " ")
	return len(line) - len(rest), rest != ""
}

// lineBefore returns a token's text from the start of a line up to an offset. It reads little more than that.
func (n *Node) lineBefore(end int) string {
	for size := 128; ; size *= 4 {
		text := n.Slice(syntax.Span{Start: max(end-size, 0), End: end})
		if i := strings.LastIndexAny(text, "\r\n"); i >= 0 || size >= end {
			return text[i+1:]
		}
	}
}

func (n *Node) anyIndent(tab int) (width int) {
	leading, _ := n.Edges()
	span := syntax.Span{Start: max(leading-255, 0), End: leading}
	line := n.core().text()
	if n.isFlat() {
		line = line[span.Start:span.End]
	} else {
		line = n.Slice(span)
	}
	line = strings.TrimPrefix(line, syntax.ByteOrderMark)
	for i := len(line) - 1; i >= 0 && line[i] != '\n' && line[i] != '\r'; i-- {
		switch line[i] {
		case ' ':
			width++
		case '\t':
			width += tab
		default:
			width = 0
		}
	}
	return width
}

// marginFlags returns afterTabs or afterSpaces if either holds for a token with
// this leading trivia and so many line breaks in all, which is one or more.
func marginFlags(leading string, breaks uint32) flags {
	const tabs, spaces = "\t\t\t\t\t\t\t\t\t\t\t\t", someSpaces + someSpaces + someSpaces + someSpaces
	if int(breaks) > len(leading) || leading[breaks-1] != '\n' {
		return 0
	}
	switch margin := leading[breaks:]; {
	case strings.HasPrefix(tabs, margin):
		return afterTabs
	case strings.HasPrefix(spaces, margin):
		return afterSpaces
	default:
		return 0
	}
}

// StartsWithLF reports whether the node's first byte is a line feed.
func (n *Node) StartsWithLF() bool { return n.flags&startsLF != 0 }

// Lexeme returns the text of a token without its trivia, and makes no copy.
// It is empty for a branch, and for nil.
func (n *Node) Lexeme() string {
	if n == nil || !n.IsToken() {
		return ""
	}
	if n.isPacked() {
		return n.packedText()[uint8(n.count) : n.width-uint32(n.count>>8)]
	}
	core := n.core()
	leading, trailing := core.Edges()
	return core.text()[leading : int(core.width)-trailing]
}
