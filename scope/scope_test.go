package scope_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/namecases"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/graphql"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/parser/grammar"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/scope"
	"github.com/holly-syntax/holly/syntax"
)

func open(t *testing.T, lang *parser.Language, src string) (*scope.File, red.Node) {
	t.Helper()
	root, err := lang.Parse(src)
	require.NoError(t, err)
	return scope.New(lang, root), root
}

func toyC(t *testing.T) *parser.Language {
	loaded, err := grammar.Load(testenv.Read(t, "../examples/toyc/toyc.holly"), grammar.Funcs{})
	require.NoError(t, err)
	return loaded.Language
}

var mark = regexp.MustCompile(`‹(.)›`)

// unmark returns a text without its marks, and each mark by the offset that it stood at.
func unmark(marked string) (src string, marks map[int]string) {
	marks = map[int]string{}
	for {
		at := mark.FindStringSubmatchIndex(marked)
		if at == nil {
			return marked, marks
		}
		marks[at[0]], marked = marked[at[2]:at[3]], marked[:at[0]]+marked[at[1]:]
	}
}

// checkMarks is namecases.Meanings for texts that share a head.
func checkMarks(t *testing.T, lang *parser.Language, head string, texts ...string) {
	for _, text := range texts {
		namecases.Meanings(t, lang, head+text)
	}
}

func TestGo(t *testing.T) {
	checkMarks(t, golang.Language, "package p; ",
		`import ("math/rand/v2"«1»; f«2» "fmt"); var _ = rand«1».N«?»(f«2».X, fmt«-».X, len«b», g«3»); func g«3»()`,
		`func f(a«1», b [a«-»]T) (c«2» T) { a«1», d«3» := a«1», d«-»; { c«4» := c«2»; _ = c«4» }; _«n» = d«3» }`,
		`func (t *T[K«1», V«2»]) f«?»(k K«1») V«2»; func g[A«3» []B«4», B«4» any](a A«3»); var _ = f«-»`,
		`func f() { var x«1» = x«-»; type T«2» []T«2»; const c«3» = c«-»; _ = x«1» + c«3» }`,
		`func f(x«1» T) { for _, x«2» := range x«1» { x«3» := x«2»; g(x«3») }; for x«1» = range y {} }`,
		`func f(x«1» T) { switch x«2» := x«1».(type) { case x«1»: x«2», y := 1, 2; default: g(x«2») } }`,
		`func f(x«1» T) { select { case x«2» := <-x«1»: g(x«2»); default: g(x«1») } }`,
		`func f() { if x«1» := 1; a { } else if x«2» := x«1»; b { g(x«2») }; g(x«-») }`,
		`func f(k«1» T) { _ = T{k«?»: k«1»}; _ = map[T]T{k«1»: 1}; _ = struct{ k«?» T }{k«?»: 1} }`,
		`func f(L«2» T) { goto L«1»; { L«1»: g(L«2») }; func() { goto L«-» }() }`,
		`func f() { for { break«1»; switch { case a: break«2»; continue«1» }; continue«1»; func() { break«-» } } }`,
		`func f() { return«1»; func() { return«2» }(); for { return«1»; break«n» L } }`,
		// Broken code.
		`func f(a«1» T) { b«2» := a«1» +; g(b«2», a«1»`,
		`func f() { x«1» := 1; ) x«1» ]; g(x«1») }`,
	)
}

func TestGraphQL(t *testing.T) {
	checkMarks(t, graphql.Language, "",
		`type T«1» implements I«2» { T«n»: [T«1»], b: Int«b», c: U«-» } interface I«2» { a: ID } extend type T«1» @d«-»`,
		`query A($v«1»: T«3») { f(a: $v«1») ...T«4» } query B($v«2»: ID) { f(a: $v«2», b: $w«-») }
		 scalar T«3» fragment T«4» on T«3» { f(a: $v«?») @skip«b»(if: true) }`,
	)
}

func TestToyC(t *testing.T) {
	checkMarks(t, toyC(t), "",
		`int f() { return a«-» + g«1»(); } int a«2»; int g«1»(int g«3») { return a«2» + g«3»; }`,
		`int f(int a«1») { { a«1»; int a«2» = 1; a«2»; } return a«1»; }`,
	)
}

func TestGrammars(t *testing.T) {
	checkMarks(t, grammar.Language, "holly 1; ",
		`language x @fragments(B«2»); rule A = B«?»:B«2»* % T«1» C«-»; token T«1» = "t"; rule B«2» = T«1»; operators B«2» = left T«1»;`,
	)
}

func TestALanguageWithoutNamesHasNone(t *testing.T) {
	file, root := open(t, json.Language, `{"a": 1}`)
	assert.Empty(t, slices.Collect(file.Around(root.FullSpan())))
	assert.Empty(t, file.InSight(3))

	other := scope.New(golang.Language, root)
	assert.Empty(t, other.TopLevel())
	assert.Empty(t, other.InSight(3))
	assert.Equal(t, scope.NoName, other.At(1).Meaning)
}

func TestInSight(t *testing.T) {
	for marked, want := range map[string]string{
		`func f(a T) { b := 1; { c := 1 }‹x›; d := 1 }; var g T`:        "b a f g",
		`func f(a T) { a := func(b T) { a := 1; ‹x› } }`:                "a b f",
		"func f() { switch { case a: b := 1\n\n‹x›\ncase c: d := 1 } }": "b f",
		`func f(a T) { g(‹x›`:                                           "a f",
		`func f(a T) {} ‹x›`:                                            "f",
	} {
		src, marks := unmark("package p; " + marked)
		file, _ := open(t, golang.Language, src)
		var got []string
		for offset := range marks {
			for _, d := range file.InSight(offset) {
				if d.Namespace != syntax.Jumps {
					got = append(got, d.Name)
				}
			}
		}
		assert.Equal(t, want, strings.Join(got, " "), marked)
	}
}

func TestUnusedAndDuplicate(t *testing.T) {
	file, root := open(t, golang.Language,
		`package p; var g, g T; func f(p, p T) { a, b, c := 1, 2, 3; a = b; var c T; L: M: for { c++; break L } }`)
	var unused, duplicate []string
	for name := range file.Around(root.FullSpan()) {
		if name.Declares && name.Declaration.Unused {
			unused = append(unused, name.Text)
		}
		if name.Declares && name.Declaration.Duplicate {
			duplicate = append(duplicate, name.Text)
		}
	}
	assert.Equal(t, []string{"a", "c", "M"}, unused)
	assert.Equal(t, []string{"g", "p", "c"}, duplicate)
}

func TestEffect(t *testing.T) {
	for expr, want := range map[string]string{
		"a + g(b)": "g(b)", "-<-c": "<-c", "len(s) + int(n)": "", "[]byte(s)": "", "len(g())": "g()", "cap(s)": "cap(s)",
		"func() { g() }": "", "func() { g() }()": "func() { g() }()", "append(s)": "append(s)", "T{a, func() { b++ }}": "",
	} {
		const head = "package p; func f(cap T) { x = h("
		file, _ := open(t, golang.Language, head+expr+") }")
		assert.Equal(t, want, file.Effect(syntax.Span{End: len(expr)}.Shift(len(head))).Text(), expr)
	}
}

func TestRename(t *testing.T) {
	for _, c := range []struct {
		lang        *parser.Language
		marked, to  string
		want        string
		refusedWith error
	}{
		{golang.Language, `func f(‹x›a T) { g(a, b.a); { a := 1; g(a) } }`, "b2",
			`func f(b2 T) { g(b2, b.a); { a := 1; g(a) } }`, nil},
		{golang.Language, `func f(a T) { g(a); { ‹x›b := a; g(b) } }`, "a", `func f(a T) { g(a); { a := a; g(a) } }`, nil},
		{golang.Language, `func f(‹x›a T) { g(len(a)) }`, "len", "", scope.ErrCapture},
		{golang.Language, `func f(‹x›a T) { { b := 1; g(a, b) } }`, "b", "", scope.ErrCapture},
		{golang.Language, `func f(‹x›a T) { _ = T{b: 1} }`, "b", "", scope.ErrCapture},
		{golang.Language, `func f() (b T) { { ‹x›a := 1; g(a); return } }`, "b", "", scope.ErrCapture},
		{golang.Language, `func f() (‹x›a T) { { b := 1; g(b); return } }`, "b", "", scope.ErrCapture},
		{golang.Language, `func f(‹x›a, b T) {}`, "b", "", scope.ErrClash},
		{golang.Language, `func f(a T) { ‹x›b, c := g() }`, "a", "", scope.ErrClash},
		{golang.Language, `import "fmt"; var ‹x›a T`, "fmt", "", scope.ErrClash},
		{golang.Language, `func f(‹x›a T) { _ = T{a: a} }`, "b", "", scope.ErrUnsure},
		{golang.Language, `type ‹x›T int; type U struct{ *T }`, "V", "", scope.ErrUnsure},
		{golang.Language, `import ‹x›"fmt"`, "f", "", scope.ErrNotAName},
		{golang.Language, `func f() { for { ‹x›break } }`, "f", "", scope.ErrNotAName},
		{golang.Language, `func f(‹x›a T) {}`, "func", "", scope.ErrNotAName},
		{golang.Language, `func f(‹x›a T) {}`, "a, b", "", scope.ErrNotAName},
		{golang.Language, `func f(‹x›a T) {}`, "_", "", scope.ErrNotAName},
		{golang.Language, `func f(‹x›a T) {}`, "", "", scope.ErrNotAName},
		{graphql.Language, `query($‹x›a: A) { a(a: $a) }`, "b", `query($b: A) { a(a: $b) }`, nil},
		{graphql.Language, `query($‹x›a: A) { ...F } fragment F on T { f(a: $a) }`, "b", "", scope.ErrUnsure},
		{graphql.Language, `query($‹x›a: A) { ...F } fragment F on T { f(a: $b) }`, "b", "", scope.ErrUnsure},
		{graphql.Language, `{ ...F } fragment ‹x›F on T { f }`, "on", "", scope.ErrNotAName},
		{toyC(t), `int ‹x›f() { return f(); }`, "g", `int g() { return g(); }`, nil},
	} {
		head := ""
		if c.lang == golang.Language {
			head = "package p; "
		}
		src, marks := unmark(head + c.marked)
		file, _ := open(t, c.lang, src)
		for offset := range marks {
			edits, err := file.Rename(file.At(offset).Declaration, c.to)
			require.ErrorIs(t, err, c.refusedWith, "%s to %s", c.marked, c.to)
			if got, _ := syntax.Apply(src, edits...); err == nil {
				assert.Equal(t, head+c.want, got)
			}
		}
	}
}

// counted returns a File that counts the names which it looks at.
func counted(t *testing.T, src string) (*scope.File, *int) {
	file, _ := open(t, golang.Language, src)
	count, bind := new(0), file.Hooks.Bind
	file.Hooks.Bind = func(token red.Node, b *parser.Binding) {
		*count++
		bind(token, b)
	}
	return file, count
}

func repeat(format string, count int) string {
	var all strings.Builder
	for i := range count {
		fmt.Fprintf(&all, format, i+1, i)
	}
	return all.String()
}

func TestAQuestionResolvesOneFunction(t *testing.T) {
	src := "package p\n" + repeat("func f%d(a, b T) { c := f%d(a, b); g(a, b, c) }\n", 1000)
	file, count := counted(t, src)
	name := file.At(strings.Index(src, "f500(a, b);"))
	assert.Equal(t, strings.Index(src, "f500(a, b T"), name.Declaration.Token.Span().Start)
	assert.Less(t, *count, 1000+20, "the name of each function, and the names in one")
}

func TestHugeFunctionsTakeLinearWork(t *testing.T) {
	for shape, format := range map[string]string{
		"declarations": "v%d := v%d\n", "blocks": "{ v, w := %d, %d; g(v, w) }\n",
		"else-if": "if v := v+%d; v > 0 { L%d: break } else ",
	} {
		allocations := func(count int) float64 {
			src := "package p; func f() { " + repeat(format, count) + "{} }"
			_, root := open(t, golang.Language, src)
			require.False(t, root.HasErrors(), shape)
			return testing.AllocsPerRun(1, func() { scope.New(golang.Language, root).At(len(src) / 2) })
		}
		assert.Less(t, allocations(100_000), 11*allocations(10_000), shape)
	}
}
