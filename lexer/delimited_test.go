package lexer_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
)

// lettered returns the tokens of a text, each as a letter for its kind and its text. It checks
// that a stream gives the same.
func lettered(t *testing.T, spec lexer.Spec, src string) string {
	t.Helper()
	l, err := lexer.Compile(spec)
	require.NoError(t, err)
	show := func(e lexer.Element) string { return fmt.Sprintf("%c(%s)", 'a'+rune(e.Kind-syntax.FirstKind), e.Text) }
	var whole, streamed strings.Builder
	for e := range l.Elements(src) {
		whole.WriteString(show(e))
	}
	for e, err := range l.Stream(iotest.OneByteReader(strings.NewReader(src))) {
		require.NoError(t, err)
		streamed.WriteString(show(e))
	}
	assert.Equal(t, whole.String(), streamed.String())
	return whole.String()
}

const ka, kb, kc = syntax.FirstKind, syntax.FirstKind + 1, syntax.FirstKind + 2

func TestNotBeforeCompetesByLength(t *testing.T) {
	spec := lexer.Spec{Rules: []lexer.Rule{
		{Kind: ka, Pattern: `\d+\.`, NotBefore: `\.`},
		{Kind: kb, Pattern: `\d+(\.\d+)?`},
		{Kind: kc, Pattern: `\.\.|,`},
	}}
	assert.Equal(t, "a(1.)c(,)b(1.5)c(,)b(1)c(..)b(2)", lettered(t, spec, "1.,1.5,1..2"))
}

func TestUntil(t *testing.T) {
	spec := lexer.Spec{Rules: []lexer.Rule{
		{Kind: ka, Pattern: `\[(=*)\[`, Until: "]$1]"},
		{Kind: kb, Literal: "(*", Until: "*)", Nested: true},
		{Kind: kc, Pattern: `[\[=(]+`},
	}}
	assert.Equal(t, "a([=[]]]=])b((*(*)*)*))c([=)", lettered(t, spec, "[=[]]]=](*(*)*)*)[="))
	_, err := lexer.MustCompile(spec).Lex("[==[]=]")
	assert.EqualError(t, err, `1:1: unclosed "[==[": expected "]==]"`)
}

func TestAPlainAtEndRuleGivesItsTokenOnce(t *testing.T) {
	spec := lexer.Spec{Rules: []lexer.Rule{
		{Kind: ka, AtEnd: true},
		{Kind: kb, Literal: "x", Push: lexer.Main},
		{Kind: kc, AtEnd: true, Pop: true},
	}}
	assert.Equal(t, "a()", lettered(t, spec, ""))
	assert.Equal(t, "b(x)b(x)c()c()a()", lettered(t, spec, "xx"))
}

func TestColumn(t *testing.T) {
	even := func(c *lexer.Cursor) bool { return c.Column()%2 == 0 && c.Eat("x") }
	spec := lexer.Spec{Columns: true, Rules: []lexer.Rule{
		{Kind: ka, Match: even, Starts: "x"},
		{Kind: kb, Pattern: `(?s).`},
	}}
	assert.Equal(t, "a(x)b(x)b(é)b(x)a(x)b(\n)a(x)", lettered(t, spec, "xxéxx\nx"))
	spec.Columns = false
	assert.Panics(t, func() { lettered(t, spec, "x") })
}
