package blocks

import (
	"cmp"
	"errors"
	"regexp"
	"slices"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
)

// A Config says what the tokens of a language are. The zero value has names,
// numbers, brackets, and each other ASCII punctuation mark as an operator.
//
// Patterns are those of [lexer.Rule]. They may use {letter} for a character that
// starts a name in Unicode, {alnum} for one that continues it, {newline} for a
// line break, and {identifier}.
type Config struct {
	LineComments  []string // what starts one, such as "//"
	BlockComments []Comment
	Strings       []Quote

	// Identifier and Number are patterns. By default a name is {letter}{alnum}*,
	// and a number is a digit with any letters, a fraction and an exponent.
	Identifier, Number string

	Keywords, Constants []string
	Fold                bool // they match in any case

	// Operators are those of several characters. The longest that fits wins.
	Operators []string

	// Tags are prefixes, such as "@", that make one token with a name.
	Tags []string

	// Grouping says how tokens form operands and statements, so that a rewrite can
	// tell where it is safe. By default it knows a few operators that most
	// languages have, and supposes nothing of their precedence.
	Grouping *syntax.Grouping

	// Extend, if set, changes the lexer's spec, for what the fields above
	// cannot say.
	Extend func(*lexer.Spec)
}

const (
	letter = `\p{L}\p{Nl}_\x{1885}\x{1886}\x{2118}\x{212E}\x{309B}\x{309C}`
	alnum  = letter + `\p{Mn}\p{Mc}\p{Nd}\p{Pc}\x{B7}\x{387}\x{1369}-\x{1371}\x{19DA}\x{200C}\x{200D}`
	space  = `[\t\v\f\p{Zs}\x{85}\x{200E}\x{200F}\x{2028}\x{2029}\x{FEFF}]+`

	endOfFileMark = "\x1A" // of MS-DOS, which Java and C# still allow

	defaultNumber = `[0-9]\w*(\.[0-9]\w*)?([eE][+-][0-9]\w*)?`
)

// spec returns the rules of the lexer.
func (c Config) spec() (lexer.Spec, error) {
	if slices.Contains(slices.Concat(c.Keywords, c.Constants, c.Operators, c.Tags), "") {
		return lexer.Spec{}, errors.New("a keyword, a constant, an operator or a tag is empty")
	}
	spec := lexer.Spec{
		Patterns: map[string]string{
			"letter":     "[" + letter + "]",
			"alnum":      "[" + alnum + "]",
			"newline":    `\r\n?|\n`,
			"identifier": cmp.Or(c.Identifier, `{letter}{alnum}*`),
		},
		Rules: []lexer.Rule{
			{Kind: KindSpace, Pattern: space, Trivia: true},
			{Kind: KindNewline, Pattern: `{newline}[ \t]*`, Trivia: true},
			{Kind: KindIdentifier, Name: "Identifier", Pattern: `{identifier}`},
			{Kind: KindNumber, Name: "Number", Pattern: cmp.Or(c.Number, defaultNumber)},
			{Kind: KindPunctuation, Pattern: `[,;]`},
		},
	}
	add := func(rules ...lexer.Rule) { spec.Rules = append(spec.Rules, rules...) }
	for kind := KindLParen; kind <= KindRBrace; kind++ {
		add(lexer.Rule{Kind: kind, Literal: kinds[kind].Text})
	}
	for _, start := range c.LineComments {
		if start == "" {
			return lexer.Spec{}, errEmptyDelimiter
		}
		add(lexer.Rule{Kind: KindLineComment, Pattern: regexp.QuoteMeta(start) + `[^\r\n]*`, Trivia: true})
	}
	for _, comment := range c.BlockComments {
		rules, err := comment.rules(c.LineComments)
		if err != nil {
			return lexer.Spec{}, err
		}
		add(rules...)
	}
	for _, quote := range c.Strings {
		rules, err := quote.rules()
		if err != nil {
			return lexer.Spec{}, err
		}
		add(rules...)
	}
	for _, word := range c.Keywords {
		add(lexer.Rule{Kind: KindKeyword, Keyword: word, Fold: c.Fold})
	}
	for _, word := range c.Constants {
		add(lexer.Rule{Kind: KindConstant, Keyword: word, Fold: c.Fold})
	}
	for _, prefix := range c.Tags {
		add(lexer.Rule{Kind: KindTag, Pattern: regexp.QuoteMeta(prefix) + `{identifier}`})
	}
	for _, operator := range c.Operators {
		add(lexer.Rule{Kind: KindOperator, Literal: operator})
	}
	if c.Extend != nil {
		c.Extend(&spec)
	}
	add(lexer.Rule{Kind: KindOperator, Pattern: `[[:punct:]]`}) // last, so that it loses every tie
	return spec, nil
}
