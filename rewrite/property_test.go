package rewrite_test

import (
	"fmt"
	"go/build"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/graphql"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// The property test makes random batches on real files, with comments in random
// gaps, and judges each result by a model that shares no code with the package.

func TestRandomEditsOfJSONC(t *testing.T) {
	checkRandomEdits(t, json.JSONC, corpus(t, "jsonc"), []string{"// c%d", "/* c%d */"}, "MemberList", "ElementList")
}

func TestRandomEditsOfGraphQL(t *testing.T) {
	checkRandomEdits(t, graphql.Language, corpus(t, "graphql"), []string{"# c%d"})
}

func goSources(t *testing.T) (paths []string) {
	for _, dir := range []string{"go/ast", "net/url", "encoding/csv", "container/*", "text/tabwriter", "slices"} {
		found, err := filepath.Glob(filepath.Join(build.Default.GOROOT, "src", dir, "*.go"))
		require.NoError(t, err)
		paths = append(paths, found...)
	}
	if len(paths) == 0 {
		testenv.Lacks(t, "the source of Go's standard library")
	}
	return paths
}

func TestRandomEditsOfGo(t *testing.T) {
	checkRandomEdits(t, golang.Language, goSources(t), []string{"// c%d", "/* c%d */"},
		"ImportDeclList", "DeclList", "FieldList", "InterfaceElemList", "ArgList", "ElementList", "StmtList",
		"ImportSpecList", "ConstSpecList", "VarSpecList", "TypeSpecList", "ParamList", "NameList", "ExprList")
}

// Real files seldom have these layouts, and never so many comments.
func TestRandomEditsOfOddLayouts(t *testing.T) {
	for _, c := range []struct {
		lang                     *parser.Language
		sources, comments, lists []string
	}{
		{graphql.Language, []string{
			"union U = A | B | C \n", "union U =\n  | A\n  | B\n  | C\n", "union U =\n A |\n B |\n C\n",
			"{ a @x @y, b(c: 1, d: 2), e }", "{\n a @x,\n b @y @z\n}", "type A implements B & C @d {\n a: B\n}\nscalar X",
		}, []string{"# c%d"}, nil},
		{json.JSONC, []string{
			"[1, 2, 3]", "[ 1\n, 2\n, 3\n]", "[\n 1,\n 2,\n 3,\n]", "[1\n,\n2\n,\n3\n,\n]", "[[1, 2],\n [3,\n 4]]",
			"[ \n 1 , \n 2, \n \n 3 \n] ",
		}, []string{"// c%d", "/* c%d */", "/* c%d\n */"}, nil},
		{golang.Language, []string{
			"package p\nfunc f() { a(); b(); c() }\nvar x int; var y int",
			"package p\nimport \"a\"\nimport \"b\"\nfunc f() {\n\tg(a, b,\n\t\tc)\n\tswitch {\n\tcase a:\n\t\tb()\n\t\tc()\n\tcase b: d()\n\t}\n}\n",
		}, []string{"// c%d", "/* c%d */"}, []string{"ImportDeclList", "DeclList", "StmtList", "ArgList"}},
		{golang.Language, []string{
			"package p\nimport (\"a\"; \"b\")\nconst (\n\ta, b = 1, 2\n\n\tc, d\n)\ntype (\n\tT int\n\tU[K any, V any] int\n)\n",
			"package p\nfunc f(a, b int,\n\tc string) (\n\tint,\n\terror,\n) {\n\ta, b = b, a\n\treturn a,\n\t\tb\n}\n",
			"package p\nvar (\n\ta, b, c int\n\td = 1\n)\nfunc f() {\n\tswitch x {\n\tcase a, b,\n\t\tc:\n\t}\n}\n",
		}, []string{"// c%d", "/* c%d */"}, []string{"ImportSpecList", "ConstSpecList", "VarSpecList", "TypeSpecList", "ParamList", "NameList", "ExprList"}},
	} {
		for i := range 100 * testenv.Steps(t, 3) {
			r, text := rand.New(rand.NewPCG(uint64(i), 1)), c.sources[i%len(c.sources)]
			for range r.IntN(4) {
				text = sprinkle(t, r, c.lang, text, c.comments)
			}
			doc, err := incremental.Open(c.lang, text)
			require.NoError(t, err)
			newModel(r, doc, c.lists).check(t, doc, fmt.Sprintf("%q", text))
		}
	}
}

func corpus(t *testing.T, lang string) (paths []string) {
	for _, row := range testenv.Rows(t, lang) {
		if row.Valid {
			paths = append(paths, row.Path)
		}
	}
	return paths
}

// checkRandomEdits edits the named lists, or all. Any order of their elements is
// valid, so no batch may be refused.
func checkRandomEdits(t *testing.T, lang *parser.Language, paths, comments []string, lists ...string) {
	batches, edits := 0, 0
	for i, path := range paths {
		src := testenv.Read(t, path)
		for round := 0; len(src) < 30_000 && round < testenv.Steps(t, 3); round++ {
			r := rand.New(rand.NewPCG(uint64(i), uint64(round)))
			text := sprinkle(t, r, lang, src, comments)
			if round%3 == 2 && !strings.Contains(text, "\r") {
				text = strings.ReplaceAll(strings.TrimSpace(text), "\n", "\r\n")
			}
			doc, err := incremental.Open(lang, text)
			require.NoError(t, err)
			m := newModel(r, doc, lists)
			m.check(t, doc, fmt.Sprintf("%s, round %d", path, round))
			batches, edits = batches+1, edits+len(m.log)
		}
	}
	t.Logf("%d edits in %d batches", edits, batches)
	assert.Greater(t, edits, 2*batches)
}

// sprinkle puts numbered comments into random gaps.
func sprinkle(t *testing.T, r *rand.Rand, lang *parser.Language, src string, comments []string) string {
	root, err := lang.Parse(src)
	require.NoError(t, err)
	var edits []syntax.Edit
	for token := range root.Tokens() {
		if token.Kind() == syntax.EOF || r.IntN(6) > 0 {
			continue
		}
		at, text := token.Span().End, fmt.Sprintf(comments[r.IntN(len(comments))], r.Int32())
		mayBreak := lang.Config().Terminator == syntax.None || token.Text() == "," || token.Text() == "("
		switch {
		case token.StartsLine() && r.IntN(2) == 0:
			at, text = token.Span().Start, text+[]string{"\n", "\n\n"}[r.IntN(2)]
		case strings.HasSuffix(text, "*/"):
			text = " " + text
		case mayBreak || token.NextToken().StartsLine():
			text = " " + text + "\n"
		default:
			continue
		}
		edits = append(edits, syntax.Edit{Span: syntax.Span{Start: at, End: at}, Text: text})
	}
	text, err := syntax.Apply(src, edits...)
	require.NoError(t, err)
	return text
}

// A model is a random batch, and what it should do.
type model struct {
	root  red.Node
	batch *rewrite.Batch
	log   []string

	// By the place of an element: the nodes that come before it, in its place
	// and after it.
	before, instead, after map[string][]red.Node

	removed, moved []red.Node
	copied         map[string]bool // comments
	zones          []syntax.Span   // where bytes may change
}

func place(n red.Node) string { return n.String() }

func newModel(r *rand.Rand, doc *incremental.Document, lists []string) *model {
	m := &model{
		root: doc.Root(), batch: rewrite.NewBatch(doc.Language(), doc.Root()), copied: map[string]bool{},
		before: map[string][]red.Node{}, instead: map[string][]red.Node{}, after: map[string][]red.Node{},
	}
	var candidates, chosen []red.Node
	for n := range m.root.Descendants() {
		if n.IsList() && n.FirstChild().Exists() && (lists == nil || slices.Contains(lists, n.KindName())) && !isOrdered(n) && !isRigid(n) {
			candidates = append(candidates, n)
		}
	}
	for i := 0; i < 4 && len(candidates) > 0; i++ {
		list := candidates[r.IntN(len(candidates))]
		if slices.ContainsFunc(chosen, func(n red.Node) bool { return n.Span().Contains(list.Span()) || list.Span().Contains(n.Span()) }) {
			continue
		}
		chosen = append(chosen, list)
		elements := slices.Collect(list.Elements())
		count := min(1+r.IntN(4), len(elements))
		mayEmpty := doc.Language() != graphql.Language && !isBare(list) && list.Parent().KindName() != "TypeParams"
		for j, k := range r.Perm(len(elements))[:count] {
			m.edit(r, elements[k], elements[r.IntN(len(elements))], mayEmpty || j > 0 || count < len(elements))
		}
	}
	return m
}

// isOrdered reports whether the meaning of the list hangs on its order or length:
// a query can become the body of the definition before it, a label takes the next
// statement, only the last argument is spread, and one index makes no list.
func isOrdered(list red.Node) bool {
	for e := range list.Elements() {
		if e.FirstToken().Text() == "{" && e.KindName() == "OperationDefinition" || e.KindName() == "LabeledStmt" {
			return true
		}
	}
	return list.Parent().Field("spread").Exists() || list.Parent().KindName() == "IndexListExpr"
}

// isBare reports whether list is one of Go's that no brackets hold.
func isBare(list red.Node) bool {
	return list.KindName() == "NameList" || list.KindName() == "ExprList"
}

// isRigid reports whether Go's syntax forbids some edits of the list: it holds a
// lone spec, a receiver, a variadic parameter or the variables of a header, or it
// has a line comment and may not start or end with a line break.
func isRigid(list red.Node) bool {
	switch kind := list.KindName(); {
	case strings.HasSuffix(kind, "SpecList"):
		return list.PrevSibling().Text() != "("
	case kind == "ParamList":
		return strings.Contains(list.Text(), "...") || list.Parent().Is(list.Parent().Parent().Field("receiver"))
	default:
		return isBare(list) && (strings.Contains(list.Root().Slice(zone(list)), "//") || list.NextToken().Text() == "{" ||
			list.Parent().KindName() == "RangeStmt" || strings.Contains(list.Parent().Text(), ".(type)"))
	}
}

func (m *model) edit(r *rand.Rand, n, other red.Node, mayRemove bool) {
	at, beside := rewrite.Before(other), m.before
	if r.IntN(2) == 0 {
		at, beside = rewrite.After(other), m.after
	}
	op := []string{"remove", "remove", "move", "insert", "replace"}[r.IntN(5)]
	if op == "remove" && !mayRemove {
		op = "move"
	}
	switch op {
	case "remove":
		m.batch.Remove(n)
		m.instead[place(n)], m.removed = nil, append(m.removed, n)
	case "move":
		m.batch.Move(n, at)
		m.instead[place(n)], m.moved = nil, append(m.moved, n)
		beside[place(other)] = append(beside[place(other)], n)
	case "insert":
		m.batch.Insert(at, rewrite.Node(n))
		beside[place(other)] = append(beside[place(other)], n)
		m.noteCopy(n)
	case "replace":
		m.batch.Replace(n, rewrite.Node(other))
		m.batch.DiscardComments(n)
		m.instead[place(n)] = []red.Node{other}
		m.noteCopy(n)
		m.noteCopy(other)
	}
	m.zones = append(m.zones, zone(n), zone(other))
	m.log = append(m.log, fmt.Sprintf("%s %q, %q", op, n.Text(), other.Text()))
}

func (m *model) noteCopy(n red.Node) {
	for c := range n.Comments() {
		if n.Span().Contains(c.Span) {
			m.copied[c.Text] = true
		}
	}
}

// zone returns n with the gaps and separators around it.
func zone(n red.Node) syntax.Span {
	left, right := n.PrevToken(), n.NextToken()
	if left.Kind() == n.Parent().Info().Separator {
		left = left.PrevToken()
	}
	if right.Kind() == n.Parent().Info().Separator {
		right = right.NextToken()
	}
	return syntax.Span{Start: left.Span().End, End: right.Span().Start}
}

// shape writes a tree without trivia and separators, as m changes it.
func shape(out *strings.Builder, n red.Node, m *model) {
	if n.IsToken() {
		out.WriteString(n.Text() + "\n")
		return
	}
	out.WriteString("(" + n.KindName() + "\n")
	for child := range n.Elements() {
		instead, changed := m.instead[place(child)]
		for _, e := range slices.Concat(m.before[place(child)], instead) {
			shape(out, e, new(model))
		}
		if !changed {
			shape(out, child, m)
		}
		for _, e := range m.after[place(child)] {
			shape(out, e, new(model))
		}
	}
	out.WriteString(")\n")
}

var (
	blankLine    = regexp.MustCompile(`\n[ \t]*\r?\n`)
	blockComment = regexp.MustCompile(`(?s)/\*.*?\*/`)
)

// owns reports whether a comment is, or on a shared line may be, that of n.
func owns(n red.Node, c red.Trivia) bool {
	between := func(start, end int) string {
		return blockComment.ReplaceAllString(n.Root().Slice(syntax.Span{Start: start, End: end}), "comment")
	}
	switch z := zone(n); {
	case !z.Contains(c.Span):
		return false
	case c.Span.Start >= n.Span().Start:
		return c.Span.Start < n.Span().End || !strings.Contains(between(n.Span().End, c.Span.Start), "\n")
	default:
		after := between(c.Span.End, n.Span().Start)
		trails := z.Start > 0 && !strings.Contains(between(z.Start, c.Span.Start), "\n") && strings.Contains(after, "\n")
		return !trails && !blankLine.MatchString(after)
	}
}

func (m *model) check(t *testing.T, doc *incremental.Document, name string) {
	src := m.root.FullText()
	name += "\n" + strings.Join(m.log, "\n")
	result, err := m.batch.CommitTo(doc)
	require.NoError(t, err, name)
	fresh, err := doc.Language().Parse(doc.Root().FullText())
	require.NoError(t, err)
	require.True(t, fresh.Equal(result.Root), name)
	require.Empty(t, fresh.Diagnostics(), name)

	var want, got strings.Builder
	shape(&want, m.root, m)
	shape(&got, fresh, new(model))
	require.Equal(t, want.String(), got.String(), name)

	m.checkComments(t, fresh, name)
	for _, e := range result.Edits {
		for offset := e.Span.Start; offset <= e.Span.End; offset++ {
			at := syntax.Span{Start: offset, End: offset}
			require.True(t, slices.ContainsFunc(m.zones, func(z syntax.Span) bool { return z.Contains(at) }), "%v in %s", e, name)
		}
	}
	if strings.Contains(src, "\r\n") && strings.Count(src, "\n") == strings.Count(src, "\r\n") {
		require.Equal(t, strings.Count(fresh.FullText(), "\n"), strings.Count(fresh.FullText(), "\r\n"), name)
	}
	doc.Undo()
	require.Equal(t, src, doc.Root().FullText(), name)
}

// checkComments checks that the comments of moved nodes survive, that those in
// removed nodes go, and that all others stay in order.
func (m *model) checkComments(t *testing.T, fresh red.Node, name string) {
	var got []string
	for c := range fresh.Comments() {
		got = append(got, c.Text)
	}
	rest := got
	for c := range m.root.Comments() {
		ownedBy := func(n red.Node) bool { return owns(n, c) }
		switch {
		case m.copied[c.Text]:
		case slices.ContainsFunc(m.removed, func(n red.Node) bool { return n.Span().Contains(c.Span) }):
			if strings.Count(m.root.FullText(), c.Text) == 1 {
				require.NotContains(t, got, c.Text, name)
			}
		case slices.ContainsFunc(m.removed, ownedBy):
		case slices.ContainsFunc(m.moved, ownedBy):
			require.Contains(t, got, c.Text, name)
		default:
			i := slices.Index(rest, c.Text)
			require.GreaterOrEqual(t, i, 0, "%s is lost or out of order in %s", c.Text, name)
			rest = rest[i+1:]
		}
	}
}
