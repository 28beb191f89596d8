package lua_test

import (
	"io/fs"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/ast"
	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// neovimFiles returns the Lua files of the runtime of the nvim that is on the path.
func neovimFiles(t *testing.T) (texts []string) {
	runtime, err := exec.Command(testenv.Program(t, "nvim"), "--clean", "--headless",
		"+lua io.write(vim.env.VIMRUNTIME)", "+quit").Output()
	require.NoError(t, err)
	require.NoError(t, filepath.WalkDir(string(runtime), func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".lua" {
			texts = append(texts, testenv.Read(t, path))
		}
		return err
	}))
	require.NotEmpty(t, texts)
	return texts
}

// luac runs Lua's compiler on a text, and returns what it prints.
func luac(t *testing.T, src string, flags ...string) (out string, ok bool) {
	cmd := exec.Command(testenv.Program(t, "luac5.4"), append(flags, "-p", "-")...)
	cmd.Stdin = strings.NewReader(src)
	bytes, err := cmd.CombinedOutput()
	return string(bytes), err == nil
}

var beyondSyntax = regexp.MustCompile(`no visible label|break outside|outside a vararg function|` +
	`already defined on line|jumps into the scope|unknown attribute|assign to const|multiple to-be-closed|too many`)

func TestVerdictsAreThoseOfLuac(t *testing.T) {
	lua, files := loadLua(t), append(neovimFiles(t), testenv.Read(t, "testdata/sample.lua"))
	compared, valid := 0, 0
	compare := func(src string) {
		out, want := luac(t, src)
		if beyondSyntax.MatchString(out) {
			return
		}
		root, err := lua.Parse(src)
		require.NoError(t, err)
		require.Equal(t, want, !root.HasErrors(), "luac: %sholly: %v\n%s", out, root.Diagnostics(), src)
		compared++
		if want {
			valid++
		}
	}
	for _, src := range files {
		compare(src)
	}
	require.Equal(t, len(files), valid)

	var words []string
	for token := range lua.Tokenizer(files[len(files)-1]).SkipTrivia().All() {
		words = append(words, token.Text)
	}
	words = slices.Compact(slices.Sorted(slices.Values(words[1:])))
	files = slices.DeleteFunc(files, func(src string) bool { return len(src) > 20_000 })
	random := rand.New(rand.NewPCG(1, 2))
	for range testenv.Steps(t, 5000) {
		src := files[random.IntN(len(files))]
		tokens := slices.Collect(lua.Tokenizer(src).SkipTrivia().All())
		if len(tokens) == 0 {
			continue
		}
		token, word := tokens[random.IntN(len(tokens))], words[random.IntN(len(words))]
		text := []string{"", word, word + " " + token.Text, token.Text + word}[random.IntN(4)]
		mutated, err := syntax.Apply(src, syntax.Edit{Span: token.Span(), Text: text})
		require.NoError(t, err)
		compare(mutated)
	}
	t.Logf("%d verdicts agree, of which %d are valid", compared, valid)
}

var linesAndAddresses = regexp.MustCompile(`\[(\d+|-)\]|:\d+,\d+>|0x[0-9a-f]+`)

// linesLost counts the lines of a text that another does not have, or has less often.
func linesLost(src, out string) (lost int) {
	left := map[string]int{}
	for line := range strings.Lines(out) {
		left[line]++
	}
	for line := range strings.Lines(src) {
		left[line]--
		if left[line] < 0 {
			lost++
		}
	}
	return lost
}

func TestFormattingKeepsTheCompiledCode(t *testing.T) {
	formatter := format.FromHints(loadLua(t))
	compiled := func(src string) string {
		listing, ok := luac(t, src, "-s", "-l", "-l")
		require.True(t, ok, listing)
		return linesAndAddresses.ReplaceAllString(listing, "")
	}
	lines, changed := 0, 0
	for _, src := range neovimFiles(t) {
		for _, width := range []int{40, 100} {
			out := hollytest.Format(t, formatter, src, format.Options{Width: width})
			assert.Equal(t, compiled(src), compiled(out))
			if width == 100 {
				lines += strings.Count(src, "\n")
				changed += linesLost(src, out)
			}
		}
	}
	t.Logf("%d of %d lines are unchanged", lines-changed, lines)
}

func tokensDirectlyIn(n red.Node) (count int) {
	for child := range n.Children() {
		if child.IsToken() {
			count++
		}
	}
	return count
}

func TestDeletingATokenLeavesTheRestOfAFile(t *testing.T) {
	lua, random := loadLua(t), rand.New(rand.NewPCG(3, 4))
	files := slices.DeleteFunc(neovimFiles(t), func(src string) bool { return len(src) < 2000 || len(src) > 20_000 })
	broken, single, lost := 0, 0, 0
	for broken < 2000 {
		src := files[random.IntN(len(files))]
		tokens := slices.Collect(lua.Tokenizer(src).SkipTrivia().All())
		mutated, err := syntax.Apply(src, syntax.Edit{Span: tokens[random.IntN(len(tokens))].Span()})
		require.NoError(t, err)
		root, err := lua.Parse(mutated)
		require.NoError(t, err)
		if !root.HasErrors() {
			continue
		}
		broken++
		if len(root.Diagnostics()) == 1 {
			single++
		}
		for skipped := range ast.Kind(syntax.Skipped).All(root) {
			if tokensDirectlyIn(skipped.Node()) > 100 {
				lost++
				break
			}
		}
	}
	t.Logf("of %d broken files, %d have one diagnostic, and %d leave over 100 tokens unparsed", broken, single, lost)
	assert.Greater(t, single, broken*3/4)
	assert.Less(t, lost, broken/50)
}
