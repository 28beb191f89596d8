package javascript_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/javascript"
	"github.com/holly-syntax/holly/syntax"
)

// allowedLater has the files of "fail" that are valid now, with the reason.
var allowedLater = map[string]string{
	"0d5e450f1da8a92a.js": `ES2021 has \9 outside strict code`,
	"92b6af54adef3624.js": `ES2021 has \9 outside strict code`,
	"748656edbfb2d0bb.js": `ES2021 has \8 outside strict code`,
	"79f882da06f88c9f.js": `ES2021 has \8 outside strict code`,
	"8af69d8f15295ed2.js": "ES2019 has U+2028 in strings",
	"647e21f8f157c338.js": "ES2019 has U+2029 in strings",
	"98204d734f8c72b3.js": "ES2022 has fields in classes",
	"ef81b93cf9bdb4ec.js": "ES2022 has fields in classes",
	"e3fbcf63d7e43ead.js": "ES2017 has for (var x = 1 in a) outside strict code",
}

// test262 calls back with the mistakes in each file of a folder of test262-parser-tests.
func test262(t *testing.T, folder string, judge func(name, src string, mistakes []syntax.Diagnostic)) {
	t.Helper()
	paths, err := filepath.Glob(testenv.Packages(t, "test262-parser-tests", folder, "*.js"))
	require.NoError(t, err)
	require.Greater(t, len(paths), 600)
	for _, path := range paths {
		goal, src := javascript.Script, testenv.Read(t, path)
		if strings.HasSuffix(path, ".module.js") {
			goal = javascript.Module
		}
		judge(filepath.Base(path), src, goal.Check(parse(t, javascript.Language, src)))
	}
}

func TestTest262Passes(t *testing.T) {
	for _, folder := range []string{"pass", "pass-explicit"} {
		test262(t, folder, func(name, src string, mistakes []syntax.Diagnostic) {
			assert.Empty(t, mistakes, "%s: %.100q", name, src)
			assert.Empty(t, javascript.Check(parse(t, javascript.Language, src)), "%s, with any goal", name)
		})
	}
}

func TestTest262Fails(t *testing.T) {
	test262(t, "fail", func(name, src string, mistakes []syntax.Diagnostic) {
		assert.Equal(t, allowedLater[name] != "", len(mistakes) == 0, "%s: %.100q", name, src)
	})
}
