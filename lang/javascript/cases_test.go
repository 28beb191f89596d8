package javascript_test

import (
	"flag"
	"testing"

	"github.com/holly-syntax/holly/hollytest"
)

var update = flag.Bool("update", false, "rewrite the dumps in testdata")

func TestCases(t *testing.T) {
	for _, glob := range []string{"*.js", "*.ts", "*.tsx"} {
		hollytest.Golden(t, languageOf(glob), "testdata/cases/"+glob, *update)
	}
}
