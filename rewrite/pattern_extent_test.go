package rewrite_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/cache"
	"github.com/holly-syntax/holly/lang/blocks"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/parser/grammar"
	"github.com/holly-syntax/holly/rewrite"
)

// captureTexts returns what the variables took in each match.
func captureTexts(p *rewrite.Pattern, matches []rewrite.Match) string {
	var all []string
	for _, m := range matches {
		var texts []string
		for _, name := range p.Variables() {
			texts = append(texts, "‹"+m.Get(name).Text()+"›")
		}
		all = append(all, strings.Join(texts, ""))
	}
	return strings.Join(all, " ")
}

const wholeRules = `holly 1;
language b;
trivia Space @whitespace = /\s+/;
token Name @identifier = /[a-z]+/;
token Number @number = /[0-9]+/;
rule File = stats:Stat*;
rule Stat = Do | Loop | Call | Use | Table | Try | Set | Group;
rule Call = Name "(" Args ")";
rule Args = Name* % ",";
rule Do = "do" body:Block "end";
rule Loop = "loop" body:Block "end";
rule Block = stats:Stat* ret:Return?;
rule Return = "return" Name;
rule Use = "use" path:Path ";";
rule Table = "[" path:Path "]";
rule Path = Name+ % ".";
rule Try = "try" Body "end";
rule Body = Stat*;
rule Set = "set" Value ";";
rule Value = Path | Number;
rule Group = "group" stats:Stat* "end";
`

func TestVariableTakesAWholeRule(t *testing.T) {
	loaded, err := grammar.Load(wholeRules, grammar.Funcs{})
	require.NoError(t, err)
	for _, c := range []struct{ pattern, src, want, template, result string }{
		{
			"do $B end", "do f() end do f() g() end do f() return x end", "‹f()› ‹f() g()› ‹f() return x›",
			"loop $B end", "loop f() end loop f() g() end loop f() return x end",
		},
		{"do $B end", "do end", "‹›", "loop $B end", "loop end"},
		{"do $B end", "do f() g() end", "‹f() g()›", "do h() $B end", "do h() f() g() end"},
		{"do $B end", "do f() g() end", "‹f() g()›", "do $B h() end", "do f() g() h() end"},
		{"do $B end", "do f() g() end", "‹f() g()›", "$B", "f() g()"},
		{"do $B end", "do\n  f()\n  g()\nend", "‹f()\n  g()›", "loop $B end", "loop\n  f()\n  g()\nend"},
		{"do $S return x end", "do f() return x end do f() g() return x end", "‹f()›", "", ""},
		{"use $P;", "use a; use a.b.c;", "‹a› ‹a.b.c›", "[$P]", "[a] [a.b.c]"},
		{"use a.$N;", "use a.b; use a.b.c;", "‹b›", "", ""},
		{"[$P]", "[a.b]", "‹a.b›", "use $P;", "use a.b;"},
		{"use $P; [$P]", "use a.b; [a.b] use a.b; [a.c]", "‹a.b›", "", ""},
		{"try $B end", "try end try f() g() end", "‹› ‹f() g()›", "do $B end", "do end do f() g() end"},
		{"set $V;", "set 1; set a.b;", "‹1› ‹a.b›", "", ""},
		{"f($X)", "f() f(a) f(a, b)", "‹a›", "", ""},
		{"group $S end", "group end group f() end group f() g() end", "‹f()›", "", ""},
	} {
		t.Run(c.pattern, func(t *testing.T) {
			p, root, matches := findAll(t, loaded.Language, c.pattern, c.src)
			assert.Equal(t, c.want, captureTexts(p, matches))
			if c.template == "" {
				return
			}
			template, err := p.Template(c.template)
			require.NoError(t, err)
			outcome, err := template.Apply(root, matches)
			require.NoError(t, err)
			assert.Empty(t, outcome.Skipped)
			assert.Equal(t, c.result, outcome.Root.FullText())
		})
	}
	p, _, matches := findAll(t, golang.Language, "if a { $S }", goBody("if a {}; if a { b }; if a { b; c }"))
	assert.Equal(t, "‹b›", captureTexts(p, matches))
}

func TestArgumentsInFlatLists(t *testing.T) {
	for _, c := range []struct{ pattern, src, want string }{
		{"f($X)", "f(); f(a + b); f(a, b); f(-1,); f(a; b)", "‹a + b› ‹-1›"},
		{"f($A, $B)", "f(a.b(c, d), -1); f(a); f(a,); f(a, b, c)", "‹a.b(c, d)›‹-1›"},
		{"f($A + 1)", "f(a + 1); f(a * b + 1); f(a == b + 1)", "‹a› ‹a * b›"},
		{"f($A, $$$B)", "f(); f(a + 1); f(a,); f(a, b, c,)", "‹a + 1›‹› ‹a›‹› ‹a›‹b, c›"},
		{"f($$$A, $B)", "f(); f(a + 1); f(a, b, -c,)", "‹›‹a + 1› ‹a, b›‹-c›"},
		{"f($A, $$$B, $C)", "f(a); f(a, c); f(a, b, b, c)", "‹a›‹›‹c› ‹a›‹b, b›‹c›"},
		{"f($$$A, x, $$$B)", "f(x); f(a x); f(x b); f(a, x); f(x, b)", "‹›‹› ‹a›‹› ‹›‹b›"},
		{"f($$$A, $$$B, x)", "f(x); f(a, x)", "‹›‹› ‹›‹a›"},
		{"f($A,)", "f(a); f(b,)", "‹a› ‹b›"},
		{"f(a, b) + $X", "f(a, b,) + 1; f(a b) + 2; f(a) + 3", "‹1›"},
		{"f($X, $X)", "f(a + b, a+b); f(a + b, a); f(a, a + b)", "‹a + b›"},
		{"f($X) + $X", "f(a.b) + a.b; f(a.b) + a.c", "‹a.b›"},
		{"for ($A; $B; $C)", "for (i = 0; i < n; i++) {} for (;;) {}", "‹i = 0›‹i < n›‹i++›"},
		{`$"{$X}"`, `$"{a + b}"`, "‹a + b›"},
		{"[$A, $B]", `x = [$",", ',']`, `‹$","›‹','›`},
	} {
		t.Run(c.pattern, func(t *testing.T) {
			p, _, matches := findAll(t, blocks.CSharp, c.pattern, c.src)
			assert.Equal(t, c.want, captureTexts(p, matches))
		})
	}
}

func TestOperandsAtTheEndsOfFlatPatterns(t *testing.T) {
	for _, c := range []struct{ pattern, src, want string }{
		{"$S.f()", "x = -a.b[1].f() + new A(1).f(); if (c) (d).f()", "‹a.b[1]› ‹new A(1)› ‹(d)›"},
		{"$A == $B", "a && b + 1 == -c.d() * 2 || e", "‹b + 1›‹-c.d() * 2›"},
		{"$A = $B", "var a = b ? c : d, e; f.g = 1;\nh", "‹a›‹b ? c : d› ‹f.g›‹1›"},
		{"!$X", "!a.b && c", "‹a.b›"},
		{"a.$NAME", "a.b.c()", "‹b›"},
		{"$F(1)", "a.b(1)", "‹b›"},
		{"$A == $A", "a.b == a.b; c.b == a.b", "‹a.b›"},
	} {
		p, root, matches := findAll(t, blocks.CSharp, c.pattern, c.src)
		require.Equal(t, c.want, captureTexts(p, matches), c.pattern)
		assert.True(t, p.Query().First(root).Node().Is(matches[0].Node()), c.pattern)
	}
}

func TestVariablesBesideDollarQuotes(t *testing.T) {
	for _, c := range []struct{ pattern, src, want string }{
		{"f($$$A, $B) + g($$$C)", "f(1, $$a, b$$) + g($1)", "‹1›‹$$a, b$$›‹$1›"},
		{"f($$$, $X, $$$)", "$t$ f(1) $t$, f(2)", "‹2›"},
		{"f($$ $A $$, $B)", "f($$ $A $$, 1), f($$ a $$, 2)", "‹1›"},
		{"f($T$a$T$, $$$$, $$$B)", "f($T$a$T$, $$$$, 1)", "‹1›"},
	} {
		p, _, matches := findAll(t, blocks.SQL, c.pattern, c.src)
		assert.Equal(t, c.want, captureTexts(p, matches), c.pattern)
	}
	_, err := rewrite.NewPattern(blocks.SQL, strings.Repeat("$$$A, ", 5000))
	assert.ErrorContains(t, err, "limit of 1000 tokens")
}

func TestWhereSeesWholeArguments(t *testing.T) {
	p, root, _ := findAll(t, blocks.C, "f($$$, $X, $$$)", "f(a, b + c, d); f(b, c)")
	matches, err := p.Where("X", func(c rewrite.Capture) bool { return strings.Contains(c.Text(), "+") }).Find(root)
	require.NoError(t, err)
	assert.Equal(t, "‹b + c›", captureTexts(p, matches))
}

func TestMayMatchAllowsForCommas(t *testing.T) {
	for pattern, src := range map[string]string{"f(a, $$$)": "f(a)", "f(a)": "f(a,)", "f($$$, a)": "f(a)", "f(a,)": "f(a)"} {
		_, _, matches := findAll(t, blocks.C, pattern, src) // which asks MayMatch
		assert.Len(t, matches, 1, pattern)
	}
}

// Find has a budget of steps that is linear in the text, so an error here would
// be a blow-up.
func TestFlatListsStayLinear(t *testing.T) {
	for _, src := range []string{
		"f(" + strings.Repeat("a + b, ", 20_000) + "1)",
		"f(" + strings.Repeat("a, ", 10_000) + strings.Repeat("a + ", 20_000) + "1)",
	} {
		root, err := blocks.C.Parse(src)
		require.NoError(t, err)
		for _, text := range []string{"f($$$X, $A, $B, 2)", "f($$$, $X, $$$, $A, $$$, 2)", ", $X, 2", "$X + 2"} {
			p, err := rewrite.NewPattern(blocks.C, text)
			require.NoError(t, err)
			for _, p := range []*rewrite.Pattern{p, p.Where("X", func(rewrite.Capture) bool { return true })} {
				matches, err := p.Find(root)
				require.NoError(t, err, text)
				assert.Empty(t, matches, text)
			}
		}
	}
}

func TestPatternKeepsToItsLanguage(t *testing.T) {
	for _, c := range []struct {
		pattern, tree *parser.Language
		suits         bool
	}{
		{golang.Language, json.Language, false},
		{json.Language, blocks.CSharp, false},
		{blocks.C, blocks.Java, false},
		{json.Language, json.JSONC, true},
		{json.JSON5, json.Language, true},
		{blocks.C, blocks.C.WithCache(cache.New(1000)), true},
	} {
		p, err := rewrite.NewPattern(c.pattern, "1")
		require.NoError(t, err)
		root, err := c.tree.Parse("[1]")
		require.NoError(t, err)
		matches, err := p.Find(root)
		assert.Equal(t, c.suits, p.Query().First(root).Exists())
		if c.suits {
			require.NoError(t, err)
			assert.Len(t, matches, 1)
		} else {
			assert.EqualError(t, err, "the pattern is "+c.pattern.Name()+", and the tree is "+c.tree.Name())
		}
	}
}
