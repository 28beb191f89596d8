package rewrite_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/ast"
	"github.com/holly-syntax/holly/lang/blocks"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/graphql"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/parser/grammar"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// goBody returns a Go file whose one function has the given lines.
func goBody(body string) string {
	return "package p\n\nfunc f() {\n\t" + strings.ReplaceAll(body, "\n", "\n\t") + "\n}\n"
}

func findAll(t *testing.T, lang *parser.Language, pattern, src string) (*rewrite.Pattern, red.Node, []rewrite.Match) {
	t.Helper()
	p, err := rewrite.NewPattern(lang, pattern)
	require.NoError(t, err, pattern)
	root, err := lang.Parse(src)
	require.NoError(t, err)
	matches, err := p.Find(root)
	require.NoError(t, err)
	require.True(t, len(matches) == 0 || p.MayMatch(src), "%s is ruled out", pattern)
	return p, root, matches
}

func matchTexts(matches []rewrite.Match) string {
	var texts []string
	for _, m := range matches {
		texts = append(texts, m.Text())
	}
	return strings.Join(texts, " ‖ ")
}

func TestPatternsMatch(t *testing.T) {
	const top = "package p\n"
	for lang, cases := range map[*parser.Language][]struct{ pattern, src, want string }{
		golang.Language: {
			{"f($X)", goBody("f(1); f(); f(1, 2); f(xs...); _ = f /* c */ (\nf(a+b),\n)"), "f(1) ‖ f /* c */ (\n\tf(a+b),\n\t) ‖ f(a+b)"},
			{"f($$$)", goBody("f(); f(1, 2); f(xs...)") + "type I interface{ f(int) }", "f() ‖ f(1, 2) ‖ f(xs...)"},
			{"f($X...)", goBody("f(xs); f(xs...,\n)"), "f(xs...,\n\t)"},
			{"f($$$, x, $$$, y)", goBody("f(x, y); f(y, x); f(1, x, 2, y, y)"), "f(x, y) ‖ f(1, x, 2, y, y)"},
			{"$X == $X", goBody("_ = a[i] == a[ i ]; _ = a == b; _ = f(a, b) == f(a)"), "a[i] == a[ i ]"},
			{"g(f($$$, $X, $$$), $X)", goBody("g(f(1, 2, 3), 3); g(f(1), 2)"), "g(f(1, 2, 3), 3)"},
			{"f($$$A, 0, $$$A)", goBody("f(1, 0, 0, 1, 0); f(1, 0, 2); f(0)"), "f(1, 0, 0, 1, 0) ‖ f(0)"},
			{"interface{}", top + "var a interface{} = interface { }(nil)\nfunc f(...interface{}) interface{ m() }", "interface{} ‖ interface { } ‖ interface{}"},
			{"$A.$B", top + "var a b.C = d.e", "b.C ‖ d.e"},
			{"$A * $B", top + "var _ struct{ a *b } = c * d", "c * d"},
			{"$A *T", top + "var _ struct{ a *T }; func f(b *T)", "a *T ‖ b *T"},
			{"func $F($A, b int)", top + "func f(a, b int); func g(a T, b int)", "func f(a, b int) ‖ func g(a T, b int)"},
			{"type $SPEC", top + "type A int; type (B int)", "type A int"},
			{"$A $OP $A", goBody("_ = a - a; _ = a - b"), "a - a"},
			{"var $X $T = $T($_)", goBody("var a *b.C = (x); var d b.C = b.C(x)"), "var d b.C = b.C(x)"},
			{"if $C { $$$ }", goBody("if a { b; c }; if x := 1; x {}; if d {} else {}"), "if a { b; c }"},
			{"if $C $BLOCK", goBody("if a { b }"), "if a { b }"},
			{"defer $CALL", goBody("defer a.b()"), "defer a.b()"},
			{"return $$$", goBody("return; return a, b"), "return ‖ return a, b"},
			{"$$$, err := $_", goBody("a, b, err := f(); err := g(); a := h()"), "a, b, err := f() ‖ err := g()"},
			{"switch $X { $$$ }", goBody("switch a { case 1: b; default: }"), "switch a { case 1: b; default: }"},
			{"switch $X {\n$$$\ndefault:\n$$$\n}", goBody("switch a { case 1: }; switch a { case 1: b; default: c }"), "switch a { case 1: b; default: c }"},
			{"case $X: $$$", goBody("switch a { case 1: b; case 2, 3: }"), "case 1: b"},
			{"$M.Lock(); $$$; $M.Unlock()", goBody("a.Lock(); b.Unlock(); a.Unlock(); c.Lock()"), "a.Lock(); b.Unlock(); a.Unlock()"},
			{"func $F($$$) error { $$$ }", top + "func a(x, y int) error { b() }\nfunc c() {}", "func a(x, y int) error { b() }"},
			{"func $F($$$) $$$ { $$$ }", top + "func a() (int, error) {}\nfunc c() {}", "func a() (int, error) {} ‖ func c() {}"},
			{"func $F(ctx C, $$$) {}", top + "func a(ctx C) {}\nfunc b(ctx C, x, y int) {}\nfunc c(C) {}", "func a(ctx C) {} ‖ func b(ctx C, x, y int) {}"},
			{"func $F($$$, e error) {}", top + "func a(x int, e error) {}\nfunc b() {}", "func a(x int, e error) {}"},
			{"func ($R) $F() {}", top + "func (t *T) a() {}\nfunc b() {}", "func (t *T) a() {}"},
			{"import $P", top + "import \"a\"\nimport b \"c\"", `import "a" ‖ import b "c"`},
			{"import ($$$)", top + "import (\"a\"; \"b\")", `import ("a"; "b")`},
			{"$N string", top + "type T struct{ a string }\nfunc f(b string)", "a string ‖ b string"},
			{"Name: $V", goBody(`_ = T{Name: "a", Age: 1}`), `Name: "a"`},
			{"Close() error", top + "type I interface{ Close() error }", "Close() error"},
			{`f("$X")`, goBody(`f("$X"); f("y")`), `f("$X")`},
			{"f(`a\nb`)", "package p\r\nvar _ = f(`a\r\nb`)", "f(`a\r\nb`)"},
			{"f($X)", goBody("x := := 1\nf(1)\nf(2 3)\nf("), "f(1)"},
		},
		json.JSONC: {
			{`"a": $X`, `{"a": {"a": 1}, "b": 2}`, `"a": {"a": 1} ‖ "a": 1`},
			{`{$K: $K}`, `[{"a": "a"}, {"a": "b"}]`, `{"a": "a"}`},
			{`{$M}`, `[{}, {"a": 1,}]`, `{"a": 1,}`},
			{`{$$$, "b": true, $$$}`, `[{"b": true}, {"a": 1, "b": true, "c": 2}, {"b": 1}]`, `{"b": true} ‖ {"a": 1, "b": true, "c": 2}`},
			{`[$_, $$$]`, `[[], [1]]`, `[[], [1]] ‖ [1]`},
			{`1, 2`, `[1, 2, 1, 3, 1, 2]`, `1, 2 ‖ 1, 2`},
		},
		graphql.Language: {
			{"user(id: $X) { $$$ }", "{ user(id: $id) { a b } user(x: 1) { a } }", "user(id: $id) { a b }"},
			{"id: $id", "{ a(id: $id) b(id: $other) c(x: {id: $id}) }", "id: $id ‖ id: $id"},
			{"id: $$NAME", "{ a(id: $id) b(id: 1) }", "id: $id"},
			{`id: \$ID`, "{ a(id: $ID) b(id: $id) }", "id: $ID"},
			{"$F: String", "type T { a: String b(c: String): Int }", "a: String ‖ c: String"},
			{"type $T { $$$ id: ID! $$$ }", "type A { a: Int id: ID! b: Int } type B { a: Int }", "type A { a: Int id: ID! b: Int }"},
			{"query $N($$$) { a $$$REST }", "query Q($x: Int) { a, b c }", "query Q($x: Int) { a, b c }"},
			{"@deprecated($$$)", `type T { a: Int @deprecated(reason: "x") }`, `@deprecated(reason: "x")`},
			{"a b", "{ a b c a }", "a b"},
		},
		grammar.Language: {
			{"rule $N = $A | $B;", "holly 1; rule A = B | C; rule B = C;", "rule A = B | C;"},
		},
		blocks.Java: {
			{"$($X).hide()", "$(a).hide(); b(a).hide()", "$(a).hide()"},
			{"f($$$, $X)", "f(a + b, c); f(a); '$X'", "f(a + b, c) ‖ f(a)"},
		},
		blocks.CSharp: {
			{`$"a{$X}"`, `$"a{b}" + $"c{d}"`, `$"a{b}"`},
		},
	} {
		for _, c := range cases {
			t.Run(lang.Name()+" "+c.pattern, func(t *testing.T) {
				_, _, matches := findAll(t, lang, c.pattern, c.src)
				assert.Equal(t, c.want, matchTexts(matches))
			})
		}
	}
}

func TestBadPatterns(t *testing.T) {
	for pattern, want := range map[string]string{
		" // c":                    "it is empty",
		"$$$XS":                    "only $$$XS",
		"f($X":                     `the pattern is not go: 1:5: expected`,
		"f(\n$x)":                  "2:1: unexpected character \"$\" (a variable is written in capitals, as in $X)",
		strings.Repeat("a+", 1000): "limit of 1000 tokens",
	} {
		_, err := rewrite.NewPattern(golang.Language, pattern)
		assert.ErrorContains(t, err, want)
	}
}

func TestMatchPositionsAndCaptures(t *testing.T) {
	p, _, matches := findAll(t, json.JSONC, "[$X, $$$REST]", "\ufeff[\"é\", [1],\r\n\r [2, 3, 4]]")
	assert.Equal(t, []string{"X", "REST"}, p.Variables())
	var got []string
	for _, m := range matches {
		got = append(got, m.Position.String()+" "+m.Get("X").Text()+" "+m.Get("REST").Text()+m.Get("NONE").Text())
	}
	assert.Equal(t, []string{"1:1 \"é\" [1],\r\n\r [2, 3, 4]", "1:7 1 ", "3:2 2 3, 4"}, got)
}

func TestPatternsCombineWithQueries(t *testing.T) {
	loop, root, _ := findAll(t, golang.Language, "for { $$$ }", goBody(`f(1, "a"); for { f("b", 2); f(3); a; b }`))
	call, _, _ := findAll(t, golang.Language, "f($$$, $X, $$$)", "")
	matches, err := call.Where("X", func(c rewrite.Capture) bool { return c.Node().Kind() == golang.KindStringLit }).Find(root)
	require.NoError(t, err)
	assert.Equal(t, `f(1, "a") ‖ f("b", 2)`, matchTexts(matches))
	assert.Equal(t, `"a"`, matches[0].Get("X").Text())
	assert.Equal(t, `f("b", 2)`, ast.And(call.Query(), ast.Inside(loop.Query())).First(root).Text())

	row, _, _ := findAll(t, golang.Language, "$X; b", "")
	assert.Equal(t, "a", row.Query().First(root).Text())
	assert.Panics(t, func() { call.Where("Y", nil) })
}

func TestMayMatchRulesFilesOut(t *testing.T) {
	p, _, _ := findAll(t, golang.Language, "a.New($X)", "")
	assert.False(t, p.MayMatch("a.NewReader(x); New"))
	assert.False(t, p.MayMatch("b.New(x)"))
	assert.True(t, p.MayMatch("a. // c\n New /* d */ (x)"))
}

// Find has a budget of steps that is linear in the text, so an error here would
// be a blow-up.
func TestManyRunsStayLinear(t *testing.T) {
	long := "[" + strings.Repeat("[0], ", 30_000) + "1]"
	for _, pattern := range []string{"[$$$, $$$, $$$, $$$, 2]", "[$$$A, [$X], $$$B, [$$$C], $$$D, 2, $$$]", "[0], $$$, [0], $$$, 2"} {
		_, _, matches := findAll(t, json.Language, pattern, long)
		assert.Empty(t, matches, pattern)
	}
	p, _, _ := findAll(t, json.Language, "[$$$A, $$$B, $$$A, $$$B, 2]", "")
	root, _ := json.Language.Parse(long)
	_, err := p.Find(root)
	assert.ErrorContains(t, err, "too many ways")
}

// To count the slots again for each element would take longer than a test may.
func TestSearchOfAListWithManySkippedTokens(t *testing.T) {
	_, _, matches := findAll(t, json.Language, "[$$$A, 1]", "[[1], ["+strings.Repeat(",", 1_000_000)+"]]")
	assert.Len(t, matches, 1)
}

// This is case L1.
func TestSearchOfDeepTrees(t *testing.T) {
	const head = "package p; var _ = "
	_, _, matches := findAll(t, golang.Language, "g($X)", head+strings.Repeat("g(", 5000)+"0"+strings.Repeat(")", 5000))
	assert.Len(t, matches, 5000)
	_, _, matches = findAll(t, golang.Language, "($X)", head+strings.Repeat("(", 100_000)+"0"+strings.Repeat(")", 100_000))
	assert.Empty(t, matches)
	_, _, matches = findAll(t, golang.Language, "$A + $B", head+"1"+strings.Repeat("+1", 49_999))
	assert.Len(t, matches, 49_999)
}

func TestPositionsOfManyMatches(t *testing.T) {
	p, err := rewrite.NewPattern(golang.Language, "f($X)")
	require.NoError(t, err)
	root, _ := golang.Language.Parse(syntax.ByteOrderMark + "package p; var _ = []T{" + strings.Repeat("f(`é`), f(f(1)),\r\n\t", 50) + "}")
	matches, err := p.Find(root)
	require.NoError(t, err)
	require.Len(t, matches, 150)
	for _, m := range matches {
		assert.Equal(t, root.Location(m.Node().Span().Start), m.Position)
	}
}
