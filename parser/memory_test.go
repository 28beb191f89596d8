package parser_test

import (
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"unsafe"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/cache"
	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/lang/blocks"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// The collector does not look into the nodes of a full parse. Each sample has nodes
// that point out of their region, at something that it must keep.
func TestTreesOutliveCollections(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(1))
	for name, sample := range map[string]struct {
		lang *parser.Language
		src  string
	}{
		"diagnostics":  {json.Language, "[" + strings.Repeat("{\"é\" 1 @, \"\xff\": tru},", 300)},
		"lexer stacks": {blocks.CSharp, strings.Repeat("if (a) {\n  f($\"{c}\");\n}\n", 300)},
		"long trivia":  {json.JSONC, "[" + strings.Repeat("/**/ ", 500) + "1" + strings.Repeat("//\n", 9) + "]"},
		"huge token":   {json.Language, `"` + strings.Repeat("é", 9000) + `"`},
		"many parts":   {golang.Language, "package p; var _ = f(" + strings.Repeat("a,", 5000) + ")"},
		"a wide node": {plainLanguage(func(p *parser.Parser) {
			for !p.At(syntax.EOF) {
				p.BumpAs(number)
			}
		}), strings.Repeat("a + ", 500)},
	} {
		t.Run(name, func(t *testing.T) {
			want, err := sample.lang.WithCache(cache.New(0)).Parse(sample.src) // in no region
			require.NoError(t, err)
			got, err := sample.lang.Parse(strings.Clone(sample.src))
			require.NoError(t, err)
			end := got.Position(len(sample.src)-3, syntax.UTF16)
			overwriteFreedMemory()
			assert.Equal(t, want.Dump(), got.Dump())
			assert.Equal(t, end, got.Position(len(sample.src)-3, syntax.UTF16))
		})
	}
}

func overwriteFreedMemory() {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	runtime.GC()
	runtime.GC() // pools take two collections to empty
	var litter [][]*int
	var texts []string
	for size := 1; size < 8<<10; size += 1 + size/16 {
		for range 1 + 2048/size {
			litter, texts = append(litter, slices.Repeat([]*int{new(size)}, size)), append(texts, strings.Repeat("#", 8*size))
		}
	}
	runtime.KeepAlive(litter)
	runtime.KeepAlive(texts)
}

func TestASubtreeStandsAloneAndThenFreesAll(t *testing.T) {
	const record = `{"id":[1,2]}`
	first, source := func() (*green.Node, weak.Pointer[byte]) {
		src := "[" + record + strings.Repeat(`,"`+strings.Repeat("x", 300)+`"`, 1000) + "]"
		root, err := json.Language.Parse(src)
		require.NoError(t, err)
		return root.Field("value").Field("elements").Slot(0).Green(), weak.Make(unsafe.StringData(src))
	}()
	overwriteFreedMemory()
	assert.Equal(t, record, first.Text())
	_, err := json.Language.Parse("1") // this brings a parser into the pool
	require.NoError(t, err)
	runtime.GC()
	assert.Nil(t, source.Value())
}
