package edit

import (
	"slices"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// Code is what goes into a tree, as it would stand at the left margin. Each tab that
// starts a line stands for a level of the file's indentation. The zero value is empty.
type Code struct {
	pieces []Piece

	// Unparsed says that its tokens may group in any way among themselves. Otherwise
	// they must come back in just the groups that were opened and closed.
	Unparsed bool

	// MeantThere says that its author also wrote what stands around it, so that it means there
	// what it should, and EditRules.Changes is not asked.
	MeantThere bool

	expands bool // see Source.Expand

	hasMargin bool // see SetMargin
	margin    uint16
}

// A Builder makes many codes with little garbage. The zero value is ready.
type Builder struct{ scratch, last []Piece }

// Start returns empty code.
func (b *Builder) Start() Code {
	c := Code{pieces: b.scratch[:0]}
	b.scratch = nil // another may be started before this is finished
	return c
}

// Finish returns c in storage of just its size. That is the storage of the last one if
// the two are equal, as for each match of a template without variables.
func (b *Builder) Finish(c Code) Code {
	if !slices.Equal(c.pieces, b.last) {
		b.last = slices.Clip(slices.Clone(c.pieces))
	}
	b.scratch, c.pieces = c.pieces, b.last
	return c
}

// IsEmpty reports whether the code has nothing but space, comments and separators.
func (c *Code) IsEmpty() bool { return !Has(c.pieces, Token|oldNodes) }

// Add appends pieces.
func (c *Code) Add(pieces ...Piece) { c.pieces = append(c.pieces, pieces...) }

// AddText appends one new piece, unless text is empty.
func (c *Code) AddText(class Class, text string) {
	if text != "" {
		c.Add(newPiece(class, text))
	}
}

// AddToken appends a new token. InText says that no space may go beside it.
func (c *Code) AddToken(text string, role syntax.Role, inText bool) {
	p := newPiece(Token, text)
	p.flags = flagsOf(role, inText)
	c.Add(p)
}

// EndStatement ends a statement with a terminator, or if that is empty with a line break to come.
func (c *Code) EndStatement(terminator string) {
	p := newPiece(Separator, terminator)
	p.flags = endsStatement
	c.Add(p)
}

// AddVerbatim appends pieces that are indented already.
func (c *Code) AddVerbatim(pieces []Piece) {
	for _, p := range pieces {
		p.flags |= verbatim
		c.Add(p)
	}
}

// NewLine starts a line with the given indentation.
func (c *Code) NewLine(indent string) { c.Add(newLines(1, indent)...) }

// Options says how old nodes are written in a new place.
type Options struct {
	Repeated bool // they are written elsewhere too, so they must hold no comment
	AnyKind  bool // they may come back as other kinds

	MeantThere bool // as in Code
}

// AddOld appends old nodes, with the edits inside them.
func (c *Code) AddOld(r Range, o Options) {
	parent := r.Last.Parent()
	if !parent.Exists() {
		parent = r.Last
	}
	key := KeyOf(parent)
	p := Piece{Class: oldNodes, start: int32(r.Span.Start), end: int32(r.Span.End), node: key.node, offset: key.offset}
	if o.Repeated {
		p.flags |= repeated
	}
	if o.MeantThere {
		p.flags |= isMeantThere
	}
	if o.AnyKind {
		p.flags |= anyKind
	}
	c.Add(p)
}

// AddCopy appends nodes of any tree as they are, without the edits inside them.
func (c *Code) AddCopy(from *Source, r Range) {
	c.AddOld(r, Options{})
	p := &c.pieces[len(c.pieces)-1]
	p.flags, p.Text = detached, from.MarginOf(r.Span)
}

func opening(f flags, number int) Piece {
	return Piece{Class: openGroup, flags: f, start: isNew, offset: int32(number)}
}

// Open starts a node of the code, or a list.
func (c *Code) Open(list bool) {
	if list {
		c.Add(opening(isList, 0))
	} else {
		c.Add(opening(0, 0))
	}
}

// OpenExpression starts a node that must not come back as a statement.
func (c *Code) OpenExpression() { c.Add(opening(isExpression, 0)) }

// OpenValue starts a list that is one value.
func (c *Code) OpenValue(isTuple bool) { c.Add(opening(valueFlags(isTuple), 0)) }

// OpenOperand starts what must come back as one node, if need be in parentheses. In a
// list it may be several. The number tells it from the others of its edit.
func (c *Code) OpenOperand(number int, inList bool) { c.Add(operandOpening(number, inList)) }

func operandOpening(number int, inList bool) Piece {
	if inList {
		return opening(isList|mayParens, number)
	}
	return opening(oneNode|mayParens, number)
}

// Close ends what was opened last.
func (c *Code) Close() { c.Add(newPiece(closeGroup, "")) }

// AsOperand makes an operand of the whole code, with the number zero.
func (c *Code) AsOperand(inList bool) {
	open := operandOpening(0, inList)
	first, end := firstOf(c.pieces, allCode), pastLast(c.pieces, allCode)
	if end < len(c.pieces) && c.pieces[end].Text == ";" {
		end++
	}
	c.pieces = slices.Insert(slices.Insert(c.pieces, end, newPiece(closeGroup, "")), first, open)
}

// lastLine returns the index of the first piece of the last line after its
// indentation, and that indentation.
func (c *Code) lastLine() (start int, indent string) {
	for i, p := range slices.Backward(c.pieces) {
		if p.is(Break) && p.flags&atLineEnd == 0 {
			rest := c.pieces[i+1:]
			return len(c.pieces) - len(skip(rest, Blank)), indentation(rest)
		}
	}
	return 0, ""
}

// Indent returns the indentation of the last line.
func (c *Code) Indent() string {
	_, indent := c.lastLine()
	return indent
}

// FreshLine returns the indentation of the last line, if that is not the first and has nothing else yet.
func (c *Code) FreshLine() (indent string, ok bool) {
	start, indent := c.lastLine()
	return indent, start > 0 && start == len(c.pieces)
}

// CommentsBefore adds the comments of what comes next, whose lines have the given
// indentation. Those on lines of their own go above the current line. If that is the
// first and starts behind other code, they go to its end.
func (c *Code) CommentsBefore(comments []Piece, from string, startsLine func() bool) {
	comments = skip(comments, Spaces)
	above := comments[:pastLast(comments, Break)]
	if above := above[:pastLast(above, Comments)]; len(above) > 0 {
		space, _ := cutSpace(comments[len(above):])
		start, indent := c.lastLine()
		if start > 0 || startsLine() {
			lines := append(Reindent(above, Shift{from, indent}.Apply), newLines(MostBreaks(space), indent)...)
			c.pieces = slices.Insert(c.pieces, start, lines...)
		} else {
			c.addAtLineEnd(above, from)
		}
		comments = comments[len(above)+len(space):]
	}
	c.Add(Reindent(comments, nil)...)
}

// CommentsAfter adds the comments of what came last. Block comments on its line
// follow it, and the others wait for the end of the line.
func (c *Code) CommentsAfter(comments []Piece, from string) {
	comments = comments[:pastLast(comments, Comments)]
	inline := len(comments)
	if i := firstOf(comments, Break|LineComment); i >= 0 {
		inline = pastLast(comments[:i], Comments)
	}
	c.Add(Reindent(comments[:inline], nil)...)
	c.addAtLineEnd(comments[inline:], from)
}

func (c *Code) addAtLineEnd(comments []Piece, from string) {
	for _, p := range Reindent(comments, Shift{From: from}.Apply) {
		p.flags |= atLineEnd
		c.Add(p)
	}
}

// cut returns the code from its first token to its last, what comes before, and the
// comments that come after.
func (c Code) cut() (head []Piece, body Code, tail []Piece) {
	first := slices.IndexFunc(c.pieces, func(p Piece) bool { return p.is(allCode) || p.flags&atLineEnd != 0 })
	end := pastLast(c.pieces, allCode)
	tail = c.pieces[end:]
	body = Code{pieces: c.pieces[first:end:end], Unparsed: c.Unparsed, hasMargin: c.hasMargin, margin: c.margin}
	return c.pieces[:first:first], body, tail[:pastLast(tail, Comments)]
}

// settleLineComments decides which comment gets the end of the last line, if more than
// one wants it. Taken says that an old one stands there. The comment of the code that
// ends the line keeps its place if it can, and otherwise those that wait go above.
func (c *Code) settleLineComments(taken, mayPush bool, startsLine func() bool) {
	start, indent := c.lastLine()
	var (
		above, line      []Piece
		inComment, clash bool
	)
	for _, p := range c.pieces[start:] {
		if p.flags&atLineEnd == 0 {
			line = append(line, p)
			continue
		}
		if p.is(Comments) {
			clash = clash || inComment
			p.flags &^= atLineEnd
			above = append(append(above, p), newLines(1, indent)...)
		}
		inComment = p.is(LineComment) || inComment && !p.is(Break)
	}
	switch tail := c.pieces[pastLast(c.pieces, Token|oldNodes):]; {
	case taken && mayPush && !clash && Has(tail, LineComment) && tail[firstOf(tail, LineComment)].start != isNew:
		for i := range tail {
			tail[i].flags &^= atLineEnd
		}
	case (taken || clash) && (start > 0 || startsLine()):
		c.pieces = slices.Concat(c.pieces[:start], above, line)
	}
}

// Expand returns code that is to replace all of n, with what must go before it if n is a
// token that stands for more than itself.
func (s *Source) Expand(n red.Node, c Code) Code {
	if s.Rules.Expand == nil || !n.IsToken() {
		return c
	}
	if before := s.Rules.Expand(n); before != "" {
		return Code{pieces: slices.Concat(s.Lex(before, false), c.pieces), Unparsed: true, expands: true}
	}
	return c
}
