package edit

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
	"github.com/holly-syntax/holly/syntax"
)

// A Source is an old tree, and what is known of its lines and habits.
//
// Each look into a tree costs its depth, which in a long chain is its length. So a
// Source reads the lines of a window of the text at once, and doubles the window
// whenever it must move. A few questions cost little, and many cost one walk.
type Source struct {
	lang *parser.Language
	desc *syntax.Description
	root red.Node

	Rules *pattern.Rules

	// DefaultIndent is one level of indentation, if the text has none to go by.
	DefaultIndent string

	// HeadingEnd is the offset before which a comment above an element is nobody's.
	HeadingEnd int

	window syntax.Span
	text   string // of the window
	lines  []int  // where the lines in it start, but for those inside a token or a comment

	firstLineEnd string // once it is known

	unit     func() string
	minified func() bool
	ending   func() ending

	inBrackets func() syntax.LexState // the lexer's state after an opening bracket
}

// NewSource returns the Source for the root of a text in lang.
func NewSource(lang *parser.Language, root red.Node) *Source {
	s := &Source{lang: lang, desc: lang.Description(), Rules: pattern.RulesOf(lang), root: root}
	s.unit, s.minified = sync.OnceValue(s.findUnit), sync.OnceValue(s.findMinified)
	s.ending = sync.OnceValue(s.findEnding)
	s.inBrackets = sync.OnceValue(func() syntax.LexState {
		var scanner lexer.Scanner
		scanner.Init(lang.Lexer(), "[", true)
		scanner.Scan(make([]lexer.Piece, 1))
		return scanner.State()
	})
	return s
}

// LinesOf returns a Source that answers only questions about lines.
func LinesOf(root red.Node) *Source {
	return &Source{desc: root.Description(), root: root, Rules: new(pattern.Rules)}
}

func nodeOf(n red.Node) *stored.Node { return (*stored.Node)(n.Green()) }

// lineStart returns where the line of offset starts, as an index in s.text. A line
// that starts inside a token, such as a raw string, is part of the one before.
func (s *Source) lineStart(offset int) int {
	for {
		i, found := slices.BinarySearch(s.lines, offset)
		if found {
			i++
		}
		if i > 0 && (offset < s.window.End || s.window.End == s.root.FullSpan().End) {
			return s.lines[i-1] - s.window.Start
		}
		s.moveWindow(offset)
	}
}

func (s *Source) moveWindow(offset int) {
	reach := min(max(s.window.Len(), 128), syntax.MaxSize/2) * 2
	s.window = syntax.Span{Start: max(offset-reach, 0), End: offset + min(reach, s.root.FullSpan().End-offset)}
	s.text, s.lines = s.root.Slice(s.window), s.lines[:0]
	if s.window.Start == 0 {
		s.lines = append(s.lines, 0)
	}
	var pieces []Piece
	for c := s.root.CursorIn(s.window); c.Next(); {
		if c.Green().LineBreaks() == 0 {
			c.SkipChildren()
		} else if c.Green().IsToken() {
			pieces = s.appendToken(pieces[:0], NodeKey{(*stored.Node)(c.Green()), int32(c.FullSpan().Start)}, s.window)
			s.addLines(pieces)
		}
	}
}

func (s *Source) addLines(pieces []Piece) {
	for _, p := range pieces {
		isWhole := int(p.start) > s.window.Start || s.window.Start == 0 // and no half of a CRLF
		if p.is(Break) && isWhole && int(p.end) <= s.window.End {
			s.lines = append(s.lines, int(p.end))
		}
	}
}

// appendToken appends the lexeme of a token, and its trivia within span.
func (s *Source) appendToken(pieces []Piece, token NodeKey, span syntax.Span) []Piece {
	lexeme := spanOf(token.node, int(token.offset))
	pieces = s.appendTriviaIn(pieces, token, span.Start, min(span.End, lexeme.Start))
	pieces = appendLexeme(pieces, s.desc, token.node.Kind(), token.node.Lexeme(), lexeme.Start)
	return s.appendTriviaIn(pieces, token, max(span.Start, lexeme.End), span.End)
}

// IndentAt returns the indentation of the line of offset.
func (s *Source) IndentAt(offset int) string {
	if s.root.Green().LineBreaks() == 0 {
		return ""
	}
	start := s.lineStart(offset)
	return layout.Indentation(strings.TrimPrefix(s.text[start:], syntax.ByteOrderMark))
}

// MarginOf returns the indentation that the lines of a span go by: that of the first or,
// if it is less, of the last. It is less for the block of an "if" whose condition is wrapped.
// Where indentation matters, it is always that of the first.
func (s *Source) MarginOf(span syntax.Span) string {
	first, last := s.IndentAt(span.Start), s.IndentAt(span.End)
	if strings.HasPrefix(first, last) && !s.Rules.Offside {
		return last
	}
	return first
}

// LineEndAt returns the line break that is in use at offset: the one before its
// line, or on the first line the one after.
func (s *Source) LineEndAt(offset int) string {
	if s.root.Green().LineBreaks() == 0 {
		return "\n"
	}
	if start := s.lineStart(offset); start > 0 {
		return layout.LineEnd(s.text[max(start-len("\r\n"), 0):])
	}
	if s.firstLineEnd == "" {
		for layout.IndexBreak(s.text[:len(s.text)-1]) < 0 && s.window != s.root.FullSpan() {
			s.moveWindow(0)
		}
		s.firstLineEnd = layout.LineEnd(s.text)
	}
	return s.firstLineEnd
}

// column returns how many characters stand before offset on its line.
func (s *Source) column(offset int) int {
	start := s.lineStart(offset)
	return utf8.RuneCountInString(strings.TrimPrefix(s.text[start:offset-s.window.Start], syntax.ByteOrderMark))
}

// SpansLines reports whether a line starts within span, other than inside a token.
func (s *Source) SpansLines(span syntax.Span) bool {
	if s.root.Green().LineBreaks() == 0 {
		return false
	}
	start := s.lineStart(span.End)
	return s.window.Start+start > span.Start
}

// Unit returns what the first indented line of code adds to the one before it, or
// "" if there is none.
func (s *Source) Unit() string { return s.unit() }

// level returns one level of indentation.
func (s *Source) level() string { return cmp.Or(s.unit(), s.DefaultIndent, s.Rules.Indent, "\t") }

func (s *Source) findUnit() string {
	if s.Rules.Aligned != nil {
		return s.findAlignedUnit()
	}
	if s.Rules.Offside {
		if unit := s.findBlockUnit(); unit != "" {
			return unit
		}
	}
	previous, started := "", false
	for c := s.root.Cursor(); s.root.Green().LineBreaks() > 0 && c.Next(); {
		if !c.Green().IsToken() || c.Kind() == syntax.EOF || started && !c.Green().StartsLine() {
			continue
		}
		indent := s.IndentAt(c.Span().Start)
		if unit, ok := strings.CutPrefix(indent, previous); started && ok && unit != "" {
			if s.Rules.Offside && len(unit) != 2 && len(unit) != 4 && unit != "\t" {
				return "" // it only lines up with a bracket
			}
			return unit
		}
		previous, started = indent, true
	}
	return ""
}

// findMinified reports whether the text starts with punctuation that has no space
// around it, and with no space anywhere else.
func (s *Source) findMinified() (minified bool) {
	const enough = 200 // tokens
	seen, last := 0, syntax.Role(0)
	for token := range s.root.Tokens() {
		seen++
		if seen > enough || token.Kind() == syntax.EOF {
			break
		}
		if seen > 1 && token.Span() != token.FullSpan() {
			return false
		}
		minified = minified || last.Has(syntax.Punctuation) && !last.Has(syntax.Open|syntax.Close)
		last = token.Info().Role
	}
	return minified
}

// Lex returns the pieces of new text. If nested is set, each line is indented by the
// brackets that are open there, whatever indentation it has.
func (s *Source) Lex(text string, nested bool) (pieces []Piece) {
	depth := 0
	for t := range s.lang.Tokenizer(text).All() {
		role := s.desc.Info(t.Kind).Role
		if role.Has(syntax.Close) {
			depth = max(depth-1, 0)
		}
		line := pieces[:pastLast(pieces, ^Blank)]
		if nested && !role.Has(syntax.Whitespace) && len(line) > 0 && line[len(line)-1].is(Break) {
			pieces = append(line, blanks(strings.Repeat("\t", depth))...)
		}
		if role.Has(syntax.Open) {
			depth++
		}
		if t.Trivia {
			pieces = appendTrivia(pieces, s.desc, t.Kind, t.Text, t.Offset)
		} else {
			pieces = appendLexeme(pieces, s.desc, t.Kind, t.Text, t.Offset)
		}
		if t.Text == ";" && s.Rules.Terminated != nil {
			pieces[len(pieces)-1].Class = Separator
		}
	}
	return AsNew(pieces)
}
