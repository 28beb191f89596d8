package pattern

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// A Prefilter tells from the bytes of a text that a pattern cannot match in it.
type Prefilter struct {
	lexer      *lexer.Lexer
	separators string // the bytes that they start with
	decorator  byte   // the one that starts a decorator, which a pattern need not mention
	readings   [][]sequence
}

// A sequence is tokens that follow each other in every match. Trivia and
// separators may stand between them.
type sequence []string

// NewPrefilter returns the prefilter for the readings of a pattern.
func NewPrefilter(lang *parser.Language, readings []*Reading) *Prefilter {
	s, desc := &Prefilter{lexer: lang.Lexer()}, lang.Description()
	separators := []string{desc.Info(lang.Config().Terminator).Text}
	if lang.Config().Offside {
		separators = append(separators, "(", ")") // see Rules.Unwrapped
	}
	if lang.Config().Edits.Terminated != nil {
		separators = append(separators, ";", ",")
	}
	for _, info := range desc.Kinds {
		separators = append(separators, desc.Info(info.Separator).Text)
		if info.Role.Has(syntax.Flat) {
			separators = append(separators, ",")
		}
	}
	s.separators = strings.Join(slices.Compact(slices.Sorted(slices.Values(separators))), "")
	rules := RulesOf(lang)
	if rules.Decorator != syntax.None {
		s.decorator = '@'
	}
	for _, r := range readings {
		var sequences []sequence
		var rest sequence
		for _, t := range slices.Backward(r.Leaves) {
			if t.Hole != nil || t.Text == "" || t.IsComma() || ignoresCase(desc, t.Kind) || strings.ContainsAny(t.Text, "\r\n") {
				rest = nil
				continue
			}
			if rules.endsDecorator(t) {
				rest = nil // "export" may follow
			}
			if t.content != nil {
				sequences, rest = append(sequences, sequence{*t.content}), nil
				continue
			}
			if _, quote, content := rules.Unquote(t.Text); quote != "" {
				sequences, rest = append(sequences, sequence{content}), nil
				continue
			}
			rest = append(sequence{t.Text}, rest[:min(len(rest), 3)]...)
			sequences = append(sequences, rest)
		}
		slices.SortStableFunc(sequences, func(a, b sequence) int { return cmp.Compare(len(b[0]), len(a[0])) })
		s.readings = append(s.readings, sequences)
	}
	same := func(a, b []sequence) bool { return slices.EqualFunc(a, b, slices.Equal) }
	s.readings = slices.CompactFunc(s.readings, same)
	return s
}

func (r *Rules) endsDecorator(leaf *Term) bool {
	for t := leaf; t != nil && t.Last == leaf.Last; t = t.Parent {
		if r.IsDecorator(t.Kind) {
			return true
		}
	}
	return false
}

// Passes is false only if nothing in src can match.
func (s *Prefilter) Passes(src string) bool {
	return slices.ContainsFunc(s.readings, func(sequences []sequence) bool {
		return !slices.ContainsFunc(sequences, func(c sequence) bool { return !s.mayContain(src, c) })
	})
}

func (s *Prefilter) mayContain(src string, c sequence) bool {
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
func (s *Prefilter) mayStart(text string, tokens []string) bool {
	for _, token := range tokens {
		if token[0] <= ' ' {
			return true
		}
		text = strings.TrimLeft(text, " \t\r\n")
		if text == "" {
			return false
		}
		if s.lexer.MayStartTrivia(text[0]) || text[0] == s.decorator {
			return true
		}
		if !strings.HasPrefix(text, token) {
			return strings.IndexByte(s.separators, text[0]) >= 0
		}
		text = text[len(token):]
	}
	return true
}
