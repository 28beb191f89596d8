package lexer

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/holly-syntax/holly/syntax"
)

// Fuses reports whether the text before+after lexes to other tokens in its first part
// than before does alone. So "+" fuses with "+", and a line comment with any word. Each
// text may be any number of tokens, and state is the one in which before starts.
func (l *Lexer) Fuses(state syntax.LexState, before, after string) bool {
	pair := scannerPairs.Get().(*[2]Scanner)
	defer func() {
		*pair = [2]Scanner{}
		scannerPairs.Put(pair)
	}()
	alone, joined := &pair[0], &pair[1]
	alone.Init(l, before, false)
	joined.Init(l, before+after, false)
	alone.Seek(0, state)
	joined.Seek(0, state)
	for alone.offset < len(before) {
		if a, b := alone.nextWithWidth(), joined.nextWithWidth(); a.End() != b.End() || a.Kind() != b.Kind() {
			return true
		}
	}
	return false
}

// scannerPairs serves Fuses, which a rewrite calls wherever two texts meet. A scanner cannot
// live on the stack, since it lends its cursor to matchers.
var scannerPairs = sync.Pool{New: func() any { return new([2]Scanner) }}

// nextWithWidth scans up to a piece that is not empty. One must be left.
func (s *Scanner) nextWithWidth() Piece {
	for start := s.offset; ; {
		if p := s.next(); p.End() > start {
			return p
		}
	}
}

// A RenderError says which token no text lexes to.
type RenderError struct {
	Index int   // in the list; its length if the text has a token too many
	Token Token // as it was given
	Got   Token // what the lexer makes of it
}

// Error says what becomes of the token.
func (e *RenderError) Error() string {
	return fmt.Sprintf("token %d, %s of kind %d, would come back as %s of kind %d",
		e.Index, quote(e.Token.Text), e.Token.Kind, quote(e.Got.Text), e.Got.Kind)
}

// Render returns a text that lexes to the given kinds and lexemes, with trivia
// added only where tokens would fuse. The list may hold trivia of its own. If no
// text lexes to some token, such as a name that is spelled like a keyword, the
// error is a *RenderError.
func (l *Lexer) Render(tokens []Token) (string, error) {
	if n := len(tokens); n > 0 && tokens[n-1].Kind == syntax.EOF && tokens[n-1].Text == "" {
		tokens = tokens[:n-1]
	}
	r := renderer{lexer: l, tokens: tokens}
	r.states, r.gaps = make([]syntax.LexState, len(tokens)+1), make([]string, len(tokens))
	size := 0
	for i, token := range tokens {
		size += len(token.Text)
		if size > syntax.MaxSize-2*maxFollow {
			return "", syntax.ErrTooLarge
		}
		if !r.findState(i) {
			r.open(i, token.Text)
			p := r.next()
			return "", &RenderError{i, token, Token{p.Kind(), p.Flags()&Trivia != 0, 0, token.Text[:p.End()]}}
		}
	}
	// Whether a token fuses can depend on several that follow, so the gaps are
	// settled from the last to the first.
	follow := ""
	for i, token := range slices.Backward(tokens) {
		for _, gap := range l.separators() {
			if r.fits(i, gap, follow) && r.state == r.states[i+1] &&
				(len(follow) < maxFollow || r.reach <= len(r.text)) {
				r.gaps[i] = gap
				break
			}
		}
		follow = token.Text + r.gaps[i] + follow
		follow = follow[:min(len(follow), maxFollow)]
	}
	return r.join()
}

// maxFollow is how far past a token Render reads to settle its gap. A token that
// looks further gets a separator, if one stops it.
const maxFollow = 256

type renderer struct {
	Scanner
	lexer  *Lexer
	tokens []Token
	states []syntax.LexState // before each token
	gaps   []string          // after each token
}

func (r *renderer) open(i int, text string) {
	r.Init(r.lexer, text, i == 0)
	r.Seek(0, r.states[i])
}

// findState finds a gap with which token i comes back, and so the state before
// the next token. A matcher may need to see more than the next token, or none.
func (r *renderer) findState(i int) bool {
	for _, want := range []int{1, maxFollow, 0} {
		follow := ""
		for _, next := range r.tokens[i+1 : min(i+1+maxFollow, len(r.tokens))] {
			if len(follow) >= want {
				break
			}
			follow += next.Text[:min(len(next.Text), maxFollow)]
		}
		for _, gap := range r.lexer.separators() {
			if r.fits(i, gap, follow) {
				r.gaps[i], r.states[i+1] = gap, r.state
				return true
			}
		}
	}
	return false
}

// fits reports whether token i comes back, and then the gap as trivia, when
// follow comes next. It leaves the scanner after the gap, with their reach.
func (r *renderer) fits(i int, gap, follow string) bool {
	token := r.tokens[i]
	r.open(i, token.Text+gap+follow)
	p := r.next()
	reach := r.reach
	ok := p.Kind() == token.Kind && r.offset == len(token.Text) && r.skip(gap)
	r.reach = max(r.reach, reach)
	return ok
}

// skip reports whether the gap comes next as faultless trivia, and passes it.
func (r *renderer) skip(gap string) bool {
	end := r.offset + len(gap)
	for r.offset < end {
		if r.next().Flags()&Trivia == 0 || r.problem.fault != none {
			return false
		}
	}
	return r.offset == end
}

// join writes the text, and lexes it to make sure of it.
func (r *renderer) join() (string, error) {
	var text strings.Builder
	for i, token := range r.tokens {
		if text.Len()+len(token.Text)+len(r.gaps[i]) > syntax.MaxSize {
			return "", syntax.ErrTooLarge
		}
		text.WriteString(token.Text)
		text.WriteString(r.gaps[i])
	}
	r.open(0, text.String())
	for i := 0; i <= len(r.tokens); i++ {
		want, gap := Token{Kind: syntax.EOF}, ""
		if i < len(r.tokens) {
			want, gap = r.tokens[i], r.gaps[i]
		}
		start := r.offset
		p := r.next()
		got := Token{p.Kind(), p.Flags()&Trivia != 0, start, r.text[start:p.End()]}
		if got.Kind != want.Kind || got.Text != want.Text || !r.skip(gap) {
			return "", &RenderError{i, want, got}
		}
	}
	return r.text, nil
}

// findSeparators returns what Render tries to put in a gap: nothing, a space, a
// line break, and then the shortest match of each rule of trivia.
func (l *Lexer) findSeparators() []string {
	all := []string{"", " ", "\n"}
	for _, c := range l.contexts {
		inputs := l.tables.shortest(c.start)
		for _, i := range slices.Sorted(maps.Keys(inputs)) {
			if r := &l.rules[i]; r.Trivia && r.Error == "" && !slices.Contains(all, inputs[i]) {
				all = append(all, inputs[i])
			}
		}
	}
	slices.SortStableFunc(all, func(a, b string) int { return len(a) - len(b) })
	return all
}
