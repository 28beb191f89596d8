package blocks

import (
	"strings"

	"github.com/holly-syntax/holly/lexer"
)

func csharp() Config {
	const escape, utf8Suffix = `\\u[[:xdigit:]]{4}|\\U[[:xdigit:]]{8}`, `[uU]8`
	return Config{
		BlockComments: []Comment{{Open: "/*", Close: "*/"}},
		Strings: []Quote{
			{Open: `"`, Suffix: utf8Suffix, Escapes: true},
			{Open: `@"`, Close: `"`, Suffix: utf8Suffix, Doubled: true, Multiline: true},
			{Open: `'`, Escapes: true, Kind: KindCharacter},
		},
		Identifier: `@?({letter}|` + escape + `)({alnum}|\p{Cf}|` + escape + `)*`,
		Number: `([0-9][0-9_]*|([0-9][0-9_]*)?\.[0-9][0-9_]*)([eE][+-]?[0-9_]+)?[fFdDmMuUlL]*|` +
			`0[xXbB][[:xdigit:]_]+[uUlL]*`,
		Keywords: strings.Fields(`abstract as base bool break byte case catch char checked class const
			continue decimal default delegate do double else enum event explicit extern finally fixed float
			for foreach goto if implicit in int interface internal is lock long namespace new object
			operator out override params private protected public readonly ref return sbyte sealed short
			sizeof stackalloc static string struct switch this throw try typeof uint ulong unchecked unsafe
			ushort using virtual void volatile while`),
		Constants: strings.Fields(`true false null`),
		Operators: strings.Fields(`?? ??= :: ++ -- && || -> => == != <= >= += -= *= /= %= &= |= ^=
			<< <<= >> >>= >>> >>>= ..`),
		Extend: extendCSharp,
	}
}

func extendCSharp(spec *lexer.Spec) {
	spec.Rules = append(spec.Rules, []lexer.Rule{
		{Kind: KindString, Starts: `"`, Match: csharpRawString},
		{Kind: KindSpace, Literal: endOfFileMark, Trivia: true},
		{Kind: KindLineComment, Pattern: `(//|#!)[^\r\n\x{85}\x{2028}\x{2029}]*`, Trivia: true},
		{Kind: KindDirective, Pattern: `#[ \t]*[a-z]+`, Then: csharpDirective},
		// A backslash in a file's name is no escape.
		{Kind: KindDirective, Pattern: `#[ \t]*(line|pragma|r|load)[ \t]([^"/\r\n]*"[^"\r\n]*")+`},
		{Kind: KindDirective, Pattern: `#([ \t]*(region|endregion|error|warning)[ \t]|:)[^\r\n]*`},
	}...)
	addIdleBranches(spec)
	addTemplates(spec, lexer.Rule{Kind: KindTemplateOpen, Pattern: `(\$|\$@|@\$)"|\$+"""+`, Then: enterInterpolated})
}

func csharpDirective(c *lexer.Cursor) {
	conditional(c, strings.TrimLeft(c.Lexeme(), "# \t"), "false")
}

// csharpRawString matches text between runs of three quotes or more.
func csharpRawString(c *lexer.Cursor) bool {
	if !c.At(`"""`) {
		return false
	}
	if size := c.EatWhile(`"`); !c.EatThrough(c.Lexeme()) {
		unterminated(c, size, "string")
	} else if !c.Eat("u8") {
		c.Eat("U8")
	}
	return true
}

func enterInterpolated(c *lexer.Cursor) {
	prefix := strings.TrimRight(c.Lexeme(), `"`)
	switch quotes := c.Lexeme()[len(prefix):]; {
	case len(quotes) > 1:
		// The count is capped so that it fits an int of any size.
		enterTemplate(c, multiline|perBrace*style(min(len(prefix), 1<<20)), quotes)
	case prefix == "$":
		enterTemplate(c, escapes, quotes)
	default:
		enterTemplate(c, multiline|doubledQuote, quotes)
	}
}
