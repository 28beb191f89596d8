package project

import (
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/golang"
)

// eachFile visits the files of the repository, but for those in hidden folders and npm's packages.
func eachFile(t *testing.T, visit func(path string)) {
	t.Helper()
	require.NoError(t, filepath.WalkDir(testenv.Root(), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && path != testenv.Root() && strings.HasPrefix(entry.Name(), "."), entry.Name() == "node_modules":
			return filepath.SkipDir
		case entry.Type().IsRegular():
			visit(path)
		}
		return err
	}))
}

// filesNamed returns the text of each file with the given extension, by its path.
func filesNamed(t *testing.T, extension string) map[string]string {
	t.Helper()
	files := map[string]string{}
	eachFile(t, func(path string) {
		if filepath.Ext(path) == extension {
			files[path] = testenv.Read(t, path)
		}
	})
	require.NotEmpty(t, files)
	return files
}

// squeeze removes what gofmt may change when code moves.
func squeeze(code string) string { return strings.Join(strings.Fields(code), " ") }

// Code in the docs is an excerpt of code that is compiled and tested.
func TestGoInDocsIsReal(t *testing.T) {
	var sources []string
	for _, text := range filesNamed(t, ".go") {
		sources = append(sources, squeeze(text))
	}
	for path, text := range filesNamed(t, ".md") {
		if filepath.Base(path) == "tutorial.md" {
			continue // its own test builds and runs its files
		}
		for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(text, -1) {
			code := squeeze(block[1])
			assert.True(t, slices.ContainsFunc(sources, func(src string) bool { return strings.Contains(src, code) }),
				"%s has code that is in no Go file:\n%s", path, block[1])
		}
	}
}

var codeBlock = regexp.MustCompile("(?s)```.*?```")

// anchors returns what may follow the "#" in a link to a page.
func anchors(page string) (all []string) {
	heading, other := regexp.MustCompile(`(?m)^#+ (.*)`), regexp.MustCompile(`[^\w -]`)
	for _, match := range heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
		all = append(all, strings.ReplaceAll(other.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return all
}

func TestLinksInDocsLeadSomewhere(t *testing.T) {
	code, link := regexp.MustCompile("(?s)```.*?```|`[^`]*`"), regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`)
	pages := filesNamed(t, ".md")
	for path, text := range pages {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			target := path
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(path), match[1])
			}
			_, err := os.Stat(target)
			if assert.NoError(t, err, path) && match[2] != "" {
				assert.Contains(t, anchors(pages[target]), match[2], "%s links to %s", path, match[1])
			}
		}
	}
}

// exportedNames returns the exported names that stand in each public package's code.
func exportedNames(t *testing.T) map[string]map[string]bool {
	t.Helper()
	names := map[string]map[string]bool{}
	for path, text := range filesNamed(t, ".go") {
		folders := strings.Split(filepath.ToSlash(strings.TrimPrefix(filepath.Dir(path), testenv.Root())), "/")
		if strings.HasSuffix(path, "_test.go") || slices.Contains(folders, "internal") || slices.Contains(folders, "testdata") {
			continue
		}
		pkg := folders[len(folders)-1]
		if names[pkg] == nil {
			names[pkg] = map[string]bool{}
		}
		for word := range golang.Language.Tokenizer(text).All() {
			if token.IsExported(word.Text) {
				names[pkg][word.Text] = true
			}
		}
	}
	return names
}

// A rename reaches the prose too, wherever that gives a name with its package.
func TestNamesInDocsExist(t *testing.T) {
	names, checked := exportedNames(t), 0
	qualified := regexp.MustCompile("`\\*?([a-z]+)((?:\\.[A-Z]\\w*)+)")
	for path, text := range filesNamed(t, ".md") {
		for _, match := range qualified.FindAllStringSubmatch(codeBlock.ReplaceAllString(text, ""), -1) {
			if known := names[match[1]]; known != nil {
				for name := range strings.SplitSeq(match[2][1:], ".") {
					assert.True(t, known[name], "%s mentions %s%s", path, match[1], match[2])
				}
				checked++
			}
		}
	}
	assert.Positive(t, checked)
}
