package hollytest_test

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/lang/json/jsonfmt"
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// A recorder is a test whose failure is the expected result.
type recorder struct {
	testing.TB
	message string
}

func (*recorder) Helper() {}

func (r *recorder) Fatal(args ...any) { r.Fatalf("%s", fmt.Sprint(args...)) }

func (r *recorder) Fatalf(format string, args ...any) {
	r.message = fmt.Sprintf(format, args...)
	runtime.Goexit()
}

// failureOf returns the message with which a check fails, if it does.
func failureOf(check func(testing.TB)) string {
	r, ended := new(recorder), make(chan struct{})
	go func() {
		defer close(ended)
		check(r)
	}()
	<-ended
	return r.message
}

func Example() {
	fmt.Printf("%q\n", failureOf(func(t testing.TB) {
		hollytest.Check(t, json.JSONC, `{"a": [[1], 2]} // note`, `[1 2, {"b": ]`)
	}))
	// Output: ""
}

// faulty returns JSONC's tokens with another grammar.
func faulty(rule func(*parser.Parser)) *parser.Language {
	c := json.JSONC.Config()
	c.Root, c.Parse = syntax.Fragment, rule
	return parser.New(c)
}

func TestRandomEditsFindsStateOutsideTheParser(t *testing.T) {
	count := 0
	list := &parser.List{Kind: json.KindElementList, First: syntax.SetOf(json.KindNumber), Element: func(p *parser.Parser) {
		if count++; count%2 == 0 {
			p.BumpAs(json.KindString)
		} else {
			p.Bump()
		}
	}}
	lang := faulty(func(p *parser.Parser) {
		count = 0
		p.List(list)
	})
	assert.Contains(t, failureOf(func(t testing.TB) { hollytest.RandomEdits(t, lang, strings.Repeat("1, ", 40)+"1", 200, 0) }), "not that of a fresh parse")
}

func TestNestingFindsUncountedRecursion(t *testing.T) {
	var array func(*parser.Parser)
	array = func(p *parser.Parser) {
		m := p.Start()
		if p.Eat(json.KindLBracket) && p.At(json.KindLBracket) {
			array(p)
		} else {
			p.Absent()
		}
		p.Eat(json.KindRBracket)
		p.Complete(m, json.KindArray)
	}
	assert.Contains(t, failureOf(func(t testing.TB) { hollytest.Nesting(t, faulty(array), "[[]]") }), "nests past the limit")
	indented := "[\n" + strings.Repeat(" ", 24) + "[]]"
	assert.Contains(t, failureOf(func(t testing.TB) { hollytest.Nesting(t, faulty(array), indented) }), "nests past the limit")
}

func TestCommentInEveryGapFindsARuleThatLooksAtLines(t *testing.T) {
	lang := faulty(func(p *parser.Parser) {
		if p.Bump(); p.Token().StartsLine() {
			p.Error("line break")
		}
		p.Bump()
	})
	assert.Contains(t, failureOf(func(t testing.TB) { hollytest.CommentInEveryGap(t, lang, "1 2", "/*\n*/") }), "changes the tree")
	assert.Equal(t, 5, hollytest.CommentInEveryGap(t, json.JSONC, "[1, 2]", "/**/"))
}

func TestLexerFindsARuleThatNeverWins(t *testing.T) {
	l := lexer.MustCompile(lexer.Spec{Rules: []lexer.Rule{{Kind: json.KindNumber, Pattern: `\d+`}, {Kind: json.KindString, Name: "digit", Pattern: `\d`}}})
	assert.Contains(t, failureOf(func(t testing.TB) { hollytest.Lexer(t, l) }), "digit")
}

func TestFormatWithCommentsFailsIfItChecksNothing(t *testing.T) {
	check := func(comments ...string) string {
		return failureOf(func(t testing.TB) { hollytest.FormatWithComments(t, jsonfmt.New(json.JSONC), "[1]", comments...) })
	}
	assert.Empty(t, check("// c"))
	assert.Contains(t, check("// c", "# c"), `"# c" is no comment in any gap`)
	assert.Contains(t, check(), "no comments")
}

func TestGoldenTakesNoDumpForASample(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("a.json", []byte("[1]"), 0o600))
	hollytest.Golden(t, json.Language, "*", true)
	assert.Equal(t, []string{"[1]"}, hollytest.Golden(t, json.Language, "*", false))
}
