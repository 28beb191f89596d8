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

// A draft is a text whose holes have been found.
type draft struct {
	text  string
	holes []*Hole
}

var variable = regexp.MustCompile(`\\?\$(?:\$\$(?:[A-Z_][A-Z0-9_]*\b|\B)|[A-Z_][A-Z0-9_]*\b)`)

// findHoles returns text with its variables. What looks like one within a
// string, a comment or a longer token is none, nor is one behind a backslash.
func findHoles(lang *parser.Language, text string) draft {
	var (
		d    draft
		out  strings.Builder
		done int
	)
	tokens := lang.Tokenizer(text)
	for _, at := range variable.FindAllStringIndex(text, -1) {
		for tokens.Peek().Span().End <= at[0] {
			tokens.Bump()
		}
		if t := tokens.Peek(); t.Offset < at[0] || t.Trivia || lang.Description().Info(t.Kind).Role.Has(syntax.String) {
			continue
		}
		out.WriteString(text[done:at[0]])
		word, escaped := strings.CutPrefix(text[at[0]:at[1]], `\`)
		if done = at[1]; !escaped {
			h := &Hole{Name: strings.TrimLeft(word, "$"), Run: strings.HasPrefix(word, "$$$")}
			if h.span = (syntax.Span{End: len(word)}).Shift(out.Len()); h.Name == "_" {
				h.Name = ""
			}
			d.holes = append(d.holes, h)
		}
		out.WriteString(word)
	}
	d.text = out.String() + text[done:]
	return d
}

// A guise is a text that the parser sees in place of a hole.
type guise struct {
	text string
	hole *listhole.Token // the token of text that a list takes, if one is
}

// The first guises of every language.
const (
	asToken = iota
	asElement
	asEagerElement
)

// guisesOf returns the guises of a language, the likeliest first.
func guisesOf(lang *parser.Language) []guise {
	words := wordsOf(lang)
	word := words[0]
	guises := []guise{asToken: {word, nil}, asElement: {word, &listhole.Token{}}, asEagerElement: {word, &listhole.Token{Eager: true}}}
	for _, w := range words[1:] {
		guises = append(guises, guise{w, nil})
	}
	operator := false
	for _, info := range lang.Description().Kinds {
		if info.Role.Has(syntax.Open) && info.Text != "" {
			open, closer := info.Text, lang.Description().Info(info.Pair).Text
			guises = append(guises, guise{open + closer, nil}, guise{open + word + closer, &listhole.Token{Offset: len(open)}}, guise{word + open + closer, nil})
		}
		if info.Infix > 0 && info.Text != "" && !operator {
			guises, operator = append(guises, guise{info.Text, nil}), true
		}
	}
	return guises
}

// wordsOf returns a sample of each kind of token that has many spellings, names
// first. There is at least one.
func wordsOf(lang *parser.Language) (words []string) {
	desc, seen := lang.Description(), map[syntax.Kind]bool{}
	add := func(word string) {
		tokens, err := lang.Lexer().Lex(word)
		if err == nil && len(tokens) > 0 && tokens[0].Text == word && desc.Info(tokens[0].Kind).Text == "" && !seen[tokens[0].Kind] {
			words, seen[tokens[0].Kind] = append(words, word), true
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
		return r.Pattern != "" && !r.Trivia && r.Error == "" && r.Modes == nil && !seen[r.Kind] && info.Text == "" && !info.Role.Has(known)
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
