package javascript

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/holly-syntax/holly/syntax"
)

var unicodeEscape = regexp.MustCompile(`\\u(\w{4}|\{\w+\})`)

// checkEscapedName finds an escape for a character that a name cannot have.
func checkEscapedName(lexeme string) (syntax.Diagnostic, bool) {
	for _, at := range unicodeEscape.FindAllStringIndex(lexeme, -1) {
		code, _ := strconv.ParseInt(strings.Trim(lexeme[at[0]+len(`\u`):at[1]], "{}"), 16, 32) // the token's pattern holds
		c := rune(code)
		isStart := c == '$' || c == '_' || unicode.In(c, unicode.L, unicode.Nl, unicode.Other_ID_Start)
		isPart := c == '\u200c' || c == '\u200d' ||
			unicode.In(c, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue)
		if !isStart && (!isPart || at[0] == 0) {
			span := syntax.Span{Start: at[0], End: at[1]}
			return syntax.Diagnostic{Span: span, Message: "a name cannot have this character"}, true
		}
	}
	return syntax.Diagnostic{}, false
}

// checkRegexFlags finds a flag that is unknown or repeated.
func checkRegexFlags(lexeme string) (syntax.Diagnostic, bool) {
	start := strings.LastIndexByte(lexeme, '/') + 1
	flags := lexeme[start:]
	for i, flag := range flags {
		if !strings.ContainsRune("dgimsuvy", flag) || strings.ContainsRune(flags[:i], flag) {
			span := syntax.Span{Start: start, End: len(lexeme)}
			return syntax.Diagnostic{Span: span, Message: "unknown or repeated flag of a regular expression"}, true
		}
	}
	return syntax.Diagnostic{}, false
}
