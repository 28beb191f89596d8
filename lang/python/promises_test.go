package python_test

import (
	"testing"

	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/python"
)

func TestRandomEditsOfRealFiles(t *testing.T) {
	for i, path := range library(t, 40) {
		src := testenv.Read(t, path)
		hollytest.RandomEdits(t, python.Language, src[:min(len(src), 6000)], testenv.Steps(t, 100), uint64(i))
	}
}
