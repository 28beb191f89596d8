package blocks

import (
	"strings"

	"github.com/holly-syntax/holly/lexer"
)

// A slash divides after an operand, and anywhere else starts a regular
// expression. The lexer's flags hold what it takes to tell.
const (
	afterOperand uint8 = 1 << iota
	afterDot           // a keyword is the name of a property
	afterBrace         // of a block or an object, so a slash starts an expression only if one fits

	// In "if (a) /b/" the parenthesis ends no operand. From such a keyword on,
	// the other three flags count the open parentheses, plus one. A brace
	// ends the count, so that an unclosed parenthesis is soon forgotten.
	conditionUnit
	condition = 7 * conditionUnit
)

func javascript() Config {
	const other = `\$|\\u([[:xdigit:]]{4}|\{[[:xdigit:]]+\})`
	return Config{
		BlockComments: []Comment{{Open: "/*", Close: "*/"}},
		Strings:       []Quote{{Open: `"`, Escapes: true}, {Open: `'`, Escapes: true}},
		Identifier:    `({letter}|` + other + `)({alnum}|` + other + `)*`,
		Number:        `([0-9][0-9_]*(\.([0-9][0-9_]*)?)?|\.[0-9][0-9_]*)([eE][+-]?[0-9_]+)?n?|0[xXoObB][[:xdigit:]_]+n?`,
		Keywords: strings.Fields(`async await break case catch class const continue debugger default delete
			do else enum export extends finally for function if import in instanceof let new return static
			super switch this throw try typeof var void while with yield`),
		Constants: strings.Fields(`true false null`),
		Operators: strings.Fields(`. ?. ... <= >= == != === !== ** ++ -- << >> >>> && || ?? => += -= *= /= %=
			**= <<= >>= >>>= &= |= ^= &&= ||= ??=`),
		Tags:   []string{"#"},
		Extend: extendJavaScript,
	}
}

func extendJavaScript(spec *lexer.Spec) {
	spec.Transient = afterOperand | afterDot | afterBrace
	spec.Patterns["escaped"] = `\\[^\r\n]`
	spec.Patterns["class"] = `\[([^\]\\\r\n]|{escaped})*\]`
	spec.Patterns["regexp"] = `/([^*/\\\[\r\n]|{escaped}|{class})([^/\\\[\r\n]|{escaped}|{class})*`
	spec.Rules = append(spec.Rules, []lexer.Rule{
		{Kind: KindLineComment, Pattern: `(//|#!)[^\r\n\x{2028}\x{2029}]*`, Trivia: true},
		{Kind: KindRegexp, Pattern: `{regexp}/{alnum}*`, Unless: afterOperand},
		{Kind: KindRegexp, Pattern: `{regexp}`, Unless: afterOperand | afterBrace, Error: "unterminated regular expression"},
		{Kind: KindOperator, Starts: "?", Match: questionBeforeFraction},
		{Kind: KindOperator, Literal: ":", Then: leaveKey},
	}...)
	addTemplates(spec, false, lexer.Rule{Kind: KindTemplateOpen, Literal: "`", Then: func(c *lexer.Cursor) {
		enterTemplate(c, escapes|multiline|dollarBraces, "`")
	}})
	for i := range spec.Rules {
		trackOperands(&spec.Rules[i])
	}
	// These mean something else after an operand. Earlier rules win ties.
	spec.Rules = append([]lexer.Rule{
		{Kind: KindOperator, Literal: "++", If: afterOperand, Set: afterOperand},
		{Kind: KindOperator, Literal: "--", If: afterOperand, Set: afterOperand},
		{Kind: KindKeyword, Keyword: "of", If: afterOperand | 2*conditionUnit},
	}, spec.Rules...)
}

// trackOperands makes a rule keep the flags.
func trackOperands(r *lexer.Rule) {
	if r.Keyword != "" {
		r.Unless = afterDot
	}
	switch r.Kind {
	case KindIdentifier, KindConstant, KindTag, KindNumber, KindString, KindRegexp, KindRBracket, KindTemplateClose:
		r.Set = afterOperand
	case KindLParen:
		r.Then = openParen
	case KindRParen:
		r.Then = closeParen
	case KindLBrace:
		r.Clear = condition
	case KindRBrace:
		r.Clear, r.Set = condition, afterBrace
	}
	switch r.Keyword + r.Literal {
	case "this", "super", "async", "let", "static": // the last three may be names
		r.Set = afterOperand
	case "if", "while", "for", "with":
		r.Clear, r.Set = condition, conditionUnit
	case ".", "?.":
		r.Set = afterDot
	}
}

func setCondition(c *lexer.Cursor, count uint8) {
	c.Clear(condition)
	c.Set(count & condition) // too deep a condition is forgotten
}

func openParen(c *lexer.Cursor) {
	if count := c.Flags() & condition; count != 0 {
		setCondition(c, count+conditionUnit)
	}
}

func closeParen(c *lexer.Cursor) {
	switch count := c.Flags() & condition; {
	case count == 2*conditionUnit:
		setCondition(c, 0)
		return
	case count != 0:
		setCondition(c, count-conditionUnit)
	}
	c.Set(afterOperand)
}

// leaveKey forgets a keyword that was only the key in {if: a}.
func leaveKey(c *lexer.Cursor) {
	if c.Flags()&condition == conditionUnit {
		setCondition(c, 0)
	}
}

// questionBeforeFraction keeps the operator ?. out of a?.5:1.
func questionBeforeFraction(c *lexer.Cursor) bool {
	return c.At("?.") && isDigit(c.Peek(2)) && c.Eat("?")
}
