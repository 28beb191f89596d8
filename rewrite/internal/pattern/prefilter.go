package pattern

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser"
)

// A Sieve tells from the bytes of a text that a pattern cannot match in it.
type Sieve struct {
	lexer      *lexer.Lexer
	separators string // the bytes that they start with
	readings   [][]clue
}

// A clue is tokens that follow each other in every match. Trivia and separators
// may stand between them.
type clue []string

// NewSieve returns the sieve for the readings of a pattern.
func NewSieve(lang *parser.Language, readings []*Reading) *Sieve {
	s, desc := &Sieve{lexer: lang.Lexer()}, lang.Description()
	separators := []string{desc.Info(lang.Config().Terminator).Text}
	for _, info := range desc.Kinds {
		separators = append(separators, desc.Info(info.Separator).Text)
	}
	s.separators = strings.Join(slices.Compact(slices.Sorted(slices.Values(separators))), "")
	for _, r := range readings {
		var clues []clue
		var rest clue
		for _, t := range slices.Backward(r.Leaves) {
			if t.Hole != nil || t.Text == "" || folds(desc, t.Kind) || strings.ContainsAny(t.Text, "\r\n") {
				rest = nil
				continue
			}
			rest = append(clue{t.Text}, rest[:min(len(rest), 3)]...)
			clues = append(clues, rest)
		}
		slices.SortStableFunc(clues, func(a, b clue) int { return cmp.Compare(len(b[0]), len(a[0])) })
		s.readings = append(s.readings, clues)
	}
	s.readings = slices.CompactFunc(s.readings, func(a, b []clue) bool { return slices.EqualFunc(a, b, slices.Equal) })
	return s
}

// Passes is false only if nothing in src can match.
func (s *Sieve) Passes(src string) bool {
	return slices.ContainsFunc(s.readings, func(clues []clue) bool {
		return !slices.ContainsFunc(clues, func(c clue) bool { return !s.shows(src, c) })
	})
}

func (s *Sieve) shows(src string, c clue) bool {
	for {
		at := strings.Index(src, c[0])
		if at < 0 {
			return false
		}
		if s.mayStart(src[at+len(c[0]):], c[1:]) {
			return true
		}
		src = src[at+1:]
	}
}

// mayStart reports whether text may start with the tokens. At anything that
// could be a comment or a separator, it supposes so.
func (s *Sieve) mayStart(text string, tokens []string) bool {
	for _, token := range tokens {
		if token[0] <= ' ' {
			return true
		}
		if text = strings.TrimLeft(text, " \t\r\n"); text == "" {
			return false
		}
		if s.lexer.MayStartTrivia(text[0]) || strings.IndexByte(s.separators, text[0]) >= 0 && !strings.HasPrefix(text, token) {
			return true
		}
		var ok bool
		if text, ok = strings.CutPrefix(text, token); !ok {
			return false
		}
	}
	return true
}
