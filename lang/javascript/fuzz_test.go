package javascript_test

import (
	"testing"

	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/javascript"
	"github.com/holly-syntax/holly/parser"
)

func FuzzParse(f *testing.F) {
	dialects := []*parser.Language{javascript.Language, javascript.TypeScript, javascript.TSX}
	for name, dialect := range map[string]uint8{
		"broken.js": 0, "expressions.js": 0, "statements.js": 0, "types.ts": 1, "generics.tsx": 2,
	} {
		f.Add(testenv.Read(f, "testdata/cases/"+name), dialect, uint64(1))
	}
	f.Fuzz(func(t *testing.T, src string, dialect uint8, seed uint64) {
		lang := dialects[int(dialect)%len(dialects)]
		javascript.Check(hollytest.RoundTrip(t, lang, src))
		hollytest.RandomEdits(t, lang, src, 4, seed)
	})
}
