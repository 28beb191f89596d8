package edit

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// A Piece is a bit of text as layout sees it, whatever the language makes of it: a
// line break is one piece whether it is trivia or a token, and so is a comma. Only
// tokens and comments hold a line break without being one.
type Piece struct {
	Text  string // empty for a new line break, which takes the form of the file's own
	Class Class
	flags flags

	start, end int32 // in the old text; start is isNew for text that was not there

	// node is the token itself. For oldNodes it is their parent, which lies at offset.
	// For openGroup, offset numbers the group within its edit.
	offset int32
	node   *stored.Node
}

const isNew = -1

// A Class is one bit, so that classes join into sets.
type Class uint16

// The classes.
const (
	Token Class = 1 << iota // one that is neither space nor a separator
	Blank
	Break
	BlockComment
	LineComment
	Separator // a token or, as GraphQL's comma is, trivia

	oldNodes   // a Range, which is written with the edits inside it
	openGroup  // the start of what belongs together
	closeGroup // its end

	Spaces   = Blank | Break
	Comments = BlockComment | LineComment
	allCode  = Token | oldNodes | openGroup | closeGroup
)

type flags uint16

const (
	moved     flags = 1 << iota // it is old text in a new place
	verbatim                    // it is not indented anew
	atLineEnd                   // it waits for the end of the line

	inText        // no space may go beside it
	isString      // it is a string, or text within one
	opensString   // it starts a string with code in it
	endsStatement // it is a terminator, or has no text and stands for one

	// These are for oldNodes.
	detached // they are a plain copy, maybe from another tree; Text is their indentation
	repeated // they are written more than once
	anyKind  // they may come back as other kinds, as a field does that becomes a parameter

	// These are for openGroup.
	oneNode      // what it holds must come back as one node
	mayParens    // parentheses may be put around it
	isList       // what it holds is no node of its own
	isWrapper    // it puts decorators before a node, and so joins any others around it
	isExpression // it must not come back as a statement
	isValue      // what it holds is a list that is one value, with the separator that trails it
)

// isMeantThere is Options.MeantThere. It is for oldNodes, and shares its bit with a flag for openGroup.
const isMeantThere = isExpression

func flagsOf(role syntax.Role, isText bool) (f flags) {
	switch {
	case !role.Has(syntax.String):
	case role.Has(syntax.Open):
		f = opensString
	case isText:
		f = isString | inText
	case !role.Has(syntax.Close):
		f = isString
	}
	return f
}

func (p *Piece) is(classes Class) bool { return p.Class&classes != 0 }

// startsWithBreak reports whether p is a token that ends the line before it, as a block of text may.
func (p *Piece) startsWithBreak() bool { return p.is(Token) && layout.IndexBreak(p.Text) == 0 }

func (p *Piece) span() syntax.Span { return syntax.Span{Start: int(p.start), End: int(p.end)} }

func newPiece(class Class, text string) Piece { return Piece{Text: text, Class: class, start: isNew} }

func oldPiece(class Class, text string, at int) Piece {
	return Piece{Text: text, Class: class, start: int32(at), end: int32(at + len(text))}
}

func blanks(text string) []Piece {
	if text == "" {
		return nil
	}
	return []Piece{newPiece(Blank, text)}
}

// newLines returns so many line breaks, and then the indentation.
func newLines(count int, indent string) []Piece {
	return append(slices.Repeat([]Piece{newPiece(Break, "")}, count), blanks(indent)...)
}

func firstOf(pieces []Piece, classes Class) int {
	return slices.IndexFunc(pieces, func(p Piece) bool { return p.is(classes) })
}

// pastLast returns the index after the last piece of the given classes, or 0.
func pastLast(pieces []Piece, classes Class) int {
	i := len(pieces)
	for i > 0 && !pieces[i-1].is(classes) {
		i--
	}
	return i
}

// Has reports whether any of the pieces is of one of the classes.
func Has(pieces []Piece, classes Class) bool { return firstOf(pieces, classes) >= 0 }

// skip returns the pieces from the first that is of none of the classes.
func skip(pieces []Piece, classes Class) []Piece {
	for len(pieces) > 0 && pieces[0].is(classes) {
		pieces = pieces[1:]
	}
	return pieces
}

// cutSpace divides pieces into the space that they start with and the rest.
func cutSpace(pieces []Piece) (space, rest []Piece) {
	rest = skip(pieces, Spaces)
	return slices.Clip(pieces[:len(pieces)-len(rest)]), rest
}

// MostBreaks returns the most line breaks that follow each other with only blanks
// between. Two make a blank line.
func MostBreaks(pieces []Piece) (most int) {
	run := 0
	for _, p := range pieces {
		if p.is(Break) {
			run++
		} else if !p.is(Blank) {
			run = 0
		}
		most = max(most, run)
	}
	return most
}

// indentation returns the blanks that pieces start with.
func indentation(pieces []Piece) (indent string) {
	for ; len(pieces) > 0 && pieces[0].is(Blank); pieces = pieces[1:] {
		indent += pieces[0].Text
	}
	return indent
}

// LastIndent returns the indentation after the last line break of pieces.
func LastIndent(pieces []Piece) string { return indentation(pieces[pastLast(pieces, Break):]) }

// A Shift moves lines from one indentation to another.
type Shift struct{ From, To string }

// Apply returns what becomes of an indentation. A line at the margin, below code
// that is not, stays there, and one that mixes tabs and spaces in another way stays
// as it is.
func (s Shift) Apply(indent string) string {
	if rest, ok := strings.CutPrefix(indent, s.From); ok {
		return s.To + rest
	}
	if indent == "" || !strings.HasPrefix(s.From, indent) {
		return indent
	}
	return s.To[:max(len(s.To)-len(s.From)+len(indent), 0)]
}

// Reindent returns pieces for use in another place, with the indentation of each
// line changed.
func Reindent(pieces []Piece, change func(string) string) (out []Piece) {
	for len(pieces) > 0 {
		p := pieces[0]
		pieces = pieces[1:]
		if !p.is(Break) {
			p.flags |= moved
			out = append(out, p)
			continue
		}
		indent := change(indentation(pieces))
		pieces = skip(pieces, Blank)
		if len(pieces) > 0 && pieces[0].is(Break) {
			indent = ""
		}
		out = append(out, newLines(1, indent)...)
	}
	return out
}

// AsNew cuts pieces loose from the text that they came from, and returns them.
func AsNew(pieces []Piece) []Piece {
	for i, p := range pieces {
		pieces[i] = newPiece(p.Class, p.Text)
		if p.is(Break) {
			pieces[i].Text = ""
		}
	}
	return pieces
}

// isBlank reports whether a token is only layout, as EOF is, and the line breaks
// and indentation that some languages have as tokens.
func isBlank(desc *syntax.Description, kind syntax.Kind, lexeme string) bool {
	return lexeme == "" || lexeme[0] <= ' ' && strings.TrimSpace(lexeme) == "" && !desc.Info(kind).Role.Has(syntax.String)
}

// appendLexeme appends the pieces of a token without its trivia.
func appendLexeme(pieces []Piece, desc *syntax.Description, kind syntax.Kind, text string, at int) []Piece {
	if isBlank(desc, kind, text) {
		return appendSpace(pieces, text, at)
	}
	return append(pieces, oldPiece(Token, text, at))
}

// appendTriviaIn appends the trivia of a token between two offsets.
func (s *Source) appendTriviaIn(pieces []Piece, token NodeKey, start, end int) []Piece {
	if offset := int(token.offset); start < end {
		for t := range token.node.TriviaIn(syntax.Span{Start: start - offset, End: end - offset}) {
			pieces = appendTrivia(pieces, s.desc, t.Kind, t.Text, offset+t.Offset)
		}
	}
	return pieces
}

func appendTrivia(pieces []Piece, desc *syntax.Description, kind syntax.Kind, text string, at int) []Piece {
	comment, class := layout.Comment(desc, kind, text), BlockComment
	if comment == "" || comment == "," {
		return appendSpace(pieces, text, at)
	}
	if desc.Info(kind).Role.Has(syntax.LineComment) {
		comment, class = strings.TrimRight(text, "\r\n"), LineComment
	}
	return appendSpace(append(pieces, oldPiece(class, comment, at)), text[len(comment):], at+len(comment))
}

// appendSpace appends text that is neither a token nor a comment.
func appendSpace(pieces []Piece, text string, at int) []Piece {
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		class := Blank
		switch {
		case r == '\r' || r == '\n' || r == '\u2028' || r == '\u2029':
			class = Break
		case r == ' ' || r == '\t':
			size = len(layout.Indentation(text))
		case r == '\\' && strings.TrimSpace(text[1:]) == "": // it joins two lines
			size = len(text)
		case unicode.IsPunct(r):
			class = Separator
		}
		if last := len(pieces) - 1; r == '\n' && last >= 0 && pieces[last].Text == "\r" && int(pieces[last].end) == at {
			pieces[last] = oldPiece(Break, "\r\n", at-1)
		} else {
			pieces = append(pieces, oldPiece(class, text[:size], at))
		}
		text, at = text[size:], at+size
	}
	return pieces
}
