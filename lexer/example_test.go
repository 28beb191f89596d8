package lexer_test

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
)

const (
	Space = syntax.FirstKind + iota
	Comment
	Name
	Let
	Number
	Str
	Op
	Indent
	Dedent
)

var kindNames = []string{
	syntax.EOF: "EOF", syntax.Unknown: "Unknown", syntax.BOM: "BOM", Space: "Space", Comment: "Comment",
	Name: "Name", Let: "Let", Number: "Number", Str: "Str", Op: "Op", Indent: "Indent", Dedent: "Dedent",
}

// show prints the tokens of src on one line, and then their problems.
func show(l *lexer.Lexer, src string) {
	var tokens, problems []string
	for e := range l.Elements(src) {
		if e.Kind != Space {
			tokens = append(tokens, fmt.Sprintf("%s(%s)", kindNames[e.Kind], strings.ReplaceAll(e.Text, "\n", `\n`)))
		}
		if e.Err != nil {
			problems = append(problems, "\n"+e.Err.Error())
		}
	}
	fmt.Println(strings.Join(tokens, " ") + strings.Join(problems, ""))
}

var spec = lexer.Spec{
	Patterns: map[string]string{"letter": `[\pL_]`, "body": `([^"\\\r\n]|\\.)*`},
	Rules: []lexer.Rule{
		{Kind: Space, Pattern: `\s+`, Trivia: true},
		{Kind: Comment, Pattern: `//[^\r\n]*`, Trivia: true},
		{Kind: Name, Pattern: `{letter}({letter}|\d)*`},
		{Kind: Let, Keyword: "let", Fold: true},
		{Kind: Number, Pattern: `\d+`, Value: integer},
		{Kind: Number, Pattern: `\d+{letter}\w*`, Error: "malformed number"},
		{Kind: Str, Pattern: `"{body}"`, Check: badEscape},
		{Kind: Str, Pattern: `"{body}\\?`, Error: "unterminated string"},
		{Kind: Op, Literal: "="},
		{Kind: Op, Literal: "=="},
		{Kind: Op, Literal: "/"},
	},
}

var tiny = lexer.MustCompile(spec)

func integer(lexeme string) (lexer.Value, error) {
	n, err := strconv.ParseInt(lexeme, 10, 64)
	return lexer.IntValue(n), err
}

func badEscape(lexeme string) (syntax.Diagnostic, bool) {
	for i := 0; i < len(lexeme); i++ {
		if lexeme[i] != '\\' {
			continue
		}
		if i++; !strings.ContainsRune(`n"\`, rune(lexeme[i])) {
			return syntax.Diagnostic{Span: syntax.Span{Start: i - 1, End: i + 1}, Message: "unknown escape"}, true
		}
	}
	return syntax.Diagnostic{}, false
}

func Example() {
	show(tiny, "LET größe = lets == 42 // why")
	// Output: Let(LET) Name(größe) Op(=) Name(lets) Op(==) Number(42) Comment(// why)
}

func Example_errors() {
	show(tiny, `"a\qb" 12px ? "open`)
	// Output:
	// Str("a\qb") Number(12px) Unknown(?) Str("open)
	// 1:3: unknown escape
	// 1:8: malformed number
	// 1:13: unexpected character "?"
	// 1:15: unterminated string
}

func Example_conflict() {
	l := lexer.MustCompile(lexer.Spec{Rules: []lexer.Rule{
		{Kind: Number, Name: "fraction", Pattern: `\.\d`},
		{Kind: Op, Literal: "."},
		{Kind: Op, Literal: ".5x", YieldsTo: []string{"fraction"}},
		{Kind: Name, Pattern: `[a-z]`},
	}})
	show(l, ".a.5x")
	// Output: Op(.) Name(a) Number(.5) Name(x)
}

func ExampleTokenizer() {
	t := tiny.Tokenizer("let x = 1").SkipTrivia()
	fmt.Println(t.Get().Text)
	mark := t.Checkpoint()
	for token := range t.All() {
		fmt.Println(token.Span(), token.Text)
	}
	t.Restore(mark)
	fmt.Println(t.Peek().Text, t.Done())
	// Output:
	// let
	// 4..5 x
	// 6..7 =
	// 8..9 1
	// x false
}

func ExampleLexer_Lex() {
	elements, err := tiny.Lex("x =\n  007 ?")
	last := elements[len(elements)-1]
	value, _ := last.Value()
	fmt.Println(last.Position, last.Text, value)
	fmt.Println(err)
	// Output:
	// 2:3 007 7
	// 2:7: unexpected character "?"
}

func ExampleLexer_Stream() {
	for e, err := range tiny.Stream(strings.NewReader("a\r\nb")) {
		fmt.Printf("%v %q %v\n", e.Position, e.Text, err)
	}
	// Output:
	// 1:1 "a" <nil>
	// 1:2 "\r\n" <nil>
	// 2:1 "b" <nil>
}

func ExampleLexer_Render() {
	fmt.Println(tiny.Render([]lexer.Token{
		{Kind: Let, Text: "let"}, {Kind: Name, Text: "x"}, {Kind: Op, Text: "="}, {Kind: Op, Text: "="},
		{Kind: Number, Text: "1"}, {Kind: Comment, Text: "// one"}, {Kind: Name, Text: "y"},
	}))
	_, err := tiny.Render([]lexer.Token{{Kind: Name, Text: "let"}})
	fmt.Println(err)
	fmt.Println(tiny.Fuses(syntax.LexState{}, "/", "/"), tiny.Fuses(syntax.LexState{}, "/", "="))
	// Output:
	// let x= =1// one
	// y <nil>
	// token 0, "let" of kind 11, would come back as "let" of kind 12
	// true false
}

func ExampleLint() {
	report := lexer.Lint(lexer.Spec{
		Modes: []lexer.Mode{{Name: "raw"}},
		Rules: []lexer.Rule{
			{Kind: Name, Name: "word", Pattern: `\w+`},
			{Kind: Number, Name: "number", Pattern: `\d+`},
			{Kind: Space, Name: "space", Pattern: ` *`},
			{Kind: Comment, Name: "comment", Pattern: `<[^>]*>`},
		},
	})
	fmt.Println(report.Err())
	fmt.Println(report.Samples[2].Input, report.Quadratic)
	// Output:
	// rule number: can never win: rule word takes "0"
	// rule space: matches the empty text
	// mode "raw": is never entered
	// <> [3]
}

func ExampleVerify() {
	tables, certificate, _ := lexer.Certify(spec)
	fmt.Println(lexer.Verify(spec, tables, certificate))
	l, _ := lexer.Load(spec, tables)
	show(l, "let x")

	tables, _, _ = lexer.Certify(spec)
	tables.Bytes['7'] = tables.Bytes['a']
	fmt.Println(lexer.Verify(spec, tables, certificate) != nil)
	// Output:
	// <nil>
	// Let(let) Name(x)
	// true
}

func ExampleScanner() {
	var s lexer.Scanner
	var buf [64]lexer.Piece
	s.Init(tiny, `x = "open`, true)
	pieces := buf[:s.Scan(buf[:])]
	problem, _ := s.Diagnostic()
	fmt.Println(len(pieces), pieces[4].Flags()&lexer.Notable != 0, s.Reach(), problem)
	// Output: 5 true 10 4..9: unterminated string
}
