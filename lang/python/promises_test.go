package python_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/python"
	"github.com/holly-syntax/holly/syntax"
)

const allForms = `@cache(size=2)
async def f[T: int](a, /, b=(1, 2), *c: *T, d, **e) -> T:  # comment
	"""Doc."""
	with (g() as h, i): x = y = [z async for z in h if z not in {1: 2}]; del x[1:, ::2]
	try:
		match (a, b):
			case [1 | -2, *_] | {"k": C(v, w=3), **r} if (n := a < b <= c): yield from \
				lambda p=1: f"{p!r:>{d}} {{" rf'''{
					p=}''' "s"
	except* (E, F) as error:
		raise G from error
	finally: pass
type A = B
from . import (j as k,)
`

func TestPromisesOnAllForms(t *testing.T) {
	require.False(t, hollytest.RoundTrip(t, python.Language, allForms).HasErrors())
	hollytest.Check(t, python.Language, allForms, strings.ReplaceAll(allForms, "\t", "    "),
		strings.ReplaceAll(allForms, "\n", "\r\n"), "if a:\n\t b\n\t c\n  \f\n"+strings.Repeat(" ", 130)+"d\n")
}

func TestRandomEditsOfRealFiles(t *testing.T) {
	for i, path := range library(t, 40) {
		src := testenv.Read(t, path)
		hollytest.RandomEdits(t, python.Language, src[:min(len(src), 6000)], testenv.Steps(t, 100), uint64(i))
	}
}

// Each key goes into a method in the middle of a long class. Most of them are mistakes.
func TestAKeyCostsWhatItChanges(t *testing.T) {
	const method = "    def f(self, a):\n        if a:\n            return g(a, [b])\n        c = 1\n\n"
	src := "class C:\n" + strings.Repeat(method, 2000)
	for _, key := range []string{"x", "(", ")", "[", "'", ":", " ", "\n", "f'{"} {
		doc, err := incremental.Open(python.Language, src)
		require.NoError(t, err)
		for at := range len(method) {
			change, err := doc.Edit(syntax.Edit{Span: syntax.Span{}.Shift(len("class C:\n") + 1000*len(method) + at), Text: key})
			require.NoError(t, err)
			if at >= len("    def") && method[at-1] != ' ' { // a line at the margin would end the class
				assert.Less(t, change.Built+change.Relexed, 600, "%q at %d", key, at)
			}
			doc.Undo()
		}
	}
}
