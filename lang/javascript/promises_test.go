package javascript_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/javascript"
	"github.com/holly-syntax/holly/syntax"
)

const (
	script = `import a, { b as c } from "d" with { type: "json" }; // comment
export default async function* f({ e = 1, ...g }, [, h]) {
  for await (const i of j) if (i) /k/.test(i); else continue;
  switch (l?.[0] ?? new M) {
    case 1: await (yield);
    default:
      n = async (o = (p)) => ({ get q() { return r / 2; } });
  }
}
class S extends T { static #u = ` + "`v${w`x`}`" + `; }
`
	tags = `const a = (
  <B.c d="e" {...f} g={h > 1}>
    it's {i ? <j /> : <>k</>}
  </B.c>
);
`
)

func TestPromisesOnAllForms(t *testing.T) {
	types := testenv.Read(t, "testdata/types.ts")
	require.False(t, hollytest.RoundTrip(t, javascript.Language, script+tags).HasErrors())
	hollytest.Check(t, javascript.Language, script, strings.ReplaceAll(script, "\n", "\r\n"))
	hollytest.Check(t, javascript.TypeScript, types, script)
	hollytest.RandomEdits(t, javascript.TSX, tags+"f(<T,>(l: T) => <M<T> />);\n", 2000, 1)
	hollytest.Nesting(t, javascript.TSX, tags)
}

func TestRandomEditsOfRealFiles(t *testing.T) {
	for i, path := range realFiles(t, 60, slices.Concat(ofTypeScript, ofJavaScript)) {
		src := testenv.Read(t, path)
		hollytest.RandomEdits(t, languageOf(path), src[:min(len(src), 6000)], testenv.Steps(t, 100), uint64(i))
	}
}

// work returns what it costs to type a key at an offset.
func work(t *testing.T, doc *incremental.Document, at int, key string) int {
	t.Helper()
	change, err := doc.Edit(syntax.Edit{Span: syntax.Span{}.Shift(at), Text: key})
	require.NoError(t, err)
	doc.Undo()
	return change.Built + change.Relexed
}

// Each key goes into a function in the middle of a long file. Most of them are mistakes.
func TestAKeyCostsWhatItChanges(t *testing.T) {
	const function = "export function f(a: A<B>) {\n  if (a) {\n    return g(a, [b]);\n  }\n}\n"
	doc, err := incremental.Open(javascript.TypeScript, strings.Repeat(function, 2000))
	require.NoError(t, err)
	for _, key := range []string{"x", "(", ")", "{", "}", "'", "<", "/", "\n"} {
		for at := range len(function) {
			assert.Less(t, work(t, doc, 1000*len(function)+at, key), 1500, "%q at %d", key, at)
		}
	}
}

// Each text is pasted at the end of a document, which counts the work. That is large, so that no reparse gives up.
func TestNestedAttemptsAreLinear(t *testing.T) {
	before := "'" + strings.Repeat(" ", 16<<20) + "';" + strings.Repeat("\na;", 50) + "\n"
	for _, c := range [][3]string{
		{"(a = ", "b", ")"}, {"(a = ", "b", ") => c"}, {"(a = ", "b b", ")"}, {"({[", "a", "]() {}})"}, {"f<T>(", "a", ")"},
		{"a<", "b", ">"}, {"async(", "a", ")"}, {"a ? (b) : c => ", "d", ""}, {"a ? (", "b b", ") : c"},
		{"<a b={", "c", "} />"}, {"<a>/*</a>;", "", ""}, {"/[/*]/;", "*/", ""},
	} {
		cost := func(depth int) int {
			doc, err := incremental.Open(javascript.TSX, before)
			require.NoError(t, err)
			return work(t, doc, len(before), strings.Repeat(c[0], depth)+c[1]+strings.Repeat(c[2], depth))
		}
		large := cost(800)
		assert.Less(t, large, 5*cost(200), c)
		assert.Less(t, large, len(before), c)
	}
}
