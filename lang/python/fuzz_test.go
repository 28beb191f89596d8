package python_test

import (
	"testing"

	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/lang/python"
)

func FuzzParse(f *testing.F) {
	for _, sample := range hollytest.Golden(f, python.Language, "testdata/cases/*.py", false) {
		f.Add(sample, uint64(1))
	}
	f.Fuzz(func(t *testing.T, src string, seed uint64) {
		python.Check(hollytest.RoundTrip(t, python.Language, src))
		hollytest.RandomEdits(t, python.Language, src, 4, seed)
	})
}
