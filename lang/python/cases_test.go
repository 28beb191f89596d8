package python_test

import (
	"flag"
	"testing"

	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/lang/python"
)

var update = flag.Bool("update", false, "rewrite the dumps in testdata")

func TestCases(t *testing.T) {
	hollytest.Golden(t, python.Language, "testdata/cases/*.py", *update)
}
