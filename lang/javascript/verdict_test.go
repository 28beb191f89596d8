package javascript_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/lang/javascript"
	"github.com/holly-syntax/holly/red"
)

func messages(root red.Node) (found []string) {
	for _, d := range root.Diagnostics() {
		found = append(found, fmt.Sprintf("%v: %s", root.Location(d.Span.Start), d.Message))
	}
	return found
}

func TestMistakes(t *testing.T) {
	for _, c := range [][3]string{
		{".js", "let a: number", "1:6: type annotation needs TypeScript or TSX"},
		{".ts", "a = <b c>d", `1:8: expected ">"`},
		{".js", "function f()\ng()", "1:13: function with no body needs TypeScript"},
		{".js", "function f() { await g() }", `1:22: expected ";"`},
		{".js", "async function f() { let await }", `1:26: "await" cannot be a name here`},
		{".js", "a ?? b || c", `1:1: "??" cannot be mixed`},
		{".js", "-a ** b", `1:1: the left operand of "**"`},
		{".js", "a + () => {}", `1:6: expected expression`},
		{".js", "a++.b", `1:4: expected ";"`},
		{".js", "({ async\n a() {} })", `2:2: a line break is not allowed`},
		{".js", "<a></b>", "1:1: <a> is closed by </b>"},
		{".js", "f(\n  <a>\n  </a\n)\ng()", "3:6: something on this line is not closed"},
		{".ts", "f(({ a }: B, c d) => {})", `1:16: expected "," or ")"`},
		{".js", "function f() {\n  if (a) {\n    b()\n  c()\n}\n", `4:3: expected "}"`},
		{".js", "function f() {\n  if (a)\n    b()\n  }\n  c()\n}\n", `4:3: unexpected "}"`},
	} {
		found := messages(hollytest.RoundTrip(t, languageOf(c[0]), c[1]))
		assert.True(t, len(found) == 1 && strings.HasPrefix(found[0], c[2]), "%q: %q", c[1], found)
	}
}

func statements(root red.Node) (texts []string) {
	for stmt := range root.Field("body").Elements() {
		texts = append(texts, stmt.Text())
	}
	return texts
}

func TestWhereStatementsEnd(t *testing.T) {
	for _, want := range [][]string{
		{"a\n(b)"}, {"a++", "(b)"}, {"a", "++b"}, {"a = () => {}", "[b]"}, {"a as B", "(c)"}, {"async", "function f() {}"},
		{"type", "A = 1"}, {"let\na"}, {"class A { [a] = 1; [b]() {} [c: d]: e }"}, {"type A = { [B in C]: D; [e]: F }"},
		{"do ; while (a)", "b"}, {"a\n/b/g"}, {"f<T>", "a"}, {"declare", "let a"},
		{"let a: typeof import('b').default.c<D>"}, {"f<<T>(a: T) => T>(b << c)"}, {"a as number < b as B <= c"},
		{"declare function f(...a: A,)", "declare const { b }: B"}, {"import 'a'\nwith { b: 'c' }"},
		{"(function () {\nfunction f() {}\n  })"}, {"if (a) {\n    b\n    }"},
	} {
		root := hollytest.RoundTrip(t, javascript.TypeScript, strings.Join(want, "\n"))
		assert.Empty(t, messages(root), want)
		assert.Equal(t, want, statements(root))
	}
}

func TestALineAtTheMarginEndsWhatWasLeftOpen(t *testing.T) {
	for _, open := range []string{"g(a, [b", "x = {a:", "if (a) {", "class C {", "y = <a b={c", "z = `${a", "let t: A<"} {
		for _, next := range []string{"function h() {}", "class D {}", "import 'a'", "export {}"} {
			root := hollytest.RoundTrip(t, javascript.TSX, "function f() {\n  "+open+"\n\n"+next+"\n")
			assert.Len(t, root.Diagnostics(), 1, "%s %s", open, next)
			assert.Equal(t, []string{next}, statements(root)[1:], open)
		}
	}
}
