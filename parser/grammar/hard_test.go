package grammar_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/parser/grammar"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// outline returns a tree as "Kind(children)", with each token as its text and no lists.
func outline(n red.Node) string {
	if n.IsToken() {
		return n.Text()
	}
	var parts []string
	for child := range n.Children() {
		if text := outline(child); text != "" {
			parts = append(parts, text)
		}
	}
	if n.IsList() || !n.Parent().Exists() {
		return strings.Join(parts, " ")
	}
	return n.KindName() + "(" + strings.Join(parts, " ") + ")"
}

// checkTexts compares the outline of each text or, if it has any, its diagnostics.
func checkTexts(t *testing.T, lang *parser.Language, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		root := hollytest.RoundTrip(t, lang, c[0])
		got := outline(root)
		if root.HasErrors() {
			var all []string
			for _, d := range root.Diagnostics() {
				all = append(all, fmt.Sprintf("%d: %s", d.Span.Start, d.Message))
			}
			got = strings.Join(all, "; ")
		}
		assert.Equal(t, c[1], got, c[0])
	}
}

func TestHardDialectsKeepThePromises(t *testing.T) {
	for _, name := range hardDialects {
		lang, sample := loadDialect(t, name)
		hollytest.Check(t, lang, sample)
		hollytest.RandomEdits(t, lang, strings.Repeat(sample, 4), testenv.Steps(t, 1500), 2)
		onWindows := "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n")
		for _, saved := range []string{strings.TrimSuffix(sample, "\n"), onWindows} {
			assert.Equal(t, kindsIn(parse(t, lang, sample)), kindsIn(parse(t, lang, saved)), saved)
		}
	}
}

func TestGenerics(t *testing.T) {
	lang, _ := loadDialect(t, "generics")
	checkTexts(t, lang, [][2]string{
		{"A<B<C>> d;", "Decl(Type(A TypeArgs(< Type(B TypeArgs(< Type(C) >)) >)) d ;)"},
		{"a < b < c >> 1;", "ExprStmt(Binary(Binary(a < b) < Binary(c >> 1)) ;)"},
		{"(a.b.c) d.e + f;", "ExprStmt(Binary(Cast(( Type(a . b . c) ) Member(d . e)) + f) ;)"},
		{"(a.b.c) + d;", "ExprStmt(Binary(Paren(( Member(Member(a . b) . c) )) + d) ;)"},
		{"a.b.C<D, E> f = ;", `16: expected expr, found ";"`},
		{"a.b.c < d + ;", `12: expected expr, found ";"`},
	})
}

func TestScript(t *testing.T) {
	lang, _ := loadDialect(t, "script")
	checkTexts(t, lang, [][2]string{
		{"(a, b = 1) => c", "ExprStmt(Arrow(( Param(a) , Param(b = 1) ) => c))"},
		{"(a, b = 1)", "ExprStmt(Paren(( a , Binary(b = 1) )))"},
		{"if (a) /b/ / c", "If(if ( a ) ExprStmt(Binary(/b/ / c)))"},
		{"(a) /b/ c", "ExprStmt(Binary(Binary(Paren(( a )) / b) / c))"},
		{"a\n++b", "ExprStmt(a) ExprStmt(Increment(++ b))"},
		{"return\na", "Return(return) ExprStmt(a)"},
		{"a\n(b)", "ExprStmt(Call(a ( b )))"},
		{"a?.5:b?.c", "ExprStmt(Conditional(a ? .5 : Member(b ?. c)))"},
		{"<a>= 'b</a>>c", "ExprStmt(Binary(Element(< a Content(> = 'b </ a >)) > c))"},
		{"f((a, b) => {\n x y\n})", `17: expected ";", found name "y"`},
		{"a b", `2: expected ";", found name "b"`},
		{"()\n=> a", `3: a line break is not allowed before "=>"`},
		{"(a, b, c) => )", `13: expected block or expr, found ")"`},
	})
}

func TestIndentation(t *testing.T) {
	lang, _ := loadDialect(t, "indented")
	checkTexts(t, lang, [][2]string{
		{"if a:\n b\n\n  # c\n d\ne", "If(if a : ExprStmt(b) ExprStmt(d)) ExprStmt(e)"},
		{"if a:\n\tif b:\n\t\tc\nelif d: e",
			"If(if a : If(if b : ExprStmt(c)) IfBranches(elif d : ExprStmt(e)))"},
		{"for a + b in c in d: e", "For(for Sum(a + b) in Compare(c in d) : ExprStmt(e))"},
		{"not a not in b", "ExprStmt(Not(not NotIn(a not in b)))"},
		{"match(a, b, c)", "ExprStmt(Call(match ( a , b , c )))"},
		{"match(a, b, c): d", "Match(match Paren(( a , b , c )) : ExprStmt(d))"},
		{`f"a{b + f"{c}"}"`, `ExprStmt(String(f" a Field({ Sum(b + String(f" Field({ c }) ")) }) "))`},
		{"  # c\n\n  a\n  b\nc", "9: unexpected indentation: this line lines up with no block"},
		{"  # c\na", "ExprStmt(a)"},
		{"a < b < c", `6: "<" cannot follow an operator of its own level: add parentheses`},
		{"if a:\n    b\n  c\n  d", "14: unexpected indentation: this line lines up with no block"},
	})
}

func TestHereDocuments(t *testing.T) {
	lang, _ := loadDialect(t, "shell")
	checkTexts(t, lang, [][2]string{
		{"a <<X <<-Y b\n X\nX\n Y", "Line(Command(a <<X <<-Y b) \n X\nX \n Y)"},
		{"a <<X\nb", `5: unclosed here-document: expected a line with only "X"`},
		{"a $ b", "4: no space is allowed before word"},
	})
}

func TestStructLiterals(t *testing.T) {
	lang, _ := loadDialect(t, "structs")
	checkTexts(t, lang, [][2]string{
		{"if a::b::c {}", "If(if Path(a :: b :: c) Block({ }))"},
		{"if (a {}) {}", "If(if Paren(( Struct(Path(a) { }) )) Block({ }))"},
		{"a { b; c, };", "ExprStmt(Struct(Path(a) { StructFields(b) ; StructFields(c) , }) ;)"},
		{`r#"a"b"#; /* /* */ */`, `ExprStmt(r#"a"b"# ;)`},
		{"a; /* /* */", `3: unclosed "/*": expected "*/"`},
	})
}

const paths = `token N @identifier = /[a-z]+/; rule P = N+ % ".";`

func TestATriedOptionOrElement(t *testing.T) {
	checkTexts(t, load(t, prelude+`rule F = (P "=" "!")? @try P ";";`+paths), [][2]string{
		{"a.b.c = ! d;", "a . b . c = ! d ;"},
		{"a.b.c;", "a . b . c ;"},
		{"a.b.c = d;", `8: expected "!", found n "d"`},
	})
	checkTexts(t, load(t, prelude+`rule F = L* @try P; rule L = P ":";`+paths), [][2]string{
		{"a.b.c: d.e.f", "L(a . b . c :) d . e . f"},
		{"a.b.c: d.e.f: g.h.i", "L(a . b . c :) L(d . e . f :) g . h . i"},
	})
	checkTexts(t, load(t, prelude+`rule F = P+ % "," @try ("," P "!")?;`+paths), [][2]string{
		{"a, b!", "a , b !"},
	})
}

func TestPreferSettlesOnlyWhatLookaheadLeavesOpen(t *testing.T) {
	src := prelude + `rule F = S*; rule S = Decl @prefer | Use; rule Decl = P N ";"; rule Use = P "!";` + paths
	checkTexts(t, load(t, src), [][2]string{{"a.b! c.d.e f;", "Use(a . b !) Decl(c . d . e f ;)"}})
	assert.Equal(t, []string{"«Decl» the rules allow `a . a . a !`, but this choice goes the wrong way " +
		"there, and the parser rejects it: mark an alternative @try, and put one that takes more text first"},
		mistakes(t, src))
	assert.Empty(t, mistakes(t, strings.Replace(src, "@prefer", "@try", 1)))
}

func TestAStartIsSharedThroughAList(t *testing.T) {
	lang := load(t, prelude+`rule F = S*; rule S = Set | Do; rule Set = Var+ % "," "=" E; rule Do = Call ";";
		rule E = Var | Call; rule Var = N | Dot; rule Dot = E "." N; rule Call = E "(" ")"; operators E = postfix "." "(";
		token N @identifier = /[a-z]+/;`)
	checkTexts(t, lang, [][2]string{
		{"a().b, c = d a.b();", "Set(Dot(Call(a ( )) . b) , c = d) Do(Call(Dot(a . b) ( )) ;)"},
		{"a.b;", "0: expected call, found dot"},
		{"a, b() = c", "3: expected var, found call"},
	})
	hollytest.RandomEdits(t, lang, strings.Repeat("a.b, ", 40)+"c = d a.b();", 500, 1)
}

func TestAChoiceGoesByTheSecondReading(t *testing.T) {
	lang := load(t, prelude+`mode value; token Key = /\w+/; token Number @in(value) = /\d+(\.\d+)?/;
		token Date @in(value) = /\d+-\d+/; rule F = S*; rule S = Key "=" (Number @in(value) | Date @in(value));`)
	checkTexts(t, lang, [][2]string{{"1 = 2.5 3 = 4-5", "S(1 = 2.5) S(3 = 4-5)"}})
}

func TestAttemptsThatRunFarAreLinear(t *testing.T) {
	const count = 2000
	checks := 0
	lang, err := grammar.Load(prelude+`token N @identifier = /[a-z]+/; rule F = E* % ",";
		rule E = Less | Call @try | N; rule Less = E "<" E; rule Call = E Args "(" ")"; operators E = left "<" | postfix "<";
		rule Args = "<" T+ % "," ">"; rule T = W Args?; rule W @check(count) = n:N;`,
		grammar.Funcs{CheckNode: map[string]func(*green.Node) string{"count": func(*green.Node) string {
			checks++
			return ""
		}}})
	require.NoError(t, err)
	assert.Empty(t, parse(t, lang.Language, strings.Repeat("a<b,", count)+"c").Diagnostics())
	assert.InDelta(t, 2*count, checks, count)
}

func TestLookaheadKnowsThatATerminatorMayBeLeftOut(t *testing.T) {
	lang := load(t, prelude+`token N @identifier = /[a-z]+/; rule F = S*; rule S = Block @prefer | Do;
		rule Do = E ";" @implied; rule Block = "{" S* "}"; rule E = Set | N; rule Set = "{" N* % "," "}";`)
	checkTexts(t, lang, [][2]string{
		{"{ a } b", "Block({ Do(a) }) Do(b)"},
		{"{ a\nb }", "Block({ Do(a) Do(b) })"},
		{"{ a, b }", "Do(Set({ a , b }))"},
	})
}

func TestAnOperatorIsInDoubtOnlyWhereItHasARival(t *testing.T) {
	lang := load(t, prelude+`token N @identifier = /[a-z]+/; rule F = E alias:N? ";"; rule E = Like | Call @try | N;
		rule Like = E 'like' E; rule Call = E "(" E* % "," ")"; operators E = left 'like' | postfix "(";`)
	checkTexts(t, lang, [][2]string{
		{"a like;", "a like ;"},
		{"a like b like;", "Like(a like b) like ;"},
		{"f(a, b c);", `7: expected "," or ")", found n "c"`},
	})
}

func TestAKeywordAfterAnOptionIsTriedAsBoth(t *testing.T) {
	src := prelude + `rule F = init:P? ('of' "." P "!" | ";");` + paths
	checkTexts(t, load(t, src), [][2]string{
		{"of.a.b.c!", "of . a . b . c !"},
		{"of.a.b.c;", "of . a . b . c ;"},
	})
}

func TestALineBreakAfterSomeTokensIsATerminator(t *testing.T) {
	lang := load(t, prelude+`token Semi @implied(N, ")") = ";"; rule F = S* %% ";"; rule S = P ("(" ")")?;`+paths)
	checkTexts(t, lang, [][2]string{{"a.\nb\nc()\nd", "S(a . b) S(c ( )) S(d)"}})
}

func TestAnOperatorIsTried(t *testing.T) {
	lang := load(t, prelude+`rule F = E; rule E = Less | Call @try | N; rule Less = E ("<" | ">") E;
		rule Call = E "<" P ">" "(" ")"; operators E = left "<" ">" | postfix "<";`+paths)
	checkTexts(t, lang, [][2]string{{"a<b>() < c > d", "Less(Less(Call(a < b > ( )) < c) > d)"}})
}

// withFuncs has one of each function that the parser calls.
const withFuncs = prelude + `token Name @identifier = /[a-z]+/; token Number = /\d+/;
	rule File = Stmt* %% ";";
	rule Stmt = Command @when(isCommand) | Names | Expr;
	rule Command @parse(readCommand) = Name Expr? Expr?;
	rule Names = Name Number*;
	rule Expr = Sum | Paren | Number;
	rule Sum @check(checkSum) = Expr "+" Expr;
	rule Paren = "(" Stmt ")";
	operators Expr = left "+";`

func TestOneRuleChoiceOrCheckIsAGoFunction(t *testing.T) {
	checkTexts(t, load(t, withFuncs), [][2]string{
		{"a 1; ab 1 2; b 1 2", "Command(a 1) ; Command(ab 1 2) ; Names(b 1 2)"},
		{"1 + 2 + 3 ", "0: the sum is too long"},
	})
	_, err := grammar.Load(withFuncs, grammar.Funcs{})
	assert.ErrorContains(t, err, "this rule needs the Go function isCommand")
}

func TestOneRunReportsAllMistakes(t *testing.T) {
	got := mistakes(t, prelude+`rule F = S Missing @nope; rule S = A | B; rule A = "x" "y"; rule B = "x" "y";
		token T = /(/; token U = /a*?/; rule A = "z";`)
	assert.Len(t, got, 6)
}

func TestARunOfUnknownCharactersHasOneDiagnostic(t *testing.T) {
	root := parse(t, load(t, prelude+`rule F = "a"*;`), "a xyz ü? a")
	assert.Len(t, root.Diagnostics(), 2)
	assert.Equal(t, 5, strings.Count(strings.Join(kindsIn(root), " "), "Unknown"))
}

// A check counts how often its node is built.
func TestNestedAttemptsAreLinear(t *testing.T) {
	const depth = 5000
	checks := 0
	src, _ := dialect(t, "script")
	src = regexp.MustCompile(`rule (Param|Paren) `).ReplaceAllString(src, "$0@check(count) ")
	count := func(*green.Node) string { checks++; return "" }
	lang, err := grammar.Load(src, grammar.Funcs{CheckNode: map[string]func(*green.Node) string{"count": count}})
	require.NoError(t, err)
	for _, c := range [][3]string{{"(a, b = ", "1", ")"}, {"(a, b = ", "1", ") => c"}, {"(a, b = /r/ + ", "1", ")"}} {
		checks = 0
		root := parse(t, lang.Language, strings.Repeat(c[0], depth-10)+c[1]+strings.Repeat(c[2], depth-10))
		assert.Empty(t, root.Diagnostics(), c)
		assert.InDelta(t, 3*depth, checks, 2*depth, c)
	}
	checks = 0
	root := parse(t, lang.Language, strings.Repeat("(a, b = ", depth-10)+strings.Repeat(")", depth-10))
	assert.Len(t, root.Diagnostics(), 1)
	assert.Less(t, checks, 5*depth)
}

func TestAKeyAmongAttemptsAndRereadTokensStaysLocal(t *testing.T) {
	for _, name := range hardDialects {
		lang, sample := loadDialect(t, name)
		doc, err := incremental.Open(lang, strings.Repeat(sample, 500))
		require.NoError(t, err)
		for i := range 20 {
			at := (20 - i) * 24 * len(sample)
			change, err := doc.Edit(syntax.Edit{Span: syntax.Span{Start: at, End: at}, Text: " "})
			require.NoError(t, err)
			assert.Less(t, change.Relexed+change.Built, 1000, name)
		}
	}
}

func TestAMatcherThatAsksForTheColumnIsIncremental(t *testing.T) {
	even := func(c *lexer.Cursor) bool { return c.Column()%2 == 0 && c.Eat("x") }
	lang, err := grammar.Load(prelude+`token Even = even @starts("x") @column; token Odd = /[xé]/;
		rule F = S*; rule S = Even | Odd | B; rule B = "(" S* ")";`,
		grammar.Funcs{Match: map[string]func(*lexer.Cursor) bool{"even": even}})
	require.NoError(t, err)
	hollytest.RandomEdits(t, lang.Language, strings.Repeat(strings.Repeat("xx (xé x)", 9)+"\r\n", 5), 2000, 1)
}
