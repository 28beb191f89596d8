package pattern

import (
	"regexp"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/internal/listhole"
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// A Hole is one occurrence of a variable.
type Hole struct {
	Name string // empty for $_ and $$$
	Run  bool   // it stands for any number of nodes

	span syntax.Span
}

// String returns the hole as it is written.
func (h *Hole) String() string {
	switch {
	case h.Run:
		return "$$$" + h.Name
	case h.Name == "":
		return "$_"
	default:
		return "$" + h.Name
	}
}

// A textWithHoles is a pattern's text, less the backslashes that escape a dollar.
type textWithHoles struct {
	text  string
	holes []*Hole
}

var variable = regexp.MustCompile(`\\?\$(?:\$\$(?:[A-Z_][A-Z0-9_]*\b|\B)|[A-Z_][A-Z0-9_]*\b)`)

var runVariable = regexp.MustCompile(`^\$\$\$([A-Z_][A-Z0-9_]*)?([^\w$"'@]|$)`)

// maskRuns returns text with letters in place of the dollars of each "$$$XS" that
// would open a string, as it does in a language whose strings are "$$…$$".
func maskRuns(lang *parser.Language, text string) string {
	for range maxTokens {
		at := -1
		for t := range lang.Tokenizer(text).All() {
			if lang.Description().Info(t.Kind).Role.Has(syntax.String) && opensWithRun(lang, t, text) {
				at = t.Offset
				break
			}
		}
		if at < 0 {
			break
		}
		text = text[:at] + "xxx" + text[at+len("$$$"):]
	}
	return text
}

// opensWithRun tells a string that a run opens from the text of a template that
// starts with one, which is not a string on its own.
func opensWithRun(lang *parser.Language, t lexer.Token, text string) bool {
	return runVariable.MatchString(text[t.Offset:]) && lang.Tokenizer(text[t.Offset:]).Peek().Kind == t.Kind
}

// findHoles returns text with its variables. What looks like one within a
// string, a comment or a longer token is none, nor is one behind a backslash.
func findHoles(lang *parser.Language, text string) textWithHoles {
	var (
		d    textWithHoles
		out  strings.Builder
		done int
	)
	tokens := lang.Tokenizer(maskRuns(lang, text))
	for _, at := range variable.FindAllStringIndex(text, -1) {
		for tokens.Peek().Span().End <= at[0] {
			tokens.Bump()
		}
		t := tokens.Peek()
		if t.Offset < at[0] || t.Trivia || lang.Description().Info(t.Kind).Role.Has(syntax.String) {
			continue
		}
		word, escaped := strings.CutPrefix(text[at[0]:at[1]], `\`)
		if !escaped && t.Span().End > at[1] && lang.Description().Info(t.Kind).Role.Has(syntax.Identifier) {
			continue
		}
		out.WriteString(text[done:at[0]])
		done = at[1]
		if !escaped {
			h := &Hole{Name: strings.TrimLeft(word, "$"), Run: strings.HasPrefix(word, "$$$")}
			h.span = syntax.Span{End: len(word)}.Shift(out.Len())
			if h.Name == "_" {
				h.Name = ""
			}
			d.holes = append(d.holes, h)
		}
		out.WriteString(word)
	}
	d.text = out.String() + text[done:]
	return d
}

// Variables returns where text has variables, in order.
func Variables(lang *parser.Language, text string) (spans []syntax.Span) {
	found, at, removed := findHoles(lang, text), 0, 0
	for _, h := range found.holes {
		for ; at < h.span.End; at++ {
			if text[at+removed] != found.text[at] { // the backslash of an escape
				removed++
			}
		}
		spans = append(spans, h.span.Shift(removed))
	}
	return spans
}

// A placeholder is a text that the parser sees in place of a hole.
type placeholder struct {
	text string
	hole *listhole.Token // if set, the token in text that a list takes as an element

	isOperator bool
}

// The first placeholders of every language.
const (
	asToken = iota
	asElement
	asEagerElement
)

// placeholdersOf returns the placeholders of a language, the likeliest first.
func placeholdersOf(lang *parser.Language) []placeholder {
	words := wordsOf(lang)
	word := words[0]
	placeholders := []placeholder{
		asToken:        {text: word},
		asElement:      {text: word, hole: &listhole.Token{}},
		asEagerElement: {text: word, hole: &listhole.Token{Eager: true}},
	}
	for _, w := range words[1:] {
		placeholders = append(placeholders, placeholder{text: w})
	}
	operator := false
	for _, info := range lang.Description().Kinds {
		if info.Role.Has(syntax.Open) && info.Text != "" {
			open, closer := info.Text, lang.Description().Info(info.Pair).Text
			placeholders = append(placeholders,
				placeholder{text: open + closer},
				placeholder{text: open + word + closer, hole: &listhole.Token{Offset: len(open)}},
				placeholder{text: word + open + closer})
		}
		if info.Infix > 0 && info.Text != "" && !operator {
			placeholders, operator = append(placeholders, placeholder{text: info.Text, isOperator: true}), true
		}
	}
	return placeholders
}

// wordsOf returns a sample of each kind of token that has many spellings, names
// first. There is at least one.
func wordsOf(lang *parser.Language) (words []string) {
	desc, seen := lang.Description(), map[syntax.Kind]bool{}
	add := func(word string) {
		tokens, err := lang.Lexer().Lex(word)
		if err != nil || len(tokens) == 0 || tokens[0].Text != word {
			return
		}
		if kind := tokens[0].Kind; desc.Info(kind).Text == "" && !seen[kind] {
			words, seen[kind] = append(words, word), true
		}
	}
	for _, word := range []string{"x", "X", `"x"`, "'x'", "1", "1.0", "`x`", `"""x"""`} {
		add(word)
	}
	// Only a language with tokens of some other form pays for finding samples.
	const known = syntax.Identifier | syntax.String | syntax.Number | syntax.Constant
	spec := lang.Lexer().Spec()
	if len(words) == 0 || slices.ContainsFunc(spec.Rules, func(r lexer.Rule) bool {
		info := desc.Info(r.Kind)
		plain := r.Pattern != "" && !r.Trivia && r.Error == "" && r.Modes == nil
		return plain && !seen[r.Kind] && info.Text == "" && !info.Role.Has(known)
	}) {
		for _, sample := range lexer.Lint(spec).Samples {
			add(sample.Input)
		}
	}
	if len(words) == 0 {
		return []string{"x"}
	}
	return words
}

// repeatedName returns the first name that two holes have, or "".
func repeatedName(holes []*Hole) string {
	for i, h := range holes {
		if h.Name != "" && slices.ContainsFunc(holes[:i], func(earlier *Hole) bool { return earlier.Name == h.Name }) {
			return h.Name
		}
	}
	return ""
}
