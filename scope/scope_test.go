package scope_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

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

// checkMarks checks texts in which a mark before a token says what that means. Tokens with
// one digit belong to one declaration, and those with different digits do not.
func checkMarks(t *testing.T, lang *parser.Language, head string, texts ...string) {
	meanings := map[string]scope.Meaning{"b": scope.Builtin, "-": scope.Undeclared, "?": scope.Unknown, "n": scope.NoName}
	for _, marked := range texts {
		src, marks := unmark(head + marked)
		file, root := open(t, lang, src)
		byMark := map[string]*scope.Declaration{}
		byDeclaration := map[*scope.Declaration]string{}
		for offset, mark := range marks {
			name := file.Resolve(root.TokenAt(offset))
			if want, ok := meanings[mark]; ok {
				assert.Equal(t, want, name.Meaning, "%s at %d", marked, offset-len(head))
				continue
			}
			require.Equal(t, scope.Declared, name.Meaning, "%s at %d", marked, offset-len(head))
			if byMark[mark] == nil && byDeclaration[name.Declaration] == "" {
				byMark[mark], byDeclaration[name.Declaration] = name.Declaration, mark
			}
			assert.True(t, byMark[mark] == name.Declaration, "%s at %d", marked, offset-len(head))
		}
	}
}

func TestGo(t *testing.T) {
	checkMarks(t, golang.Language, "package p; ",
		`import (‹1›"math/rand/v2"; ‹2›f "fmt"); var _ = ‹1›rand.‹?›N(‹2›f.X, ‹-›fmt.X, ‹b›len, ‹3›g); func ‹3›g()`,
		`func f(‹1›a, b [‹-›a]T) (‹2›c T) { ‹1›a, ‹3›d := ‹1›a, ‹-›d; { ‹4›c := ‹2›c; _ = ‹4›c }; ‹n›_ = ‹3›d }`,
		`func (t *T[‹1›K, ‹2›V]) ‹?›f(k ‹1›K) ‹2›V; func g[‹3›A []‹4›B, ‹4›B any](a ‹3›A); var _ = ‹-›f`,
		`func f() { var ‹1›x = ‹-›x; type ‹2›T []‹2›T; const ‹3›c = ‹-›c; _ = ‹1›x + ‹3›c }`,
		`func f(‹1›x T) { for _, ‹2›x := range ‹1›x { ‹3›x := ‹2›x; g(‹3›x) }; for ‹1›x = range y {} }`,
		`func f(‹1›x T) { switch ‹2›x := ‹1›x.(type) { case ‹1›x: ‹2›x, y := 1, 2; default: g(‹2›x) } }`,
		`func f(‹1›x T) { select { case ‹2›x := <-‹1›x: g(‹2›x); default: g(‹1›x) } }`,
		`func f() { if ‹1›x := 1; a { } else if ‹2›x := ‹1›x; b { g(‹2›x) }; g(‹-›x) }`,
		`func f(‹1›k T) { _ = T{‹?›k: ‹1›k}; _ = map[T]T{‹1›k: 1}; _ = struct{ ‹?›k T }{‹?›k: 1} }`,
		`func f(‹2›L T) { goto ‹1›L; { ‹1›L: g(‹2›L) }; func() { goto ‹-›L }() }`,
		`func f() { for { ‹1›break; switch { case a: ‹2›break; ‹3›continue }; ‹3›continue; func() { ‹-›break } } }`,
		`func f() { ‹1›return; func() { ‹2›return }(); for { ‹1›return; ‹n›break L } }`,
		// Broken code.
		`func f(‹1›a T) { ‹2›b := ‹1›a +; g(‹2›b, ‹1›a`,
		`func f() { ‹1›x := 1; ) ‹1›x ]; g(‹1›x) }`,
	)
}

func TestGraphQL(t *testing.T) {
	checkMarks(t, graphql.Language, "",
		`type ‹1›T implements ‹2›I { ‹n›T: [‹1›T], b: ‹b›Int, c: ‹-›U } interface ‹2›I { a: ID } extend type ‹1›T @‹-›d`,
		`query A($‹1›v: ‹3›T) { f(a: $‹1›v) ...‹4›T } query B($‹2›v: ID) { f(a: $‹2›v, b: $‹-›w) }
		 scalar ‹3›T fragment ‹4›T on ‹3›T { f(a: $‹?›v) @‹b›skip(if: true) }`,
	)
}

func TestToyC(t *testing.T) {
	checkMarks(t, toyC(t), "",
		`int f() { return ‹-›a + ‹1›g(); } int ‹2›a; int ‹1›g(int ‹3›g) { return ‹2›a + ‹3›g; }`,
		`int f(int ‹1›a) { { ‹1›a; int ‹2›a = 1; ‹2›a; } return ‹1›a; }`,
	)
}

func TestGrammars(t *testing.T) {
	checkMarks(t, grammar.Language, "holly 1; ",
		`language x @fragments(‹2›B); rule A = ‹?›B:‹2›B* % ‹1›T ‹-›C; token ‹1›T = "t"; rule ‹2›B = ‹1›T; operators ‹2›B = left ‹1›T;`,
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
