package rewrite_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// A script is a batch whose nodes are named by their text.
type script struct {
	*rewrite.Batch
	t    *testing.T
	root red.Node
}

// node returns the first outermost node, other than a list, with the given text.
// Text that ends in "…" is a prefix.
func (s script) node(text string) red.Node {
	prefix, open := strings.CutSuffix(text, "…")
	for n := range s.root.Descendants() {
		got := strings.ReplaceAll(n.Text(), "\r\n", "\n")
		if !n.IsList() && n.Parent().Exists() && (got == text || open && strings.HasPrefix(got, prefix)) {
			return n
		}
	}
	require.Failf(s.t, "no such node", "%q", text)
	return red.Node{}
}

// last returns the last node of the named kind.
func (s script) last(kind string) (found red.Node) {
	for n := range s.root.Descendants() {
		if n.KindName() == kind {
			found = n
		}
	}
	return found
}

type edit func(script)

func remove(nodes ...string) edit {
	return func(s script) {
		for _, n := range nodes {
			s.Remove(s.node(n))
		}
	}
}

func replace(n, text string) edit {
	return func(s script) { s.Replace(s.node(n), rewrite.Text(text)) }
}

func before(n, text string) edit {
	return func(s script) { s.Insert(rewrite.Before(s.node(n)), rewrite.Text(text)) }
}

func after(n, text string) edit {
	return func(s script) { s.Insert(rewrite.After(s.node(n)), rewrite.Text(text)) }
}

func appendTo(kind string, texts ...string) edit {
	return func(s script) {
		for _, text := range texts {
			s.Insert(rewrite.EndOf(s.last(kind)), rewrite.Text(text))
		}
	}
}

func move(n string, place func(red.Node) rewrite.Place, anchor string) edit {
	return func(s script) { s.Move(s.node(n), place(s.node(anchor))) }
}

func wrap(n, before, after string) edit {
	return func(s script) { s.Wrap(s.node(n), before, after) }
}

func lead(n, text string) edit  { return func(s script) { s.SetLeadingComments(s.node(n), text) } }
func trail(n, text string) edit { return func(s script) { s.SetTrailingComments(s.node(n), text) } }

func all(edits ...edit) edit {
	return func(s script) {
		for _, e := range edits {
			e(s)
		}
	}
}

func commit(t *testing.T, lang *parser.Language, src string, e edit) (rewrite.Result, error) {
	root, err := lang.Parse(src)
	require.NoError(t, err)
	s := script{rewrite.NewBatch(lang, root), t, root}
	e(s)
	return s.Commit()
}

type editCase struct {
	name, src string
	edit      edit
	want      string
}

// runCases checks each case as it is, and as an editor on Windows saves it.
func runCases(t *testing.T, lang *parser.Language, cases []editCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			pairs := [][2]string{{c.src, c.want}}
			if strings.Contains(c.src, "\n") && !strings.Contains(c.src+c.want, "`") {
				pairs = append(pairs, [2]string{"\ufeff" + strings.ReplaceAll(c.src, "\n", "\r\n"), "\ufeff" + strings.ReplaceAll(c.want, "\n", "\r\n")})
			}
			for _, pair := range pairs {
				result, err := commit(t, lang, pair[0], c.edit)
				require.NoError(t, err)
				require.Equal(t, pair[1], result.Root.FullText())
				applied, err := syntax.Apply(pair[0], result.Edits...)
				require.NoError(t, err)
				require.Equal(t, pair[1], applied)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	const src = "package p\n\nfunc f() {\n\tx := a * b // product\n\tg(1 /* one */, 2)\n\tif ok {\n\t\th()\n\t}\n}\n"
	for _, c := range []struct {
		edit    edit
		reason  error
		message string
	}{
		{replace("b", "c + d"), rewrite.ErrShape, "4:11: the result would parse differently: "},
		{wrap("a * b", "-", ""), rewrite.ErrShape, "4:7: "},
		{replace("a", "a +"), rewrite.ErrShape, "4:"},
		{replace("b", "b +"), rewrite.ErrShape, "4:"},
		{replace("b", ")"), rewrite.ErrSyntax, "4:11: the result would have a syntax error: expected "},
		{remove("x"), rewrite.ErrSyntax, "4:2: "},
		{replace("g(1…", "g()"), rewrite.ErrComment, `5:6: a comment would be lost: "/* one */"`},
		{after("h()", "} else {"), rewrite.ErrShape, ""},
		{all(replace("a", "c"), replace("a", "d")), rewrite.ErrConflict, "4:7: edits conflict"},
		{all(remove("if…"), replace("h", "k")), rewrite.ErrConflict, "7:3: "},
		{all(replace("if…", "k()"), after("h()", "k()")), rewrite.ErrConflict, "7:3: "},
		{all(remove("h()"), move("h()", rewrite.Before, "x :=…")), rewrite.ErrConflict, "7:3: "},
		{move("if…", rewrite.After, "h()"), rewrite.ErrConflict, "moved into itself"},
		{all(lead("h()", "// a"), lead("h()", "// b")), rewrite.ErrConflict, "set twice"},
		{lead("h()", "code()"), rewrite.ErrInvalid, "not only comments"},
		{replace("a", " // nothing"), rewrite.ErrInvalid, "the new code is empty"},
		{before("ok", "x"), rewrite.ErrInvalid, "not an element of a list"},
		{remove(","), rewrite.ErrInvalid, "is a separator"},
		{appendTo("Missing", "x"), rewrite.ErrInvalid, "absent"},
		{appendTo("IfStmt", "x"), rewrite.ErrInvalid, "not a list"},
		{func(s script) { s.Remove(s.root) }, rewrite.ErrInvalid, "the root"},
		{func(s script) { s.Insert(rewrite.Slot(s.node("if…"), "body"), rewrite.Text("{}")) }, rewrite.ErrInvalid, "not empty"},
		{func(s script) {
			other, _ := golang.Language.Parse("package q; var z int")
			s.Remove(other.TokenAt(15))
		}, rewrite.ErrInvalid, "not in this"},
		{func(s script) { s.Replace(s.node("1"), rewrite.Text("-"), rewrite.Node(s.node("a * b"))) }, rewrite.ErrShape, "5:4: "},
	} {
		_, err := commit(t, golang.Language, src, c.edit)
		if assert.ErrorIs(t, err, c.reason, c.message) {
			assert.ErrorContains(t, err, c.message)
		}
	}
}

func TestCommitToIsOneUndoStep(t *testing.T) {
	const src = "[1, 2, 3]"
	doc, err := incremental.Open(json.Language, src)
	require.NoError(t, err)
	begin := func(e edit) script {
		s := script{rewrite.NewBatch(json.Language, doc.Root()), t, doc.Root()}
		e(s)
		return s
	}
	good, stale := begin(all(remove("1"), after("3", "4"))), begin(remove("2"))
	_, err = good.CommitTo(doc)
	require.NoError(t, err)
	_, err = stale.CommitTo(doc)
	assert.ErrorIs(t, err, rewrite.ErrConflict)
	assert.Equal(t, "[2, 3, 4]", doc.Root().FullText())

	doc.Undo()
	assert.Equal(t, src, doc.Root().FullText())
	_, err = begin(replace("2", "{")).CommitTo(doc)
	assert.ErrorIs(t, err, rewrite.ErrSyntax)
	doc.Redo()
	assert.Equal(t, "[2, 3, 4]", doc.Root().FullText(), "a refusal leaves the history alone")
}

// Case O2: positions are physical, whatever a line directive says.
func TestRenameIsOneSmallEdit(t *testing.T) {
	result, err := commit(t, golang.Language, "//line gen.y:500\npackage p\n\nfunc Old() {}\n", replace("Old", "New"))
	require.NoError(t, err)
	require.Len(t, result.Edits, 1)
	e := result.Edits[0]
	assert.Equal(t, "New", e.Text)
	assert.Equal(t, syntax.Position{Line: 3, Column: 5}, result.Root.Position(e.Span.Start, syntax.UTF16))
	assert.Equal(t, syntax.Position{Line: 3, Column: 8}, result.Root.Position(e.Span.End, syntax.UTF16))
}

// allocations returns how many allocations a batch and its commit take.
func allocations(t *testing.T, lang *parser.Language, src string, e func(*rewrite.Batch, red.Node)) float64 {
	root, err := lang.Parse(src)
	require.NoError(t, err)
	return testing.AllocsPerRun(1, func() {
		b := rewrite.NewBatch(lang, root)
		e(b, root)
		result, err := b.Commit()
		require.NoError(t, err)
		require.NotEmpty(t, result.Edits)
	})
}

func numbers(n int) string {
	var src strings.Builder
	for i := range n {
		fmt.Fprintf(&src, "  %d, // c\n", i)
	}
	return "[\n" + src.String() + "]\n"
}

func TestOneEditDoesNotReadTheList(t *testing.T) {
	cost := func(n int) float64 {
		return allocations(t, json.JSONC, numbers(n), func(b *rewrite.Batch, root red.Node) {
			middle := root.TokenAt(root.Offset(syntax.Position{Line: n / 2, Column: 2}, syntax.UTF8))
			b.Move(middle, rewrite.EndOf(middle.Parent()))
		})
	}
	assert.Less(t, cost(50_000), 2*cost(500))
}

func TestManyEditsCostInProportion(t *testing.T) {
	list := func(n int) float64 {
		return allocations(t, json.JSONC, numbers(n), func(b *rewrite.Batch, root red.Node) {
			i := 0
			for element := range root.Slot(0).Slot(1).Elements() {
				if i++; i < n/2 || i%3 == 0 {
					b.Remove(element)
				} else {
					b.Insert(rewrite.After(element), rewrite.Text("null"))
				}
			}
		})
	}
	assert.Less(t, list(4000), 10*list(500))

	chain := func(n int) float64 {
		return allocations(t, golang.Language, "package p; var _ = 1"+strings.Repeat("+1", n), func(b *rewrite.Batch, root red.Node) {
			for token := range root.Tokens() {
				if token.Text() == "1" {
					b.Replace(token, rewrite.Text("2"))
				}
			}
		})
	}
	assert.Less(t, chain(4000), 10*chain(500))
}
