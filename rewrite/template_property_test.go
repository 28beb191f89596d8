package rewrite_test

import (
	"fmt"
	"go/ast"
	goparser "go/parser"
	"go/token"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/graphql"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
)

// randomExpr returns an expression with calls of m in it, and comments.
func randomExpr(rng *rand.Rand, depth int) string {
	if depth == 0 {
		return []string{"a", "b", "T{}"}[rng.IntN(3)]
	}
	forms := []string{
		"m(%s, %s)", "m(%s, %s)", "m(/* c */ %s, %s /* d */)", "m(\n%s, // e\n%s,\n)",
		"%s + %s", "%s * %s", "%s == %s", "- %s || %s", "(%s).f(%s)", "* (%s)[%s]",
	}
	return fmt.Sprintf(forms[rng.IntN(len(forms))], randomExpr(rng, rng.IntN(depth)), randomExpr(rng, rng.IntN(depth)))
}

// meaning returns an expression as go/parser reads it, with all grouping spelled
// out, and with m(A, B) as the given format has it.
func meaning(e ast.Expr, m string) string {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return meaning(e.X, m)
	case *ast.BinaryExpr:
		return fmt.Sprintf("(%s%s%s)", meaning(e.X, m), e.Op, meaning(e.Y, m))
	case *ast.UnaryExpr:
		return fmt.Sprintf("(%s%s)", e.Op, meaning(e.X, m))
	case *ast.StarExpr:
		return fmt.Sprintf("(*%s)", meaning(e.X, m))
	case *ast.SelectorExpr:
		return fmt.Sprintf("(%s.%s)", meaning(e.X, m), e.Sel)
	case *ast.IndexExpr:
		return fmt.Sprintf("(%s[%s])", meaning(e.X, m), meaning(e.Index, m))
	case *ast.CallExpr:
		if len(e.Args) == 2 {
			return fmt.Sprintf(m, meaning(e.Args[0], m), meaning(e.Args[1], m))
		}
		return fmt.Sprintf("(%s(%s))", meaning(e.Fun, m), meaning(e.Args[0], m))
	case *ast.Ident:
		return e.Name
	}
	return "T{}"
}

func meaningOfFile(src, m string) string {
	file, err := goparser.ParseFile(token.NewFileSet(), "", src, goparser.SkipObjectResolution)
	if err != nil {
		return "invalid"
	}
	switch s := file.Decls[0].(*ast.FuncDecl).Body.List[0].(type) {
	case *ast.IfStmt:
		return meaning(s.Cond, m)
	case *ast.AssignStmt:
		return meaning(s.Rhs[0], m)
	}
	return "invalid"
}

func commentTexts(root red.Node) (texts []string) {
	for c := range root.Comments() {
		texts = append(texts, c.Text)
	}
	slices.Sort(texts)
	return texts
}

func TestRewritesMeanWhatTheTemplateSays(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	pattern, _, _ := findAll(t, golang.Language, "m($A, $B)", "")
	for text, want := range map[string]string{
		"$A - $B": "(%s-%s)", "$B * $A": "(%[2]s*%[1]s)", "-$A.g || $B": "((-(%s.g))||%s)", "$A[$B]": "(%s[%s])", "*$B($A)": "(*(%[2]s(%[1]s)))",
	} {
		template, err := pattern.Template(text)
		require.NoError(t, err)
		if strings.Index(text, "$B") < strings.Index(text, "$A") {
			template = template.Unsafe() // both may hold calls
		}
		rewritten, skipped := 0, 0
		for range testenv.Steps(t, 200) {
			src := goBody(fmt.Sprintf([]string{"_ = %s", "if %s {\n}"}[rng.IntN(2)], randomExpr(rng, 5)))
			root, _ := golang.Language.Parse(src)
			if root.HasErrors() {
				continue
			}
			matches, _ := pattern.Find(root)
			r, err := template.Apply(root, matches)
			require.NoError(t, err)
			got := r.Root.FullText()
			require.Equal(t, meaningOfFile(src, want), meaningOfFile(got, want), "%s\n%s", src, got)
			require.Equal(t, commentTexts(root), commentTexts(r.Root), "%s\n%s", src, got)
			require.Equal(t, len(r.Skipped), strings.Count(got, "m("), "%s\n%s", src, got)
			if !strings.Contains(src, "//") {
				require.Empty(t, r.Skipped, src)
			}
			requireNoSpareParens(t, src, r.Root, want)
			rewritten, skipped = rewritten+len(r.Rewritten), skipped+len(r.Skipped)
		}
		require.Less(t, 20*skipped, rewritten, text)
	}
}

// requireNoSpareParens checks that no more pairs could go than src had.
func requireNoSpareParens(t *testing.T, src string, root red.Node, m string) {
	text, spare := root.FullText(), 0
	for n := range root.Descendants() {
		if s := n.Span(); n.Kind() == golang.KindParenExpr &&
			meaningOfFile(text[:s.Start]+" "+text[s.Start+1:s.End-1]+" "+text[s.End:], m) == meaningOfFile(text, m) {
			spare++
		}
	}
	require.LessOrEqual(t, spare, strings.Count(src, ").f")+strings.Count(src, ")["), "%s\n%s", src, text)
}

// FuzzPatterns finds new coverage in most of its early runs, so run it with
// -fuzzminimizetime 0, or minimizing takes all the time.
func FuzzPatterns(f *testing.F) {
	langs := []*parser.Language{golang.Language, json.JSONC, graphql.Language}
	f.Add(uint8(0), "f($X, $$$Y)", "if $X { g($$$Y) } // c", goBody("f(a, /* b */ b,\n\tc)"))
	f.Add(uint8(0), "$A + $B", "$B * -$A", goBody("_ = a + // c\n\tb + c"))
	f.Add(uint8(0), "a(); $$$B", "$$$B; b()", goBody("a()\n// c\nfor {}"))
	f.Add(uint8(0), "$A; $B", "$B; x(); $A", goBody("// a\na() // b\n// c\nb() /* d */"))
	f.Add(uint8(1), `{$$$A, "a": $X}`, `[$X, {$$$A}]`, "{\"b\": 1, // c\n\"a\": [],}")
	f.Add(uint8(2), "a($$$A) { $$$B }", "$$$B b($$$A)", "{ a(x: 1) { c # d\n e } }")
	f.Fuzz(func(t *testing.T, which uint8, patternText, templateText, src string) {
		lang := langs[int(which)%len(langs)]
		pattern, err := rewrite.NewPattern(lang, patternText)
		if err != nil {
			return
		}
		root, _ := lang.Parse(src)
		matches, _ := pattern.Find(root)
		require.True(t, len(matches) == 0 || pattern.MayMatch(src))
		template, err := pattern.Template(templateText)
		if err != nil || root.HasErrors() {
			return
		}
		r, err := template.Apply(root, matches)
		require.NoError(t, err)
		require.Empty(t, r.Root.Diagnostics())
		require.Subset(t, commentTexts(r.Root), commentTexts(root))
		if tree, _ := lang.Parse(patternText); commentTexts(tree) == nil {
			same, err := pattern.Template(patternText)
			require.NoError(t, err)
			r, _ = same.Apply(root, matches)
			require.Equal(t, src, r.Root.FullText())
		}
	})
}
