package lexer

import (
	"iter"

	"github.com/holly-syntax/holly/syntax"
)

// A Token is a part of the source, and shares its memory.
type Token struct {
	Kind   syntax.Kind
	Trivia bool
	Offset int
	Text   string
}

// Span returns where the token lies in the source.
func (t Token) Span() syntax.Span { return syntax.Span{Start: t.Offset, End: t.Offset + len(t.Text)} }

// A Tokenizer stands at one token of a source, and moves forward a token at a
// time. It never fails, and at the end it gives syntax.EOF for ever.
type Tokenizer struct {
	// It reads ahead by one batch. The current token is pieces[at], and only the
	// last piece of a batch can be Notable.
	at, size   uint
	source     string
	skipTrivia bool
	room       int             // for the next batch
	state      syntax.LexState // before every piece of the batch
	scanner    Scanner
	pieces     [batch]Piece
	starts     [batch]int32
}

const batch = 256

// Tokenizer returns a tokenizer that stands at the first token of src. A source
// longer than syntax.MaxSize gives one empty error token that says so.
func (l *Lexer) Tokenizer(src string) *Tokenizer {
	t := &Tokenizer{source: src}
	if len(src) > syntax.MaxSize {
		src = ""
	}
	t.scanner.Init(l, src, true)
	t.Reset(0)
	return t
}

// SkipTrivia makes t pass over trivia from now on, and returns t. It still stops at
// trivia that is an error token, such as an unterminated comment.
func (t *Tokenizer) SkipTrivia() *Tokenizer {
	t.skipTrivia = true
	t.Restore(t.Checkpoint())
	return t
}

// Peek returns the current token.
func (t *Tokenizer) Peek() Token {
	p, start := t.pieces[t.at%batch], t.starts[t.at%batch]
	return Token{p.Kind(), p.Flags()&Trivia != 0, int(start), t.source[start:p.End()]}
}

// Bump moves to the next token.
func (t *Tokenizer) Bump() {
	t.at++
	if t.at == t.size {
		t.fill()
	}
}

// Get returns the current token and moves to the next.
func (t *Tokenizer) Get() Token {
	token := t.Peek()
	t.Bump()
	return token
}

// Done reports whether the current token is the end of the source.
func (t *Tokenizer) Done() bool { return t.pieces[t.at%batch].Kind() == syntax.EOF }

// All yields the tokens from the current one up to the end, which it leaves out.
// In the body of the loop, t stands at the token that was yielded.
func (t *Tokenizer) All() iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for !t.Done() && yield(t.Peek()) {
			t.Bump()
		}
	}
}

// Offset returns where the current token starts.
func (t *Tokenizer) Offset() int { return int(t.starts[t.at]) }

// Source returns the whole source.
func (t *Tokenizer) Source() string { return t.source }

// Diagnostic returns what is wrong with the current token, if it is an error
// token or holds invalid UTF-8.
func (t *Tokenizer) Diagnostic() (syntax.Diagnostic, bool) {
	return t.scanner.diagnose(t.Peek(), t.pieces[t.at].Flags()&Notable != 0)
}

// Value decodes the current token. For an error token, the error is its Diagnostic.
func (t *Tokenizer) Value() (Value, error) {
	if d, ok := t.Diagnostic(); ok {
		return Value{}, d
	}
	token := t.Peek()
	return t.scanner.lexer.Value(token.Kind, token.Text)
}

// A Checkpoint is a place to resume lexing from.
type Checkpoint struct {
	Offset int
	State  syntax.LexState
}

// Checkpoint returns the place of the current token.
func (t *Tokenizer) Checkpoint() Checkpoint { return Checkpoint{t.Offset(), t.state} }

// Reset moves to the token that starts at offset, in the initial state. An
// offset outside the source means its nearer end.
func (t *Tokenizer) Reset(offset int) { t.Restore(Checkpoint{Offset: offset}) }

// Restore moves to a checkpoint.
func (t *Tokenizer) Restore(c Checkpoint) {
	s := &t.scanner
	s.Seek(min(max(c.Offset, 0), len(s.text)), c.State)
	t.room = 4 // batches grow from here, so that a jump costs little
	if len(t.source) > syntax.MaxSize {
		s.problem = problem{fault: stated, message: syntax.ErrTooLarge.Error()}
		t.pieces[0], t.at, t.size = newPiece(0, syntax.Unknown, Notable), 0, 1
		return
	}
	t.fill()
}

// fill reads the next batch that has a token to show.
func (t *Tokenizer) fill() {
	var hidden PieceFlags
	if t.skipTrivia {
		hidden = Trivia
	}
	size := uint(0)
	for size == 0 {
		start := int32(t.scanner.offset)
		t.state, t.room = t.scanner.state, min(2*t.room, batch)
		pieces := t.pieces[:t.scanner.Scan(t.pieces[:t.room])]
		for _, p := range pieces {
			t.pieces[size%batch], t.starts[size%batch] = p, start
			size += uint(1 - p.Flags()&hidden/Trivia) // no branch to guess
			start = int32(p.End())
		}
		last := pieces[len(pieces)-1].Flags()
		if last&hidden != 0 && last&Notable != 0 && t.scanner.problem.fault != none {
			size++
		}
	}
	t.at, t.size = 0, size
}
