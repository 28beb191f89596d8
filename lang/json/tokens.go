package json

import (
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
)

// useJSONC ends the messages for what JSONC allows and JSON does not.
const useJSONC = " not allowed in JSON; to allow them, read the file as JSONC (--lang jsonc)"

func (d dialect) lexer() *lexer.Lexer { return lexer.MustCompile(d.spec()) }

// spec returns the dialect's tokens. After each valid form comes a looser one,
// so that a mistake is one token that says what is wrong with it.
func (d dialect) spec() lexer.Spec {
	var (
		patterns = map[string]string{
			"space":    `[ \t]`,
			"inline":   `[^\r\n]`,
			"escaped":  `\\[^\r\n]`,
			"number":   `-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?`,
			"unclosed": `/\*([^*]|\*+[^*/])*`,

			// Outside JSON5 a name is text that lacks its quotes: a word, a path, a
			// URL or a phrase. No phrase starts as true, false or null does, so the
			// lexer need not look past a space after those.
			"name":   `[\pL$_][-.\pL\d$_]*((/|://){bare})*|{phrase}`,
			"phrase": `([a-eg-mo-su-zA-Z]|t[a-qs-z]|f[b-z]|n[a-tv-z])\w*( {bare})+`,
			"bare":   `[^\s",:*/\[\]{}]+`,
		}
		noComments = ""
	)
	switch d {
	case strict:
		noComments = "comments are" + useJSONC
	case jsonc:
	case json5:
		patterns["space"] = `[\t\v\f\p{Zs}\x{FEFF}\x{2028}\x{2029}]`
		patterns["inline"] = `[^\r\n\x{2028}\x{2029}]`
		patterns["escaped"] = `\\(\r\n|(?s:.))`
		patterns["number"] = `[-+]?(((0|[1-9]\d*)(\.\d*)?|\.\d+)([eE][-+]?\d+)?|0[xX][[:xdigit:]]+)|[-+](Infinity|NaN)`
		patterns["name"] = `([\pL\p{Nl}$_]|\\u[[:xdigit:]]{4})([\pL\p{Nl}\p{Mn}\p{Mc}\p{Nd}\p{Pc}$\x{200C}\x{200D}]|\\u[[:xdigit:]]{4})*`
	}
	rules := []lexer.Rule{
		{Kind: KindSpace, Pattern: `{space}+`, Trivia: true},
		{Kind: KindNewline, Pattern: `(\r\n?|\n)[ \t]*`, Trivia: true},
		{Kind: KindLineComment, Pattern: `//{inline}*`, Trivia: true, Error: noComments},
		{Kind: KindBlockComment, Pattern: `{unclosed}\*+/`, Trivia: true, Error: noComments},
		{Kind: KindBlockComment, Pattern: `{unclosed}\**`, Trivia: true, Error: "unterminated comment"},
		{Kind: KindLineComment, Pattern: `#[ \t#]{inline}*`, Trivia: true, Error: `"#" starts no comment in any dialect of JSON`},
		{Kind: KindLineComment, Pattern: `(<<<<<<<|=======|>>>>>>>){inline}*`, Trivia: true, Error: "marker of a merge conflict"},

		{Kind: KindLBrace, Literal: "{"},
		{Kind: KindRBrace, Literal: "}"},
		{Kind: KindLBracket, Literal: "["},
		{Kind: KindRBracket, Literal: "]"},
		{Kind: KindColon, Literal: ":"},
		{Kind: KindComma, Literal: ","},

		{Kind: KindString, Pattern: `"([^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[[:xdigit:]]{4})*"`, Value: stringValue},
		{Kind: KindString, Pattern: `"([^"\\\r\n]|{escaped})*"|'([^'\\\r\n]|{escaped})*'`, Check: d.checkString, Value: stringValue},
		{Kind: KindString, Pattern: `"([^"\\\r\n]|{escaped})*\\?|'([^'\\\r\n]|{escaped})*\\?`, Error: "unterminated string"},
		{Kind: KindString, Pattern: `[“”][^“”"\r\n]*[“”"]|‘[^‘’\r\n]*’|\x60[^\x60\r\n]*\x60`, Error: "strings need straight double quotes"},
		{Kind: KindString, Pattern: `{name}"([^"\r\n,:\]}]*")?`, Error: "text outside a string: a quote is missing, or one is not escaped"},

		{Kind: KindNumber, Pattern: `{number}`, Value: ParseNumber},
		{Kind: KindNumber, Pattern: `[-+.\d][-+.\w]*`, Error: "malformed number", Check: explainNumber},

		{Kind: KindTrue, Keyword: "true", Value: boolValue},
		{Kind: KindFalse, Keyword: "false", Value: boolValue},
		{Kind: KindNull, Keyword: "null"},
	}
	name := lexer.Rule{Kind: KindIdentifier, Pattern: `{name}`}
	if d == json5 {
		name.Check, name.Value = checkName, stringValue
		rules = append(rules,
			lexer.Rule{Kind: KindNumber, Keyword: "Infinity", Value: ParseNumber},
			lexer.Rule{Kind: KindNumber, Keyword: "NaN", Value: ParseNumber})
	}
	return lexer.Spec{Rules: append(rules, name), Patterns: patterns}
}

func boolValue(lexeme string) (lexer.Value, error) { return lexer.BoolValue(lexeme == "true"), nil }

func problem(start, end int, message string) (syntax.Diagnostic, bool) {
	return syntax.Diagnostic{Span: syntax.Span{Start: start, End: end}, Message: message}, true
}
