package blocks

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
)

var errEmptyDelimiter = errors.New("a comment or a string has an empty delimiter")

// A Comment is a form of block comment.
type Comment struct {
	Open, Close string
	Nested      bool
}

// rules returns patterns for the usual form, which ends with two different
// characters, and otherwise a matcher. That is slower, because every token that
// starts with the same byte must wait for it, but it cannot lose to a line
// comment that starts alike and is longer.
func (b Comment) rules(lineComments []string) ([]lexer.Rule, error) {
	alike := slices.ContainsFunc(lineComments, func(start string) bool { return strings.HasPrefix(b.Open, start) })
	switch end := []rune(b.Close); {
	case b.Open == "" || b.Close == "":
		return nil, errEmptyDelimiter
	case b.Nested || alike || len(end) != 2 || end[0] == end[1]:
		return []lexer.Rule{{Kind: KindBlockComment, Match: b.match, Starts: b.Open[:1], Trivia: true}}, nil
	default:
		star, slash := escape(end[0]), escape(end[1])
		start := fmt.Sprintf(`%s([^%s]|%[2]s+[^%[2]s%s])*`, regexp.QuoteMeta(b.Open), star, slash)
		return delimited(KindBlockComment, start+star+"*", start+star+"+"+slash), nil
	}
}

// escape returns a pattern for r that is also valid in a class.
func escape(r rune) string { return fmt.Sprintf(`\x{%x}`, r) }

func (b Comment) match(c *lexer.Cursor) bool {
	if !c.Eat(b.Open) {
		return false
	}
	if !b.eatRest(c) {
		unterminated(c, len(b.Open), "comment")
	}
	return true
}

// eatRest advances past the end of the comment, and reports whether it has one.
func (b Comment) eatRest(c *lexer.Cursor) bool {
	if !b.Nested {
		return c.EatThrough(b.Close)
	}
	for depth, firsts := 1, b.Open[:1]+b.Close[:1]; depth > 0; {
		switch c.EatUntil(firsts); {
		case c.Peek(0) == lexer.End:
			return false
		case c.Eat(b.Close):
			depth--
		case c.Eat(b.Open):
			depth++
		default:
			c.Advance(1)
		}
	}
	return true
}

// A Quote is a form of string. One that does not end is an error token up to the
// end of its line or, if it is Multiline, of the text.
type Quote struct {
	Kind syntax.Kind // KindString by default

	// Open and Close are the delimiters. Close is one character, once or
	// repeated, and by default the same as Open.
	Open, Close string

	// Prefix and Suffix are patterns for what may stand around the delimiters.
	Prefix, Suffix string

	Escapes   bool // a backslash protects the next character, or a line break
	Doubled   bool // Close, written twice, stands for itself
	Multiline bool
}

// rules returns the rule for a whole string, and that for an unterminated one.
func (q Quote) rules() ([]lexer.Rule, error) {
	if q.Open == "" {
		return nil, errEmptyDelimiter
	}
	kind := cmp.Or(q.Kind, KindString)
	if kind < KindLineComment || kind > KindPunctuation {
		return nil, fmt.Errorf("the kind of the string that opens with %q is white space, a bracket or no token", q.Open)
	}
	closer := cmp.Or(q.Close, q.Open)
	mark, _ := utf8.DecodeRuneInString(closer)
	count := utf8.RuneCountInString(closer)
	if closer != strings.Repeat(string(mark), count) {
		return nil, fmt.Errorf("a string ends with %q, which is not one character, once or repeated", closer)
	}

	special, others, dangling := escape(mark), "", ""
	fewer := fmt.Sprintf(`%s{0,%d}`, special, count-1)
	if !q.Multiline {
		special += `\r\n`
	}
	if q.Escapes {
		special, others, dangling = special+`\\`, `|\\(\r\n|(?s:.))`, `\\?`
	}
	if q.Doubled {
		others += "|" + regexp.QuoteMeta(closer+closer)
	}
	start := fmt.Sprintf(`(%s)?%s(%s([^%s]%s))*`, q.Prefix, regexp.QuoteMeta(q.Open), fewer, special, others)
	return delimited(kind, start+fewer+dangling, start+regexp.QuoteMeta(closer)+"("+q.Suffix+")?"), nil
}

// delimited returns the rules for a token that may lack its end.
func delimited(kind syntax.Kind, unfinished, whole string) []lexer.Rule {
	desc := syntax.Description{Kinds: kinds}
	trivia := desc.Info(kind).Role.Has(syntax.Comment)
	return []lexer.Rule{
		{Kind: kind, Pattern: whole, Trivia: trivia},
		{Kind: kind, Pattern: unfinished, Trivia: trivia, Error: "unterminated " + desc.Label(kind)},
	}
}
