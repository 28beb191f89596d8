package toml

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
)

func problem(start, end int, message string) (syntax.Diagnostic, bool) {
	return syntax.Diagnostic{Span: syntax.Span{Start: start, End: end}, Message: message}, true
}

// integerValue can leave prefixes and underscores to strconv, since the lexer lets no leading zero pass.
func integerValue(lexeme string) (lexer.Value, error) {
	n, err := strconv.ParseInt(lexeme, 0, 64)
	return lexer.IntValue(n), err
}

func checkInteger(lexeme string) (syntax.Diagnostic, bool) {
	if _, err := integerValue(lexeme); err != nil {
		return problem(0, len(lexeme), "the integer does not fit in 64 bits")
	}
	return syntax.Diagnostic{}, false
}

func floatValue(lexeme string) (lexer.Value, error) {
	if strings.HasSuffix(lexeme, "nan") {
		return lexer.FloatValue(math.NaN()), nil
	}
	f, _ := strconv.ParseFloat(strings.ReplaceAll(lexeme, "_", ""), 64) // out of range, it is an infinity
	return lexer.FloatValue(f), nil
}

// explainNumber names the commonest ways for a number to be malformed.
func explainNumber(lexeme string) (syntax.Diagnostic, bool) {
	digits := strings.TrimLeft(lexeme, "+-")
	switch {
	case strings.Count(lexeme, ".") > 1:
		return problem(0, len(lexeme), "malformed number: a version is a string, and needs quotes")
	case strings.Count(digits, "-") > 1:
		return problem(0, len(lexeme), "malformed date or time")
	case len(digits) > 1 && digits[0] == '0' && '0' <= digits[1] && digits[1] <= '9':
		return problem(0, len(lexeme), "malformed number: it cannot have a leading zero")
	default:
		return syntax.Diagnostic{}, false
	}
}

const (
	dateWidth  = len("2006-01-02")
	clockWidth = len("15:04")
)

// clockStart returns where the time of day starts in a token, which is past its end if there is none.
func clockStart(lexeme string) int {
	if lexeme[2] == ':' {
		return 0
	}
	return dateWidth + 1
}

// checkTime is given a token that has its digits in the right places.
func checkTime(lexeme string) (syntax.Diagnostic, bool) {
	type field struct {
		name            string
		at, least, most int
	}
	number := func(at int) int { return int(lexeme[at]-'0')*10 + int(lexeme[at+1]-'0') }
	fields, clock := make([]field, 0, 7), clockStart(lexeme)
	if clock > 0 {
		days := time.Date(number(0)*100+number(2), time.Month(number(5))+1, 0, 0, 0, 0, 0, time.UTC).Day()
		fields = append(fields, field{"month", 5, 1, 12}, field{"day", 8, 1, days})
	}
	if clock < len(lexeme) {
		fields = append(fields, field{"hour", clock, 0, 23}, field{"minute", clock + 3, 0, 59})
		if strings.HasPrefix(lexeme[clock+clockWidth:], ":") {
			fields = append(fields, field{"second", clock + 6, 0, 60})
		}
		if end := len(lexeme); strings.ContainsAny(lexeme[clock:], "+-") {
			fields = append(fields, field{"offset's hour", end - 5, 0, 23}, field{"offset's minute", end - 2, 0, 59})
		}
	}
	for _, f := range fields {
		if n := number(f.at); n < f.least || n > f.most {
			return problem(f.at, f.at+2, "the "+f.name+" must be from "+strconv.Itoa(f.least)+" to "+strconv.Itoa(f.most))
		}
	}
	return syntax.Diagnostic{}, false
}

func timeValue(lexeme string) (lexer.Value, error) { return lexer.StringValue(normalTime(lexeme)), nil }

// normalTime returns a date or a time in the form of RFC 3339, with "T" and seconds.
func normalTime(lexeme string) string {
	text := strings.ToUpper(strings.Replace(lexeme, " ", "T", 1))
	if end := clockStart(text) + clockWidth; end <= len(text) && !strings.HasPrefix(text[end:], ":") {
		text = text[:end] + ":00" + text[end:]
	}
	return text
}
