package lexer_test

import (
	"fmt"
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
)

func TestAgreesWithGoScanner(t *testing.T) {
	l := lexer.MustCompile(goSpec())
	paths, err := filepath.Glob("*.go")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		src, err := os.ReadFile(path)
		require.NoError(t, err)
		var peer scanner.Scanner
		file := token.NewFileSet().AddFile(path, -1, len(src))
		peer.Init(file, src, nil, 0)
		for got := l.Tokenizer(string(src)).SkipTrivia(); ; {
			pos, kind, text := peer.Scan()
			if kind == token.EOF {
				require.True(t, got.Done())
				break
			}
			if text != "\n" {
				next := got.Get()
				require.True(t, next.Kind == goKind(kind) && next.Offset == file.Offset(pos), "%s: %+v is not %v", path, next, kind)
			}
		}
	}
}

// There are more keywords and literals here than the fast path has room for.
func TestLargeSpecAgreesWithRegexp(t *testing.T) {
	for seed, size := range []int{30, 60, 150, 400} {
		d := newDice(seed)
		spec := rules(lexer.Rule{Name: "word", Pattern: `\w+`}, lexer.Rule{Name: "space", Kind: Space, Pattern: ` +`, Trivia: true})
		var words []string
		for i := range size {
			r := lexer.Rule{Name: fmt.Sprint(i), Kind: Op + syntax.Kind(i), Fold: d.IntN(3) == 0, Set: uint8(d.IntN(20) / 19)}
			var word string
			for range 1 + d.IntN(9) {
				word += d.pick("a", "b", "c", "D", "e", "_", "1")
			}
			r.Keyword = word
			if i%4 == 0 {
				word = "+" + word
				r.Keyword, r.Literal = "", word
			}
			spec.Rules, words = append(spec.Rules, r), append(words, word)
		}
		var text strings.Builder
		for range 600 {
			word := d.pick(words...)
			text.WriteString(d.pick(word, word, strings.ToUpper(word), word[1:], strings.Repeat(word, 9)) + d.pick(" ", " ", "", strings.Repeat(" ", 70)))
		}
		got, _ := scanText(lexer.MustCompile(spec), text.String(), 50)
		require.Equal(t, newReference(spec).lex(text.String()), got)
	}
}

func TestMatchersArePureAndStream(t *testing.T) {
	d := newDice(1)
	for _, l := range []*lexer.Lexer{templates, slashes, matchers, hereDocuments, indented} {
		for range 200 * *rounds {
			var text strings.Builder
			for range d.IntN(25) {
				text.WriteString(d.pick("'", "{", "}", "/", "/*", "*/", "r", "#", `"`, "<<E", "\nE\n", "\n", "\n ", " ", "a", "é"))
			}
			checkPurity(t, d, l, text.String())
			checkStream(t, l, text.String())
		}
	}
}

func TestByteOrderMarks(t *testing.T) {
	elements := slices.Collect(tiny.Elements("\uFEFFa\uFEFF"))
	require.Len(t, elements, 3)
	assert.Equal(t, lexer.Token{Kind: syntax.BOM, Trivia: true, Text: "\uFEFF"}, elements[0].Token)
	assert.Equal(t, syntax.Position{}, elements[1].Position)
	assert.EqualError(t, elements[2].Err, `1:2: unexpected character "\ufeff"`)

	var s lexer.Scanner
	s.Init(tiny, "\uFEFF", false)
	pieces, _ := scan(&s, 0, 4)
	assert.Equal(t, syntax.Unknown, pieces[0].Kind)

	for _, src := range []string{"\xFF\xFEa\x00", "\xFE\xFF\x00a"} {
		elements = slices.Collect(tiny.Elements(src))
		require.Len(t, elements, 1)
		assert.Equal(t, lexer.Token{Kind: syntax.Unknown, Text: src}, elements[0].Token)
		assert.EqualError(t, elements[0].Err, "1:1: the file is UTF-16, and holly reads UTF-8: save it as UTF-8")
	}
	elements = slices.Collect(tiny.Elements("a\x00"))
	assert.EqualError(t, elements[1].Err, "1:2: unexpected character NUL: if the file is UTF-16, save it as UTF-8")
}

func TestEmptyTokensCannotLoop(t *testing.T) {
	for name, c := range map[string]struct {
		match func(*lexer.Cursor)
		want  int // at each offset
	}{
		"no change": {func(*lexer.Cursor) {}, 0},
		"push":      {func(c *lexer.Cursor) { c.Push(0, "") }, 3},
		"toggle": {func(c *lexer.Cursor) {
			flipped := ^c.Flags()
			c.Clear(0xFF)
			c.Set(flipped)
		}, 3},
		"push and pop": {func(c *lexer.Cursor) {
			if !c.Pop() {
				c.Push(0, "")
			}
		}, 6},
	} {
		rule := lexer.Rule{Kind: Indent, Starts: lexer.AnyByte, AtEnd: true, Match: func(cursor *lexer.Cursor) bool {
			c.match(cursor)
			return true
		}}
		l := lexer.MustCompile(rules(rule, lexer.Rule{Literal: "a"}))
		pieces, _ := scanText(l, "aa", 8)
		assert.Len(t, pieces, 2+3*c.want, name)
		checkPurity(t, newDice(0), l, "aa")

		rule.Trivia = true
		pieces, _ = scanText(lexer.MustCompile(rules(rule, lexer.Rule{Literal: "a"})), "aa", 8)
		assert.Len(t, pieces, 2, "trivia is never empty")
	}
}

// Each text would take minutes if every token ran to its end.
func TestFailedRunsStayLinear(t *testing.T) {
	const n = 1 << 18
	for unit, spec := range map[string]lexer.Spec{
		"a":   patterns(`a`, `a*b`),
		"c":   patterns(`(ccccccc)*b`),
		"/* ": patterns(`[/* ]`, `/\*([^*]|\*+[^*/])*\*+/`),
		"é":   patterns(`é`, `é+!`),
	} {
		text := strings.Repeat(unit, n/len(unit))
		pieces, reaches := scanText(lexer.MustCompile(spec), text, 16)
		require.Len(t, pieces, len([]rune(text)))
		for i, p := range pieces {
			if text[p.Start] == unit[0] && reaches[i] <= len(text) {
				require.Failf(t, "reach too short", "%q: %d at %d", unit, reaches[i], p.Start)
			}
		}
	}
}

func TestSharedAmongGoroutines(t *testing.T) {
	l, text := lexer.MustCompile(slashes.Spec()), strings.Repeat("a / b = /c/ ", 100)
	want, _ := scanText(slashes, text, 16)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			got, _ := scanText(l, text, 16)
			assert.Equal(t, want, got)
		})
	}
	group.Wait()
}

func TestCursorStaysInsideTheText(t *testing.T) {
	l := lexer.MustCompile(rules(lexer.Rule{Starts: "<", Match: func(c *lexer.Cursor) bool {
		c.Advance(-5)
		assert.Empty(t, c.Lexeme())
		c.Advance(1)
		r, size := c.Rune()
		assert.Equal(t, []int{'é', 2}, []int{int(r), size})
		c.Advance(1 << 30)
		r, _ = c.Rune()
		assert.EqualValues(t, lexer.End, r)
		c.Fail(syntax.Span{Start: -4, End: 99}, "first")
		c.Fail(syntax.Span{}, "second")
		assert.Equal(t, lexer.Main, c.Mode())
		assert.Zero(t, c.Stack().Len())
		assert.Panics(t, func() { c.Switch("nowhere") })
		assert.Panics(t, func() { c.SetKind(syntax.EOF) })
		return true
	}}))
	tokens := l.Tokenizer("?<é")
	tokens.Bump()
	d, _ := tokens.Diagnostic()
	assert.EqualError(t, d, "1..4: first")
}
