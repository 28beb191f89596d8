package lexer_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/private"
	"github.com/holly-syntax/holly/internal/reuse"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A newText is a source for a reparse that has no old node to offer.
type newText string

func (s newText) Len() int                           { return len(s) }
func (s newText) Text(span syntax.Span) string       { return string(s[span.Start:span.End]) }
func (newText) HasLongToken() bool                   { return false }
func (newText) Changed() (*stored.Node, syntax.Span) { return nil, syntax.Span{} }

func (newText) Tokens(out []*stored.Node, _ int, _ syntax.LexState) ([]*stored.Node, int) {
	return out, 0
}

func (newText) Reuse(int, syntax.LexState, func(reuse.Old) reuse.Claim) (reuse.Old, int) {
	return reuse.Old{}, 0
}

// rowOf returns a language whose trees are a row of l's tokens.
func rowOf(l *lexer.Lexer) *parser.Language {
	return parser.New(parser.Config{
		Description: new(syntax.Description),
		Lexer:       func() *lexer.Lexer { return l },
		Root:        syntax.Fragment,
		Parse: func(p *parser.Parser) {
			for !p.At(syntax.EOF) {
				p.Bump()
			}
		},
	})
}

// echoes returns valid UTF-8 in which a few phrases come again and again, each
// time before something else.
func (d dice) echoes() string {
	phrases := make([]string, 3+d.IntN(10))
	for i := range phrases {
		phrases[i] = d.word() + d.pick("", "", " ", "\n", "\n\t", "\r\n ", " \n", "\r", "K€", strings.Repeat(d.word(), 6))
	}
	var text strings.Builder
	for range 20 + d.IntN(600) {
		text.WriteString(d.pick(phrases...))
	}
	return text.String()
}

// withMatcher adds a rule that depends on the byte after its match.
func (d dice) withMatcher(spec lexer.Spec) lexer.Spec {
	first, next := d.pick("a", "k", "+", " "), d.pick("a", "b", " ", "\n")
	spec.Rules = append(slices.Clone(spec.Rules), lexer.Rule{
		Kind: syntax.FirstKind + 20, Trivia: d.IntN(3) == 0, Starts: first,
		Match: func(c *lexer.Cursor) bool { return c.Eat(first) && c.At(next) },
	})
	return spec
}

func requireSameTokens(t *testing.T, want, got red.Node) {
	t.Helper()
	type facts struct {
		kind                     syntax.Kind
		width, lookahead, indent int
		state                    syntax.LexState
	}
	list := func(root red.Node) (all []facts) {
		for n := range (*stored.Node)(root.Green()).Parts(0) {
			all = append(all, facts{n.Kind(), n.Width(), n.Lookahead(), n.Indent(4), n.State()})
		}
		return all
	}
	if !want.Equal(got) || !slices.Equal(list(want), list(got)) {
		require.Equal(t, want.Dump(), got.Dump())
		require.Equal(t, fmt.Sprint(list(want)), fmt.Sprint(list(got)))
		require.Fail(t, "the trees differ")
	}
}

// A fresh parse reads tokens in batches and remembers them by their text, on the
// word of Piece.Flags. A reparse lexes each on its own.
func TestBatchesGiveTheTokensOfAReparse(t *testing.T) {
	forSpecs(t, 150, func(d dice, spec lexer.Spec, l *lexer.Lexer) {
		if d.IntN(3) == 0 {
			l = lexer.MustCompile(d.withMatcher(spec))
		}
		lang := rowOf(l)
		session := private.Get(lang).EmptySession()
		for range 3 {
			text := d.echoes()
			want, _ := session.Reparse(newText(text))
			got, err := lang.Parse(text)
			require.NoError(t, err)
			requireSameTokens(t, want, got)
		}
	})
}
