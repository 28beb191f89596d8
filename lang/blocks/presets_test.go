package blocks

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// sketch returns the tokens of a tree with spaces between them. A literal shows
// only as its kind, and a tag or a directive as its kind and text.
func sketch(root red.Node) string {
	var words []string
	for token := range root.Tokens() {
		switch kind := token.Kind(); kind {
		case syntax.EOF:
		case KindString, KindCharacter, KindRegexp, KindText, KindNumber, KindKeyword:
			words = append(words, token.KindName())
		case KindTag, KindDirective:
			words = append(words, token.KindName()+"«"+token.Text()+"»")
		default:
			words = append(words, token.Text())
		}
	}
	return strings.Join(words, " ")
}

var forms = map[*parser.Language][][2]string{
	C: {
		{`1'000'000 0x1.8p+3 0b1'0 1e-5f .5 10wb`, `Number Number Number Number Number Number`},
		{`u8"(" L"\"(" u8'(' U'\'' '"'`, `String String Character Character Character`},
		{"\"a\\\n(\" \"\\\\\n\"(\"", `String String`},
		{"a // b \\\n (\nc", `a c`},
		{"/\\\n* ( *\\\n/ a /\\\n/ (", `a`},
		{"/* *\\/ *\\\\\n/ ( *\\*/ a /***/", `a`},
		{"/* /* */ a /*/ ( */", `a`},
		{"#include <a'b(.h>\n#  include \"c\\\"\na < b > c", `Directive«#include» String Directive«#  include» String a < b > c`},
		{"#if __has_include(<a'>) && (b < c) > d", `Directive«#if» Keyword ( String ) && ( b < c ) > d`},
		{"#error don't (\n#warning a) // b\nc", `Directive«#error don't (» Directive«#warning a)» c`},
		{"#define S(error) #error ## '('", `Directive«#define» S ( error ) # error ## Character`},
		{"#define A (1'0'0) + u8'(' + (1)\nc", `Directive«#define» A ( Number ) + Character + ( Number ) c`},
		{"#define A 1'0 } /* b */\nc", `Directive«#define A 1'0 }» c`},
		{"f(\n#if A // (\na)\n#elif (B)\nb)\n#else\nc)\n#endif\n(d)",
			`f ( Directive«#if» A a ) Directive«#elif» ( B ) b ) Directive«#else» c ) Directive«#endif» ( d )`},
		{"#define A ( /* b\n# c */ )", `Directive«#define» A ( )`},
		{"#if A /* \\\n*/\n{ \\\n#a\n # else\n{\n#endif\n}", `Directive«#if» A { Directive«#a» Directive«# else» { Directive«#endif» }`},
		{"#if 0\nit's (a)\n#endif\n'('", `Directive«#if» Number it ' s ( a ) Directive«#endif» Character`},
		{"#if 0\n{\n#endif", `Directive«#if» Number { Directive«#endif»`},
		{"%:define A a<::> <% %> v<::b>", `Directive«%:define» A a <: :> <% %> v < :: b >`},
		{`caf\u00e9 é$ a->b >>= c`, `caf\u00e9 é$ a -> b >>= c`},
	},
	Java: {
		{"\"\"\"\n \"(\" \"\" \\\"\"\" \\\n\"\"\" \"\"", `String String`},
		{`'(' '\'' '\u0028' "\\" "("`, `Character Character Character String String`},
		{`1_000L 0x1.8p-1 1e+3f 1. .5 0xE+1`, `Number Number Number Number Number Number + Number`},
		{"a\u00ADb\n\x1A", "a\u00ADb"},
		{`@A $b >>>= c::d /* /* */`, `Tag«@A» $b >>>= c :: d`},
	},
	CSharp: {
		{"@\"\\\" @\"\"\"(\n\" \"(\"u8 @class", `String String String @class`},
		{"\"\"\"\n \"(\"\" \\\"\"\" \"\"\"\" \"\"\"( \"\"\"\"", `String String`},
		{`$"{{( {a,5:N(} \" {(b ? "}" : c)}}}"`, `$" Text { a , Number : Text } Text { ( b ? String : c ) } Text "`},
		{"$@\"\\{a}\"\"(\n\" @$\"\" $\"\"", `$@" Text { a } Text " @$" " $" "`},
		{`$$"""{( "" {{{a}}}""" $"""{b}"""`, `$$""" Text {{ a }} Text """ $""" { b } """`},
		{"#region don't (\n#if (A)\n#endregion", `Directive«#region don't (» Directive«#if» ( A ) Directive«#endregion»`},
		{"#if A\nf(a) {\n#else\nf($\"{g(b)}\") {\n#endif\n}",
			`Directive«#if» A f ( a ) { Directive«#else» f ( $" { g ( b ) } " ) { Directive«#endif» }`},
		{"#if false\nit's\n#endif", `Directive«#if» false it ' s Directive«#endif»`},
		{"#if false\n(\n#endif\n[]", `Directive«#if» false ( Directive«#endif» [ ]`},
		{"#line 1 \"c:\\\" // \"(\n#pragma a // (", `Directive«#line 1 "c:\"» Directive«#pragma» a`},
		{"( // a\u2028) a\u00ADb\n\x1A", "( ) a\u00ADb"},
		{`1..2 1.5m 0xFFul 1.ToString`, `Number .. Number Number Number Number . ToString`},
	},
	Rust: {
		{`/* /* ( */ ) */ a /**/ b`, `a b`},
		{`r"\" r#""("# br##""#("## cr"(" c"(" r#fn`, `String String String String String r#fn`},
		{`<'a, 'static>('a', '(', '\'', b'\x28', '"', 'é')`, `< Tag«'a» , Tag«'static» > ( Character , Character , Character , Character , Character , Character )`},
		{`'r#a: &'_ b _ _c`, `Tag«'r#a» : & Tag«'_» b Keyword _c`},
		{`1..2 1. 1.a 1.5e-3f32 0x1e+2`, `Number .. Number Number Number . a Number Number + Number`},
		{"#!/bin/it's\n#![a]", `# ! [ a ]`},
	},
	SQL: {
		{`'C:\' 'it''s (' N'(' x'0F' U&'\0028'`, `String String String String String`},
		{`"a""(" U&"b"`, `"a""(" U&"b"`},
		{"/* /* ( */ ) */ a -- (\nb --c", `a b`},
		{"a=$$ ( ' \n$$, $$$$ $$$1$$", `a = String , String String`},
		{`$é_1$ $$ ( $É_1$ $é_1$ $a$ $b$ ) $b$$a$`, `String String`},
		{`f($1, $2$, $X) v$a$b`, `f ( $1 , $2 $ , $ X ) v$a$b`},
		{`sElEcT select selected`, `Keyword Keyword selected`},
		{`a??(1_0.5E+3??) <> b || c # d`, `a ??( Number ??) <> b || c # d`},
	},
}

func TestForms(t *testing.T) {
	eachPreset(t, func(t *testing.T, p testPreset) {
		require.NotEmpty(t, forms[p.lang])
		for _, form := range forms[p.lang] {
			src, want := form[0], form[1]
			for _, saved := range []string{src, "\uFEFF" + strings.ReplaceAll(src, "\n", "\r\n") + "\r\n"} {
				root := hollytest.RoundTrip(t, p.lang, saved)
				assert.Equal(t, want, sketch(root), saved)
				assert.Empty(t, root.Diagnostics(), saved)
			}
			hollytest.RandomEdits(t, p.lang, src, 40, 1)
		}
	})
}

func TestOtherDelimiters(t *testing.T) {
	lang, err := New("lua", Config{
		LineComments:  []string{"--"},
		BlockComments: []Comment{{Open: "--[[", Close: "]]"}, {Open: "<!", Close: "-->"}, {Open: "--=", Close: "=-"}},
		Strings:       []Quote{{Open: "[[", Close: "]]", Multiline: true}, {Open: "«", Close: "»"}},
	})
	require.NoError(t, err)
	const src = "a --[[ (\n] ]] [[ ( ] \n]] «(» <! ( --> --= ( =- [b] -- ("
	assert.Equal(t, "a String String [ b ]", sketch(hollytest.RoundTrip(t, lang, src)))
	hollytest.Check(t, lang, src)
}

func TestNewRefusesABadConfig(t *testing.T) {
	for want, c := range map[string]Config{
		"empty delimiter":       {BlockComments: []Comment{{Open: "(*"}}},
		"has an empty":          {LineComments: []string{""}},
		"a string has an empty": {Strings: []Quote{{}}},
		`ends with "]>"`:        {Strings: []Quote{{Open: "<[", Close: "]>"}}},
		"rule Number":           {Number: "[0-9"},
	} {
		_, err := New("bad", c)
		assert.ErrorContains(t, err, want)
	}
}
