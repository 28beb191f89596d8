package blocks

import (
	"fmt"
	"strings"

	"github.com/holly-syntax/holly/lexer"
)

func c23() Config {
	return Config{
		Identifier: `({letter}|\$|{universal})({alnum}|\$|{universal})*`,
		Number:     `\.?[0-9]('?\w|'?[eEpP][+-]|\.)*`, // a preprocessing number
		Keywords: strings.Fields(`alignas alignof auto bool break case char const constexpr continue
			default do double else enum extern float for goto if inline int long register restrict return
			short signed sizeof static static_assert struct switch thread_local typedef typeof
			typeof_unqual union unsigned void volatile while _Alignas _Alignof _Atomic _BitInt _Bool
			_Complex _Decimal128 _Decimal32 _Decimal64 _Generic _Imaginary _Noreturn _Static_assert
			_Thread_local`),
		Constants: strings.Fields(`true false nullptr`),
		Operators: strings.Fields(`-> ++ -- << >> <= >= == != && || :: ... *= /= %= += -= <<= >>= &= ^= |=`),
		Extend:    extendC,
	}
}

func extendC(spec *lexer.Spec) {
	spec.Patterns["universal"] = `\\u[[:xdigit:]]{4}|\\U[[:xdigit:]]{8}`
	spec.Patterns["splice"] = `\\{newline}`
	// A slash after stars would end a comment, even with splices between them.
	spec.Patterns["stars"] = `\*((\\\r?)?\*|\\\r?\n)*`
	spec.Patterns["comment"] = `/{splice}*\*([^*]|{stars}([^*/\\]|\\[^*\r\n]|\\\r[^*\n]))*`
	for i := range spec.Rules {
		switch r := &spec.Rules[i]; r.Kind {
		case KindNewline:
			r.Clear = inDirective | wantsHeader
		case KindRParen:
			r.Clear = wantsHeader
		}
	}
	spec.Rules = append(spec.Rules, []lexer.Rule{
		{Kind: KindSpace, Pattern: `{splice}`, Trivia: true},
		{Kind: KindIdentifier, Pattern: `[A-Za-z_]\w*({splice}+\w+)+`},
		{Kind: KindLineComment, Pattern: `/{splice}*/([^\r\n]|{splice})*`, Trivia: true},

		{Kind: KindDirective, Starts: "#%", Match: directive, Unless: inDirective, Set: inDirective},
		{Kind: KindOperator, Pattern: `##|%:|%:%:`, If: inDirective},
		{Kind: KindKeyword, Keyword: "__has_include", If: inDirective, Set: wantsHeader},
		{Kind: KindKeyword, Keyword: "__has_embed", If: inDirective, Set: wantsHeader},
		{Kind: KindString, Starts: `<"`, Match: headerName, If: wantsHeader, Clear: wantsHeader},

		{Kind: KindOperator, Starts: "<", Match: lessBeforeScope},
		{Kind: KindLBracket, Literal: "<:"},
		{Kind: KindRBracket, Literal: ":>"},
		{Kind: KindLBrace, Literal: "<%"},
		{Kind: KindRBrace, Literal: "%>"},
	}...)
	spec.Rules = append(spec.Rules, delimited(KindBlockComment, `{comment}({stars}(\\\r?)?)?`, `{comment}{stars}/`)...)
	const start = `(u8|[uUL])?%c([^%[1]c\\\r\n]|{splice}|\\{splice}*[^\r\n])*`
	text, character := fmt.Sprintf(start, '"'), fmt.Sprintf(start, '\'')
	spec.Rules = append(spec.Rules, delimited(KindString, text+`\\?`, text+`"`)...)
	spec.Rules = append(spec.Rules, delimited(KindCharacter, character+`\\?`, character+`'`)...)
	addIdleBranches(spec)
}

// lessBeforeScope keeps the digraph <: out of vector<::T>, since headers are
// shared with C++.
func lessBeforeScope(c *lexer.Cursor) bool {
	return c.At("<::") && c.Peek(3) != ':' && c.Peek(3) != '>' && c.Eat("<")
}

func headerName(c *lexer.Cursor) bool {
	closer := ">"
	if c.At(`"`) {
		closer = `"`
	}
	c.Advance(1)
	c.EatUntil(closer + "<\r\n")
	return c.Eat(closer)
}
