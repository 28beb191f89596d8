// Package namecases runs tables of small cases about the names of a language. It is for tests.
package namecases

import (
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/scope"
	"github.com/holly-syntax/holly/syntax"
)

func parse(t *testing.T, lang *parser.Language, src string) red.Node {
	t.Helper()
	root, err := lang.Parse(src)
	require.NoError(t, err)
	require.Empty(t, root.Diagnostics(), src)
	return root
}

var (
	mark     = regexp.MustCompile(`«(.)»`)
	meanings = map[string]scope.Meaning{
		"b": scope.Builtin, "-": scope.Undeclared, "?": scope.Unknown, "n": scope.NoName,
	}
)

// Meanings checks texts in which a mark follows some tokens. It is one of those above, or
// a number that the tokens of one declaration share, with the first token of a construct for its jumps.
func Meanings(t *testing.T, lang *parser.Language, texts ...string) {
	t.Helper()
	for _, text := range texts {
		root, err := lang.Parse(mark.ReplaceAllString(text, "")) // it may be broken
		require.NoError(t, err)
		file, places, numbers, shift := scope.New(lang, root), map[string]int{}, map[int]string{}, 0
		for _, at := range mark.FindAllStringSubmatchIndex(text, -1) {
			token, want := root.TokenAt(at[0]-shift-1), text[at[2]:at[3]]
			shift += at[1] - at[0]
			name, place := file.Resolve(token), token.Span().Start
			if meaning, ok := meanings[want]; ok {
				assert.Equal(t, meaning, name.Meaning, "%s in %s", token.Text(), text)
				continue
			}
			if name.Meaning == scope.Declared {
				place = name.Declaration.Token.Span().Start
			}
			assert.True(t, name.Meaning == scope.Declared || name.Namespace == "", "%s in %s", token.Text(), text)
			if _, ok := places[want]; !ok && numbers[place] == "" {
				places[want], numbers[place] = place, want
			}
			assert.Equal(t, want, numbers[place], "%s at %d in %s", token.Text(), token.Span().Start, text)
		}
	}
}

// A Rename gives the name "b" to the one that follows a « in its source.
type Rename struct {
	Source, Want string
	Err          error
}

// Renames checks each.
func Renames(t *testing.T, lang *parser.Language, cases []Rename) {
	t.Helper()
	for _, c := range cases {
		before, after, _ := strings.Cut(c.Source, "«")
		file := scope.New(lang, parse(t, lang, before+after))
		edits, err := file.Rename(file.At(len(before)).Declaration, "b")
		if assert.ErrorIs(t, err, c.Err, c.Source) && err == nil {
			got, err := syntax.Apply(before+after, edits...)
			require.NoError(t, err)
			assert.Equal(t, c.Want, got)
		}
	}
}

// A Rewrite is a pattern, a template, a source, and a part of the reason for which each match
// is skipped. That is "" if all are made.
type Rewrite [4]string

// Rewrites checks each.
func Rewrites(t *testing.T, lang *parser.Language, cases []Rewrite) {
	t.Helper()
	for _, c := range cases {
		pattern, err := rewrite.NewPattern(lang, c[0])
		require.NoError(t, err, c)
		template, err := pattern.Template(c[1])
		require.NoError(t, err, c)
		root := parse(t, lang, c[2])
		matches, err := pattern.Find(root)
		require.NoError(t, err)
		require.NotEmpty(t, matches, c)
		o, err := template.Apply(root, matches)
		require.NoError(t, err)
		if c[3] == "" {
			assert.Empty(t, o.Skipped, c)
			continue
		}
		assert.Empty(t, o.Rewritten, c)
		for _, e := range o.Skipped {
			assert.ErrorContains(t, e, c[3], c)
		}
	}
}

// Linear checks that to resolve all of a text with four times the declarations takes at most five
// times the memory and the allocations. HOLLY_STEPS sets the larger count.
func Linear(t *testing.T, lang *parser.Language, text func(count int) string) {
	t.Helper()
	cost := func(count int) (allocations, bytes uint64) {
		root := parse(t, lang, text(count))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		names := 0
		for range scope.New(lang, root).In(root.Span()) {
			names++
		}
		runtime.ReadMemStats(&after)
		assert.Greater(t, names, count)
		return after.Mallocs - before.Mallocs, after.TotalAlloc - before.TotalAlloc
	}
	count := testenv.Steps(t, 8000)
	fewAllocations, fewBytes := cost(count / 4)
	allocations, bytes := cost(count)
	assert.Less(t, allocations, 5*fewAllocations, text(2))
	assert.Less(t, bytes, 5*fewBytes, text(2))
}

// CountBound returns how many tokens are looked at to say what the name at an offset means.
func CountBound(lang *parser.Language, root red.Node, offset int) (count int) {
	file := scope.New(lang, root)
	bind := file.Hooks.Bind
	file.Hooks.Bind = func(token red.Node, b *parser.Binding) {
		count++
		bind(token, b)
	}
	file.At(offset)
	return count
}
