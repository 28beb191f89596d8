package blocks

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

func TestOneDiagnosticAtTheCause(t *testing.T) {
	for _, c := range []struct {
		lang            *parser.Language
		marked, message string // § stands before the cause
	}{
		{C, "{ f§(a; } [b]", `unclosed "(": expected ")", found "}"`},
		{C, "[a] §{ (b)", `unclosed "{": expected "}", found end of input`},
		{C, "(a) §) [b]", `unexpected ")": it closes no "("`},
		{C, "{ f(a §} b); }", `unexpected "}": it closes no "{"`},
		{C, "{ f(g(a§]); }", `expected ")", found "]"`},
		{C, "a §)))]]]}}}))) (b)", `unexpected ")": it closes no "(", and more stray brackets follow`},
		{C, "f(§}", `expected ")", found "}"`},
		{C, "#if A\nf(a);\n#else\nf§(b;\n#endif", `unclosed "(": expected ")", found end of input`},
		{C, "#if 0\n'\n#endif\n§'a", `unterminated character literal`},
		{CSharp, "#if A\n§'a\n#else\nb\n#endif", `unterminated character literal`},
		{CSharp, "a(() => { b(() => { c§(d; }); });", `unclosed "(": expected ")", found "}"`},
		{CSharp, "a(() => { b(() => { c(d§}); }); });", `unexpected "}": it closes no "{"`},
		{Java, "class A {\n\tvoid f()\n\t\tthrows E {\n\t}\n\tvoid g() {\n\t\tif (a) §{\n\t\tb();\n\t}\n\tvoid h() {\n\t}\n}", `unclosed "{": expected "}", found end of input`},
		{CSharp, `(a) §$@"b {c}`, `unclosed string: expected closing quote, found end of input`},
		{CSharp, `f($"§{a")`, `unclosed interpolation: expected end of interpolation, found closing quote "`},
		{CSharp, `$"{g§(a}" (b)`, `unclosed "(": expected ")", found end of interpolation "}"`},
		{CSharp, "$\"(a§\n(b)", `unterminated string`},
		{CSharp, "§\"(a\n(b)", `unterminated string`},
		{Rust, "(a) §/* /* */ (", `unterminated comment`},
		{Rust, "(a) §r#\"(\"", `unterminated string`},
		{CSharp, `(a) §"""(""`, `unterminated string`},
		{Java, "§'(\n(b)", `unterminated character literal`},
		{SQL, "(a) §'b''(", `unterminated string`},
	} {
		all := hollytest.RoundTrip(t, c.lang, strings.Replace(c.marked, "§", "", 1)).Diagnostics()
		if assert.Len(t, all, 1, c.marked) {
			assert.Equal(t, c.message, all[0].Message, c.marked)
			assert.Equal(t, strings.Index(c.marked, "§"), all[0].Span.Start, c.marked)
		}
	}
}

func TestEachBracketAtFaultIsReported(t *testing.T) {
	for src, want := range map[string]int{"{ f(g(a; }": 2, "))]": 3, "([{": 3, "f(a]; g(b];": 2} {
		assert.Len(t, hollytest.RoundTrip(t, C, src).Diagnostics(), want, src)
	}
}

func randomNest(rng *rand.Rand, depth int) string {
	var text strings.Builder
	for range 1 + rng.IntN(3) {
		if pair := []string{"()", "[]", "{}"}[rng.IntN(3)]; depth > 0 && rng.IntN(3) > 0 {
			text.WriteString(pair[:1] + randomNest(rng, depth-1) + pair[1:])
		} else {
			text.WriteString([]string{"a ", "\n"}[rng.IntN(2)])
		}
	}
	return text.String()
}

func wholeBlocks(root red.Node) (count int) {
	for n := range root.Descendants() {
		if !n.IsToken() && n.Field("close").Exists() {
			count++
		}
	}
	return count
}

func TestAnyBracketTooManyOrTooFew(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range testenv.Steps(t, 2000) {
		src := "(" + randomNest(rng, 4) + ")"
		want, at := wholeBlocks(hollytest.RoundTrip(t, C, src)), rng.IntN(len(src))
		edit := syntax.Edit{Span: syntax.Span{Start: at, End: at}, Text: string("()[]{}"[rng.IntN(6)])}
		if strings.ContainsAny(src[at:at+1], "()[]{}") && rng.IntN(2) == 0 {
			edit.Span.End, edit.Text, want = at+1, "", want-1
		}
		hollytest.Edit(t, C, src, edit)
		broken := src[:at] + edit.Text + src[edit.Span.End:]
		root := hollytest.RoundTrip(t, C, broken)
		require.Len(t, root.Diagnostics(), 1, broken)
		require.Equal(t, want, wholeBlocks(root), broken)
	}
}

func TestEditsAmongBrokenBrackets(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for seed := range uint64(testenv.Steps(t, 20)) {
		src := []byte(strings.Repeat(randomNest(rng, 4)+"\n  ", 10))
		for range 8 {
			src[rng.IntN(len(src))] = "()[]{}"[rng.IntN(6)]
		}
		hollytest.RandomEdits(t, C, string(src), 100, seed)
		hollytest.RandomEdits(t, C, strings.Repeat("))))]]]] a })))))))))))))))))))))", 3), 50, seed)
	}
}

func TestTemplatesPastTheNestingLimitStopGrowingTheStack(t *testing.T) {
	const depth = 5 * syntax.MaxDepth
	root := hollytest.RoundTrip(t, CSharp, strings.Repeat(`$@"{`, depth)+strings.Repeat(`}"`, depth))
	require.Len(t, root.Diagnostics(), 1)
	assert.Contains(t, root.Diagnostics()[0].Message, "limit of 10000 levels")
	assert.Less(t, (*stored.Node)(root.Green()).State().Stack.Len(), 3*syntax.MaxDepth)
}
