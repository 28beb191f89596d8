package refactor_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holly-syntax/holly/lang/golang/refactor"
)

func TestATemplateCapturesNoName(t *testing.T) {
	const (
		swap   = "swap($A, $B) -> { tmp := $A; $A = $B; $B = tmp }"
		repeat = "repeat($N, $X) -> for i := range $N { use(i, $X) }"
		count  = "for i := 0; i < $N; i++ { $$$BODY } -> for i := range $N { $$$BODY }"
		hoist  = "if err := $X; err != nil { $$$BODY } -> err := $X; if err != nil { $$$BODY }"
		must   = "must($X) -> err := $X; check(err)"
		later  = "later(func() { $$$ }) -> later(func(n int) { $$$ })"
	)
	for _, c := range []struct{ rule, body, name string }{
		{swap, "swap(a, b)", ""},
		{swap, "swap(a, tmp)", "tmp"},
		{swap, "swap(a[tmp], b)", "tmp"},
		{swap, "swap(a.tmp, b.tmp); use(tmp)", ""},
		{repeat, "for i := range 3 { repeat(2, i) }", "i"},
		{repeat, "for i := range 3 { repeat(i, 2) }", ""},
		{repeat, "repeat(2, func(i int) { use(i) })", ""},
		{repeat, "repeat(2, g(func(i int) { use(i, i) }, i))", "i"},
		{repeat, "repeat(2, struct{ i int }{})", ""},
		{count, "for i := 0; i < n; i++ { use(i) }", ""},
		{hoist, "if err := g(); err != nil { return err }", ""},
		{hoist, "var err error; { if err := g(); err != nil { return err }; return err }", "err"},
		{must, "must(g()); use(err)", "err"},
		{must, "must(g(err)); { err := 1; use(err) }", ""},
		{must, "{ must(g()) }; use(err)", ""},
		{must, "switch { case a: must(g()); case b: use(err) }", ""},
		{"x := g() -> x, result := g()", "x := g(); use(result)", ""},
		{"x := g() -> x, result := g()", "{ x := g(); use(result) }", "result"},
		{"$V := g() -> var $V = g()", "x := g(); use(x)", ""},
		{"g($X) -> var v = $X", "g(1); use(v)", "v"},
		{"g($X) -> func(n int) { use($X) }(1)", "g(n)", "n"},
		{later, "later(func() { use(n) })", "n"},
		{later, "later(func() { n := 1; use(n) })", "n"},
		{later, "later(func() { { n := 1; use(n) } })", ""},
		{"func f() (result T) { $$$B } -> func g() (result T) { $$$B }", "h(result)", ""},
	} {
		pattern, template, _ := strings.Cut(c.rule, " -> ")
		src := "package p; func f() (result T) { " + c.body + " }"
		r := apply(t, "", pattern, template, src)
		if c.name == "" {
			assert.Empty(t, r.Skipped, c)
			assert.Len(t, r.Rewritten, 1, c)
		} else if assert.Len(t, r.Skipped, 1, c) {
			assert.ErrorIs(t, r.Skipped[0], refactor.ErrCapture)
			assert.ErrorContains(t, r.Skipped[0], ": "+c.name+" ")
			assert.Equal(t, src, r.Root.FullText())
		}
	}
}
