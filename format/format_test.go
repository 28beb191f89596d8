package format_test

import (
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/lang/json/jsonfmt"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

var jsonc = jsonfmt.New(json.JSONC)

func parse(t testing.TB, src string) red.Node {
	t.Helper()
	root, err := json.JSONC.Parse(src)
	require.NoError(t, err)
	return root
}

// withLayout returns the JSON formatter with another layout for one kind.
func withLayout(kind syntax.Kind, layout func(*format.Builder, red.Node) format.Doc) *format.Formatter {
	f := *jsonc
	f.Layout = func(b *format.Builder, n red.Node) format.Doc {
		if n.Kind() == kind {
			return layout(b, n)
		}
		return jsonc.Layout(b, n)
	}
	return &f
}

func TestGroupCountsWhatFollowsIt(t *testing.T) {
	const src = "{\n\"a\":[true,1],\"b\":[true,1]}"
	assert.Equal(t, "{\n  \"a\": [\n    true,\n    1\n  ],\n  \"b\": [true, 1]\n}\n", hollytest.Format(t, jsonc, src, format.Options{Width: 16}))
	assert.Equal(t, "{\n  \"a\": [true, 1],\n  \"b\": [true, 1]\n}\n", hollytest.Format(t, jsonc, src, format.Options{Width: 17}))
}

func TestLineSuffixWaitsAndTakesNoWidth(t *testing.T) {
	f := withLayout(json.KindArray, func(b *format.Builder, n red.Node) format.Doc {
		return b.Group(b.Node(n.Slot(0)), b.LineSuffix(b.Text("   ")), format.SoftLine, b.Node(n.Slot(1)), b.Node(n.Slot(2)))
	})
	assert.Equal(t, "[1]   \n", hollytest.Format(t, f, "[1]", format.Options{Width: 3}))
}

func TestDamageIsRefused(t *testing.T) {
	type layout = func(*format.Builder, red.Node) format.Doc
	key := func(b *format.Builder, n red.Node) format.Doc { return b.Concat(b.Node(n.Slot(0)), b.Node(n.Slot(1))) }
	then := func(text string) layout {
		return func(b *format.Builder, n red.Node) format.Doc {
			return b.Concat(b.Join(n, format.Nothing), b.Text(text))
		}
	}
	for name, c := range map[string]struct {
		layout layout
		want   string
	}{
		"a token is dropped": {key, "number would be lost or changed on line 2"},
		"a token is changed": {then("0"), "number would be lost or changed on line 2"},
		"a token is respelled": {func(b *format.Builder, n red.Node) format.Doc {
			return b.Concat(key(b, n), b.Respell(n.Slot(2), "1.0"))
		}, "number would be lost or changed"},
		"tokens are swapped": {func(b *format.Builder, n red.Node) format.Doc {
			return b.Concat(b.Node(n.Slot(2)), b.Node(n.Slot(1)), b.Node(n.Slot(0)))
		}, "string would be lost or changed"},
		"a comment is added": {then("/* x */"), "a comment would be added"},
		"an error is added":  {then(",,"), "new syntax error"},
		"a comment is changed": {func(b *format.Builder, n red.Node) format.Doc {
			return b.Concat(b.Text("/*x*/"), b.Join(n, format.Nothing))
		}, "a comment would be lost or changed on line 2"},
	} {
		t.Run(name, func(t *testing.T) {
			const src = "{\n\"a\":/*c*/1}"
			doc, err := incremental.Open(json.JSONC, src)
			require.NoError(t, err)
			_, err = withLayout(json.KindMember, c.layout).ApplyTo(doc, format.Options{})
			require.ErrorIs(t, err, format.ErrRefused)
			assert.ErrorContains(t, err, c.want)
			assert.Equal(t, src, doc.Root().FullText())
		})
	}
}

func TestCommentsOfADroppedTokenStay(t *testing.T) {
	assert.Equal(t, "[1 /*a*/ /*b*/]\n", hollytest.Format(t, jsonc, "[1/*a*/,/*b*/]", format.Options{}))
}

func TestTriviaWithNoRoleIsKept(t *testing.T) {
	config := json.JSONC.Config()
	config.Description = &syntax.Description{Kinds: slices.Clone(config.Description.Kinds)}
	for kind := json.KindSpace; kind <= json.KindBlockComment; kind++ {
		config.Description.Kinds[kind].Role = 0
	}
	assert.Equal(t, "[1 /*a*/, 2] //b\n", hollytest.Format(t, jsonfmt.New(parser.New(config)), "[1/*a*/,\n2]//b", format.Options{}))
}

func TestBadOptions(t *testing.T) {
	for _, o := range []format.Options{{Width: -1}, {Indent: -1}, {Indent: format.MaxIndent + 1}, {LineEnd: "lf"}} {
		_, err := jsonc.Text(parse(t, "1"), o)
		assert.Error(t, err, "%+v", o)
	}
	_, err := jsonc.Text(red.Node{}, format.Options{})
	assert.Error(t, err)
}

func edit(start, end int, text string) syntax.Edit {
	return syntax.Edit{Span: syntax.Span{Start: start, End: end}, Text: text}
}

func TestEditsAreSmallestAndSplitNoCRLF(t *testing.T) {
	edits, err := jsonc.Edits(parse(t, "[1,2,   3]\n"), format.Options{})
	require.NoError(t, err)
	assert.Equal(t, []syntax.Edit{edit(3, 3, " "), edit(6, 8, "")}, edits)

	edits, err = jsonc.Edits(parse(t, "{\n  \"a\": 1\n}\n"), format.Options{LineEnd: "\r\n"})
	require.NoError(t, err)
	assert.Equal(t, []syntax.Edit{edit(1, 2, "\r\n"), edit(10, 11, "\r\n"), edit(12, 13, "\r\n")}, edits)
}

func TestRangeEdits(t *testing.T) {
	const src = "{\n\"a\":[1,2],\n\"b\":[3,4],\n\"c\":5 // five\n,\"d\":6}"
	root := parse(t, src)
	formatted := func(span syntax.Span) string {
		edits, err := jsonc.RangeEdits(root, span, format.Options{})
		require.NoError(t, err, span)
		text, err := syntax.Apply(src, edits...)
		require.NoError(t, err)
		return text
	}
	line := syntax.Span{Start: root.Line(2).Start, End: root.Line(3).Start}
	assert.Equal(t, strings.Replace(src, `"b":[3,4]`, `  "b": [3, 4]`, 1), formatted(line))
	assert.Equal(t, hollytest.Format(t, jsonc, src, format.Options{}), formatted(root.FullSpan()))
	for start := range len(src) {
		for end := start; end <= len(src); end++ {
			assert.False(t, parse(t, formatted(syntax.Span{Start: start, End: end})).HasErrors())
		}
	}
	_, err := jsonc.RangeEdits(root, syntax.Span{End: len(src) + 1}, format.Options{})
	assert.ErrorIs(t, err, syntax.ErrOutOfRange)
}

func TestApplyIsOneStepAndMarksStay(t *testing.T) {
	const src = "{\"one\":1 //note\n,\"two\":[1,\n2]}"
	doc, err := incremental.Open(json.JSONC, src)
	require.NoError(t, err)
	marks := map[string]*incremental.Mark{}
	for _, text := range []string{"ne", "ote", "wo", "2"} {
		marks[text] = doc.Mark(strings.Index(src, text), incremental.Right)
	}
	_, err = jsonc.ApplyTo(doc, format.Options{})
	require.NoError(t, err)
	got := doc.Root().FullText()
	assert.Equal(t, "{\n  \"one\": 1, //note\n  \"two\": [1, 2]\n}\n", got)
	for text, mark := range marks {
		assert.Equal(t, strings.Index(got, text), mark.Offset(), text)
	}
	doc.Undo()
	assert.Equal(t, src, doc.Root().FullText())
}

func TestAwkwardShapes(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(32 << 20))
	nest := func(n int) string { return strings.Repeat("[", n) + "0" + strings.Repeat("]", n) }
	for name, src := range map[string]string{
		"a nest":        nest(500),
		"a long fill":   "[" + strings.Repeat("1,", 50_000) + "1]",
		"many comments": "[" + strings.Repeat("/*a*/ //b\n", 20_000) + "1\n,2]",
		"a row":         "[1" + strings.Repeat("/*a*/", 50_000) + "]",
		"commas first":  "[1" + strings.Repeat("//c\n,1", 20_000) + "]",
		"only closers":  strings.Repeat("]", 50_000),
		"only commas":   "[" + strings.Repeat("//c\n,", 20_000) + "]",
	} {
		t.Run(name, func(t *testing.T) { hollytest.Format(t, jsonc, src, format.Options{}) })
	}

	_, err := jsonc.Text(parse(t, nest(5000)), format.Options{})
	require.ErrorIs(t, err, format.ErrRefused)
	assert.ErrorContains(t, err, "nesting is so deep")

	tooDeep := nest(100_000)
	assert.Len(t, hollytest.Format(t, jsonc, tooDeep, format.Options{}), len(tooDeep)+len(" "))
}

func TestTokensCostNoAllocation(t *testing.T) {
	root := parse(t, "["+strings.Repeat(`"text",`, 20_000)+"null]")
	allocations := testing.AllocsPerRun(1, func() {
		_, err := jsonc.Text(root, format.Options{})
		require.NoError(t, err)
	})
	assert.Less(t, allocations, 1000.0)
}
