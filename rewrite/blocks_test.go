package rewrite_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/lang/blocks"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/rewrite"
)

func TestBlocksRepeatAndDropNoEffect(t *testing.T) {
	for _, c := range []struct {
		lang          *parser.Language
		effects, none []string
	}{
		{
			blocks.C,
			[]string{"next()", "i++", "--i", "a[i++]", "(a = b)", "(a += 1)", "p->strlen(s)", "abs(f())", "(*f)(a)"},
			[]string{"a[i] + p->b", "(int)(a)", "sizeof(a)", "strlen(s)", "(T){.a = 1}", `"f()"`, "a == b"},
		},
		{
			blocks.Java,
			[]string{"a.size()", "new int[1]", "(switch (a) { case 1, 2 -> f(); })", "(c ? x -> x : f())"},
			[]string{"a.length", "(A) b", "x -> f(x)", "() -> { i++; }", "A::b"},
		},
		{
			blocks.CSharp,
			[]string{"await a", "new A { }", `$"{F()}"`, "F<T>()", "(a ??= b)", "(a switch { _ => F() })"},
			[]string{"typeof(A)", "nameof(a)", `$"F() {a}"`, "a![0]", "x => F(x)"},
		},
		{
			blocks.Rust,
			[]string{"a.await", "a?", "m!(a)", "m![a]", "m! { a }", "Ok(f())", "match a { _ => f() }", "{ a += 1 }"},
			[]string{"Some(a)", "|a| f(a)", "move || f()", "&a.b[1]", "!(a)", "matches!(a, 1)"},
		},
		{
			blocks.SQL,
			[]string{"nextval('s')", "random()", "lower(f(a))", "(NEXT VALUE FOR s)", "coalesce(a => f())"},
			[]string{"lower(a)", "a = b", "a IN (1, 2)", "count(*)", "(SELECT max(a) FROM t)"},
		},
	} {
		for _, template := range []string{"g($X, $X)", "g()"} {
			for _, code := range c.effects {
				o := rewriteAll(t, c.lang, "sq($X)", template, "x = sq("+code+");")
				if assert.Len(t, o.Skipped, 1, code) {
					assert.ErrorIs(t, o.Skipped[0], rewrite.ErrEffect, code)
				}
			}
			for _, code := range c.none {
				assert.Empty(t, rewriteAll(t, c.lang, "sq($X)", template, "x = sq("+code+");").Skipped, code)
			}
		}
	}
}

func TestBlocksSayWhichEffectWouldChange(t *testing.T) {
	for _, c := range []struct {
		lang                         *parser.Language
		pattern, template, src, want string
	}{
		{
			blocks.C, "sq($X)", "$X * $X",
			"x = sq(1 + p->next());", "$X holds p->next(), and the template writes it twice and not once",
		},
		{blocks.C, "f($A, $$$B)", "f($A)", "f(g(), a, i++);", "$$$B holds i++, and the template drops it"},
		{blocks.C, "sq($X)", "$X * $X", "#define M(a) sq(a + 1)\n", "$X holds the macro's parameter a"},
		{blocks.C, "rep($N);", "for (i = 0; i < $N; i++) g();", "{ rep(f()); }", "into a loop's condition"},
		{
			blocks.Java, "while ($C) { $$$B }", "if ($C) { $$$B }",
			"{ while (f()) { g(); } }", "out of a loop's condition",
		},
		{blocks.Rust, "if $C { $$$B }", "while $C { $$$B }", "fn f() { if g() { h(); } }", "into a loop's condition"},
		{blocks.Rust, "if $C { $$$B }", "while $C { $$$B }", "fn f() { if a { h(); } }", ""},
		{blocks.C, "rep($N);", "for (i = $N; i; i--) g();", "{ rep(f()); }", ""},
		{blocks.C, "f($A, $_)", "f($A)", "f(g(), h());", ""},
		{blocks.C, "f($A, $B)", "f($B, $A)", "f(g(), h());", "changes their order"},
		{blocks.C, "f($A, $B)", "f($B, $A)", "f(g(), b);", ""},
		{blocks.C, "f($A, $B)", "f($B, $A)", "f(i, i++);", "$A holds i and $B holds i++"},
		{blocks.C, "f($A, $B)", "f($B, $A)", "f(p->n += 1, p->n);", "changes their order"},
		{blocks.C, "f($A, $B)", "f($B, $A)", "f(a[b[0]] = 1, a[0]);", "changes their order"},
		{blocks.C, "f($A, $B)", "f($B, $A)", "f((*p)++, *p);", "changes their order"},
		{blocks.C, "f($A, $B)", "f($B, $A)", "f(++*p, *p);", "changes their order"},
		{blocks.Java, "f($A, $B)", "f($B, $A)", "f(this.n++, this.n);", "changes their order"},
		{blocks.C, "f($A, $B)", "f($B, $A)", "f(g(a), a);", ""},
		{blocks.C, "f($A, $B)", "f($B, $A)", "f(a[i] = 1, i);", ""},
		{blocks.SQL, "f($A, $B)", "f($B, $A)", "SELECT f(g(a = 1), a);", ""},
		{blocks.C, "$C ? $A : $B", "!$C ? $B : $A", "x = f() ? g() : h();", ""},
		{blocks.C, "$C ? $A : $B", "$B ? $A : $C", "x = f() ? a : h();", "changes their order"},
		{blocks.C, "if ($C) $A; else $B;", "if (!$C) $B; else $A;", "{ if (f()) g(); else h(); }", ""},
		{
			blocks.C, "if ($C) { $$$A } else { $$$B }", "if (!$C) { $$$B } else { $$$A }",
			"if (f()) { g(); } else { h(); }", "",
		},
		{
			blocks.Rust, "if $C { $$$A } else { $$$B }", "if !$C { $$$B } else { $$$A }",
			"if f() { g() } else { h() }", "",
		},
		{blocks.C, "f($A);", "", "{ f(g()); }", ""},
	} {
		o := rewriteAll(t, c.lang, c.pattern, c.template, c.src)
		if c.want == "" {
			assert.Empty(t, o.Skipped, c.src)
			assert.Len(t, o.Rewritten, 1, c.src)
		} else if assert.Len(t, o.Skipped, 1, c.src) {
			assert.ErrorContains(t, o.Skipped[0], c.want)
		}
	}
}

func TestUnsafeRepeatsAnEffectInBlocks(t *testing.T) {
	p, root, matches := findAll(t, blocks.C, "sq($X)", "x = sq(next());")
	template, err := p.Template("$X * $X")
	require.NoError(t, err)
	o, err := template.Unsafe().Apply(root, matches)
	require.NoError(t, err)
	assert.Equal(t, "x = next() * next();", o.Root.FullText())
}

func TestWhatMayBeDeclaredIsLeftAlone(t *testing.T) {
	const swap, hidden = "swap($A, $B);", "would refer to the template's"
	for _, c := range []struct {
		lang                           *parser.Language
		pattern, template, safe, other string
		reason                         string
	}{
		{blocks.C, swap, "{ int t = $A; $A = $B; $B = t; }", "{ swap(a.t, b); }", "{ swap(a, t[0]); }", hidden},
		{blocks.Rust, swap, "{ let mut t = $A; $A = $B; $B = t; }", "{ swap(a, b); }", "{ swap(t, b); }", hidden},
		{blocks.Java, "rep($N);", "for (int i = 0; i < $N; i++) g();", "{ rep(n); }", "{ rep(i); }", hidden},
		{blocks.C, "f($A.t, $B);", "{ int u = 0, t = $A.t; g($B, t); }", "{ f(a.t, b); }", "{ f(a.t, t); }", hidden},
		{blocks.Rust, "f($A);", "{ let (t, u) = g(); h($A); }", "{ f(x::t); }", "{ f(u); }", hidden},
		{blocks.Rust, "f($A);", "if let Some(t) = g() { h($A); }", "{ f(a); }", "{ f(t); }", hidden},
		{blocks.Rust, "f($A);", "for t in 0..3 { g($A); }", "{ f(a); }", "{ f(t); }", hidden},
		{blocks.Rust, "f($A)", "g(|u, t| t + $A)", "{ x = f(a); }", "{ x = f(t); }", hidden},
		{blocks.Java, "f($A)", "g(t -> t + $A)", "{ x = f(a); }", "{ x = f(t); }", hidden},
		{blocks.C, "$A * $B", "mul($A, $B)", "x = f(a * b);", "DECLARE(T *p);", "this declares"},
		{blocks.C, "$A[$I]", "at($A, $I)", "x = sizeof(a[0]);", "x = sizeof(T[3]);", "part of a type"},
	} {
		assert.Len(t, rewriteAll(t, c.lang, c.pattern, c.template, c.safe).Rewritten, 1, c.safe)
		if o := rewriteAll(t, c.lang, c.pattern, c.template, c.other); assert.Len(t, o.Skipped, 1, c.other) {
			assert.ErrorContains(t, o.Skipped[0], c.reason)
		}
	}
	assert.Len(t, rewriteAll(t, blocks.C, "f($A)", "g(sizeof(struct s), s, $A)", "x = f(s);").Rewritten, 1)
	assert.Len(t, rewriteAll(t, blocks.Rust, "new($A)", "T { a: $A }", "let t = new(a);").Rewritten, 1)
}

func TestASpliceDoesNotSplitAName(t *testing.T) {
	assert.Empty(t, rewriteAll(t, blocks.C, "o($X)", "p($X)", "x = fo\\\no(1);").Rewritten)
}
