package javascript_test

import (
	"slices"
	"testing"

	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/internal/testenv"
)

func TestRandomEditsOfRealFiles(t *testing.T) {
	for i, path := range realFiles(t, 60, slices.Concat(ofTypeScript, ofJavaScript)) {
		src := testenv.Read(t, path)
		hollytest.RandomEdits(t, languageOf(path), src[:min(len(src), 6000)], testenv.Steps(t, 100), uint64(i))
	}
}
