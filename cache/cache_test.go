package cache_test

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
	"unsafe"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/cache"
	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

func Example() {
	shared := cache.New(16 << 20)
	lang := json.Language.WithCache(shared)
	for _, src := range []string{`{"debug": true}`, `{"debug": true}`} {
		_, _ = lang.Parse(src)
	}
	stats := shared.Stats()
	fmt.Println(stats.Hits, "hits,", stats.Entries, "entries")
	// Output: 10 hits, 10 entries
}

// records returns an array of n different records, twice over.
func records(n int) string {
	var half strings.Builder
	for i := range n {
		fmt.Fprintf(&half, `{"id":[%d]},`, i)
	}
	return "[" + half.String() + half.String() + "0]"
}

func TestEqualSubtreesAreOneNode(t *testing.T) {
	const n = 4000
	doc, err := incremental.Open(json.Language, records(n))
	require.NoError(t, err)
	distinct := map[*green.Node]bool{}
	for element := range doc.Root().Field("value").Field("elements").Elements() {
		distinct[element.Green()] = true
	}
	assert.Len(t, distinct, n+1)
	assert.Greater(t, doc.CacheStats().Entries, 100, "some had no room in the front table")
}

func TestCachesAreBounded(t *testing.T) {
	const limit = 50_000
	shared := cache.New(limit)
	root, err := json.Language.WithCache(shared).Parse(records(5000))
	require.NoError(t, err)
	assert.Equal(t, records(5000), root.FullText())
	assert.InDelta(t, limit-100, shared.Stats().Bytes, 100)

	doc, err := incremental.Open(json.Language, records(50_000))
	require.NoError(t, err)
	assert.InDelta(t, 512<<10, doc.CacheStats().Bytes, 1000)
}

func TestSharedCacheKeepsNoSource(t *testing.T) {
	parse := func(t *testing.T, lang *parser.Language, src string) red.Node {
		root, err := lang.Parse(src)
		require.NoError(t, err)
		return root
	}
	failing := json.Language.Config()
	failing.Lexer = func() *lexer.Lexer {
		return lexer.MustCompile(lexer.Spec{Rules: []lexer.Rule{{
			Kind:    json.KindString,
			Pattern: `(?s).`,
			Then:    func(c *lexer.Cursor) { c.Fail(syntax.Span{}, c.Lexeme()) },
		}}})
	}
	for name, use := range map[string]func(t *testing.T, shared *cache.Cache, src string){
		"a parse": func(t *testing.T, shared *cache.Cache, src string) {
			parse(t, json.Language.WithCache(shared), src)
		},
		"a lexer's message that is a lexeme": func(t *testing.T, shared *cache.Cache, src string) {
			parse(t, parser.New(failing).WithCache(shared), src)
		},
		"a reparse of a tree that was parsed without it": func(t *testing.T, shared *cache.Cache, src string) {
			lang, at := json.Language.WithCache(shared), strings.Index(src, "50")
			parse(t, lang, "[]")
			edit := syntax.Edit{Span: syntax.Span{Start: at, End: at}, Text: "7"}
			_, err := incremental.Reparse(lang, parse(t, json.Language, src), edit)
			require.NoError(t, err)
		},
	} {
		t.Run(name, func(t *testing.T) {
			shared, src := cache.New(1<<20), records(100)
			source := weak.Make(unsafe.StringData(src))
			use(t, shared, src)
			runtime.GC()
			runtime.GC() // pools take two collections to empty
			assert.True(t, source.Value() == nil, "the source is alive")
			assert.Positive(t, shared.Stats().Entries)
		})
	}
}

func TestSharedCacheTakesNoRootWithLongTrivia(t *testing.T) {
	shared := cache.New(1 << 20)
	tree := func() weak.Pointer[green.Node] {
		root, err := json.JSONC.WithCache(shared).Parse("1\n//" + strings.Repeat("x", 10_000))
		require.NoError(t, err)
		return weak.Make(root.Green())
	}()
	runtime.GC()
	assert.True(t, tree.Value() == nil, "the tree is alive")
	assert.Positive(t, shared.Stats().Entries)
}

func TestGoroutinesShareATreeAndACache(t *testing.T) {
	lang, src := json.Language.WithCache(cache.New(100_000)), records(300)
	tree, err := lang.Parse(src)
	require.NoError(t, err)
	want := tree.Dump()
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			doc, err := incremental.Open(lang, src)
			assert.NoError(t, err)
			_, err = doc.Edit(syntax.Edit{Span: syntax.Span{Start: 1, End: 1}, Text: fmt.Sprint(i, ",")})
			assert.NoError(t, err)
			assert.False(t, doc.Root().Equal(tree))
			doc.Undo()
			assert.True(t, doc.Root().Equal(tree))
			assert.Equal(t, want, tree.Dump())
		})
	}
	group.Wait()
}
