package blocks

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// TestRealCode parses the headers that a Debian system has. A quick run takes 300
// files, evenly spread; HOLLY_STEPS=100000 takes them all, and
// -v lists those with a diagnostic.
func TestRealCode(t *testing.T) {
	checkFiles(t, C, "/usr/include", ".h")
}

func checkFiles(t *testing.T, lang *parser.Language, folders string, extensions ...string) {
	paths := findFiles(t, folders, extensions)
	total, clean := min(len(paths), testenv.Steps(t, 300)), 0
	for i := range total {
		path := paths[i*len(paths)/total]
		src := testenv.Read(t, path)
		root, err := lang.Parse(src)
		require.NoError(t, err)
		require.True(t, root.FullText() == src, "%s does not print back", path)
		if all := root.Diagnostics(); len(all) > 0 {
			t.Logf("%s:%v: %s (1 of %d)", path, root.Position(all[0].Span.Start, syntax.UTF8), all[0].Message, len(all))
		} else {
			clean++
		}
	}
	t.Logf("%d of %d files have no diagnostic", clean, total)
	assert.GreaterOrEqual(t, 100*clean, 99*total)
}

func findFiles(t *testing.T, folders string, extensions []string) (paths []string) {
	roots, err := filepath.Glob(folders)
	require.NoError(t, err)
	for _, root := range roots {
		require.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() && slices.Contains(extensions, filepath.Ext(path)) {
				paths = append(paths, filepath.Join(root, path))
			}
			return err
		}))
	}
	if len(paths) == 0 {
		testenv.Lacks(t, extensions[0]+" files in "+folders)
	}
	return paths
}
