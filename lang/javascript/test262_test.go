package javascript_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/javascript"
)

func TestTest262(t *testing.T) {
	espree := referenceParser(t, "espree")
	for _, folder := range []string{"pass", "fail"} {
		paths, err := filepath.Glob(testenv.Packages(t, "test262-parser-tests", folder, "*.js"))
		require.NoError(t, err)
		require.NotEmpty(t, paths)
		for _, path := range paths {
			src := testenv.Read(t, path)
			root, err := javascript.Language.Parse(src)
			require.NoError(t, err)
			if root.HasErrors() != (folder == "fail") {
				t.Errorf("%s/%s: %.70q %v %s", folder, filepath.Base(path)[14:], src, root.Diagnostics(), espree.Complaint(path, src))
			}
		}
	}
}
