package yaml

import (
	"regexp"
	"strings"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
)

// The lexer's modes, besides the main one. The last two are only for a scalar that is read again.
const (
	inFlow       = "flow"
	afterHeader  = "header" // of a block scalar
	scalarMode   = "scalar"
	scalarInFlow = "scalar in flow"
)

// The lexer's flags.
const (
	keepsBreaks = 1 << iota // the header of a block scalar has a "+"
	givesIndent             // it has a digit
)

// plainPatterns adds those for a plain scalar on one line, whose names start with prefix. It
// ends before any of the characters in stops, and may start with one of signs.
func plainPatterns(patterns map[string]string, prefix, stops, signs string) {
	const (
		never      = `\x00-\x20\x7f-\x84\x86-\x9f\x{FEFF}\x{FFFE}\x{FFFF}:`
		indicators = `\-?,\[\]{}#&*!|>'"%@\x60`
	)
	for name, pattern := range map[string]string{
		"Char":  `[^` + never + stops + `]`,
		"Rest":  `(:*{_Char}|[ \t]+([^#` + never + stops + `]|:+{_Char}))*`,
		"Plain": `([^` + never + indicators + `]|[` + signs + `]:*{_Char}){_Rest}`,
	} {
		patterns[prefix+name] = strings.ReplaceAll(pattern, "{_", "{"+prefix)
	}
}

func newLexer() *lexer.Lexer {
	patterns := map[string]string{
		"line":    `[^\r\n]*`,
		"word":    `[^ \t\r\n]`,
		"name":    `[^ \t\r\n,\[\]{}]`,
		"uri":     `(%[[:xdigit:]]{2}|[-\w#;/?:@&=+$.~*'()])`,
		"single":  `'([^'\r\n]|'')*`,
		"double":  `"([^"\\\r\n]|\\[^\r\n])*`,
		"escaped": `\\([0abt\tnvfre "/\\N_LP]|x[[:xdigit:]]{2})`,
	}
	plainPatterns(patterns, "block", "", "-?:")
	plainPatterns(patterns, "flow", `,\[\]{}`, "-?") // there only the parser knows what a first colon is
	var (
		both, flow = []string{lexer.Main, inFlow}, []string{inFlow}
		header     = []string{afterHeader}
		withSpace  = []string{lexer.Main, inFlow, afterHeader}
	)
	rules := []lexer.Rule{
		{Kind: KindSpace, Pattern: `[ \t]+`, Trivia: true, Modes: withSpace},
		{Kind: KindSpace, Literal: syntax.ByteOrderMark, Trivia: true},
		{Kind: KindNewline, Pattern: `(\r\n?|\n) *`, Trivia: true, Modes: both},
		{Kind: KindComment, Pattern: `#{line}`, Trivia: true, Modes: withSpace},

		{Kind: KindDocumentStart, Literal: "---"},
		{Kind: KindDocumentEnd, Literal: "..."},
		{Kind: KindDirective, Pattern: `%{word}*([ \t]+[^# \t\r\n]{word}*)*`, Check: checkDirective},
		{Kind: KindDash, Literal: "-", Modes: both},
		{Kind: KindQuestion, Literal: "?", Modes: both},
		{Kind: KindColon, Literal: ":", Modes: both},
		{Kind: KindComma, Literal: ",", Modes: both},
		{Kind: KindLBracket, Literal: "[", Modes: both, Push: inFlow},
		{Kind: KindLBrace, Literal: "{", Modes: both, Push: inFlow},
		{Kind: KindRBracket, Literal: "]", Modes: flow, Pop: true},
		{Kind: KindRBrace, Literal: "}", Modes: flow, Pop: true},
		{Kind: KindRBracket, Literal: "]"},
		{Kind: KindRBrace, Literal: "}"},

		{Kind: KindAnchor, Pattern: `&{name}+`, Modes: both},
		{Kind: KindAlias, Pattern: `\*{name}+`, Modes: both},
		{Kind: KindTag, Pattern: `!|!([-[:alnum:]]*!)?{uri}+|!<({uri}|[,\[\]!])+>`, Modes: both},
		{Kind: KindTag, Pattern: `!{name}+`, Modes: both, Error: "malformed tag"},

		{Kind: KindPlain, Pattern: `{blockPlain}`},
		{Kind: KindPlainAndColon, Pattern: `{blockPlain}[ \t]*::+|[-?:]:+`},
		{Kind: KindPlain, Pattern: `{flowPlain}`, Modes: flow},
		{Kind: KindPlainAndColon, Pattern: `{flowPlain}[ \t]*::+|[-?]:+`, Modes: flow},
		{Kind: KindPlain, Pattern: `[@\x60]{blockRest}|[&*]`, Error: needsQuotes},
		{Kind: KindPlain, Pattern: `[@\x60%|>]{flowRest}|[&*]`, Modes: flow, Error: needsQuotes},

		{Kind: KindSingleQuoted, Pattern: `{single}'`, Modes: both},
		{Kind: KindDoubleQuoted, Pattern: `"([^"\\\r\n]|{escaped})*"`, Modes: both},
		{Kind: KindDoubleQuoted, Pattern: `{double}"`, Modes: both, Check: checkEscapes},
		{Kind: KindOpenQuote, Pattern: `{single}|{double}\\?`, Modes: both, Error: unclosed},

		{Kind: KindBlockHeader, Pattern: `[|>]([-+][1-9]?|[1-9][-+]?)?`, Switch: afterHeader, Then: noteHeader},
		{Kind: KindBlockHeader, Pattern: `[|>][^# \t\r\n]{blockRest}`, Switch: afterHeader, Error: badHeader},
		{Kind: KindPlain, Pattern: `[^# \t\r\n]{line}`, Modes: header, Error: textAfterHeader},
		{Kind: KindBlockText, Match: blockText, Starts: "\r\n", AtEnd: true, Modes: header, Switch: lexer.Main},

		{Kind: KindPlain, Match: scalarIn(false), Starts: lexer.AnyByte, Modes: []string{scalarMode}},
		{Kind: KindPlain, Match: scalarIn(true), Starts: lexer.AnyByte, Modes: []string{scalarInFlow}},
	}
	return lexer.MustCompile(lexer.Spec{
		Patterns:  patterns,
		Rules:     rules,
		Transient: keepsBreaks | givesIndent,
		Modes: []lexer.Mode{
			{Name: inFlow}, {Name: afterHeader}, {Name: scalarMode, ByHand: true}, {Name: scalarInFlow, ByHand: true},
		},
	})
}

const (
	needsQuotes     = "a value that starts with this character needs quotes"
	unclosed        = "unclosed string: it has no closing quote, or a line of it is not indented far enough"
	badHeader       = `a "|" or ">" starts a block scalar, and takes only a digit and a "+" or "-"; other text needs quotes`
	textAfterHeader = `the text of a block scalar starts on the line after its "|" or ">"`
)

func noteHeader(c *lexer.Cursor) {
	if strings.Contains(c.Lexeme(), "+") {
		c.Set(keepsBreaks)
	}
	if indentOfHeader(c.Lexeme()) > 0 {
		c.Set(givesIndent)
	}
}

// indentOfHeader returns the digit in the header of a block scalar, or 0.
func indentOfHeader(header string) int {
	if digit := strings.Trim(header, "|>+-"); len(digit) == 1 && '1' <= digit[0] && digit[0] <= '9' {
		return int(digit[0] - '0')
	}
	return 0
}

var (
	version = regexp.MustCompile(`^1\.\d+$`)
	handle  = regexp.MustCompile(`^!([-[:alnum:]]*!)?$`)
)

func checkDirective(lexeme string) (d syntax.Diagnostic, found bool) {
	switch words := strings.Fields(lexeme); {
	case words[0] == "%":
		d.Message = "a directive needs a name"
	case words[0] == "%YAML" && (len(words) != 2 || !version.MatchString(words[1])):
		d.Message = "%YAML takes one version, such as 1.2"
	case words[0] == "%TAG" && (len(words) != 3 || !handle.MatchString(words[1])):
		d.Message = "%TAG takes a handle, such as !e!, and a prefix"
	}
	d.Span.End = len(lexeme)
	return d, d.Message != ""
}
