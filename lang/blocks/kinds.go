package blocks

import "github.com/holly-syntax/holly/syntax"

// The kinds of every language of blocks.
const (
	KindSpace = syntax.FirstKind + iota
	KindNewline
	KindLineComment
	KindBlockComment

	KindIdentifier
	KindKeyword
	KindConstant  // a word such as true or null
	KindTag       // a name with a prefix, such as @Override or the lifetime 'a
	KindDirective // of a preprocessor, with the rest of its line if that is not code
	KindNumber
	KindString
	KindCharacter
	KindRegexp
	KindText // the literal part of a template, up to a line's end
	KindOperator
	KindPunctuation // a comma, a semicolon, or what only looks like a bracket

	KindLParen
	KindRParen
	KindLBracket
	KindRBracket
	KindLBrace
	KindRBrace
	KindTemplateOpen
	KindTemplateClose
	KindInterpolationOpen
	KindInterpolationClose

	KindFile
	KindItems
	KindParens
	KindBrackets
	KindBraces
	KindTemplate      // a string with code in it
	KindInterpolation // that code
)

const (
	opens  = syntax.Punctuation | syntax.Open
	closes = syntax.Punctuation | syntax.Close
)

var blockSlots = []string{"open", "items", "close"}

var kinds = []syntax.KindInfo{
	KindSpace:        {Name: "Space", Role: syntax.Whitespace},
	KindNewline:      {Name: "Newline", Role: syntax.Whitespace},
	KindLineComment:  {Name: "LineComment", Role: syntax.Comment | syntax.LineComment},
	KindBlockComment: {Name: "BlockComment", Label: "comment", Role: syntax.Comment},

	KindIdentifier:  {Name: "Identifier", Label: "name", Role: syntax.Identifier},
	KindKeyword:     {Name: "Keyword", Label: "keyword", Role: syntax.Keyword},
	KindConstant:    {Name: "Constant", Label: "constant", Role: syntax.Constant},
	KindTag:         {Name: "Tag", Label: "tag", Role: syntax.Identifier},
	KindDirective:   {Name: "Directive", Label: "directive", Role: syntax.Keyword},
	KindNumber:      {Name: "Number", Label: "number", Role: syntax.Number},
	KindString:      {Name: "String", Label: "string", Role: syntax.String},
	KindCharacter:   {Name: "Character", Label: "character literal", Role: syntax.String},
	KindRegexp:      {Name: "Regexp", Label: "regular expression", Role: syntax.String},
	KindText:        {Name: "Text", Label: "text", Role: syntax.String},
	KindOperator:    {Name: "Operator", Label: "operator", Role: syntax.Operator},
	KindPunctuation: {Name: "Punctuation", Label: "punctuation", Role: syntax.Punctuation},

	KindLParen:             {Name: "LParen", Text: "(", Role: opens, Pair: KindRParen},
	KindRParen:             {Name: "RParen", Text: ")", Role: closes, Pair: KindLParen},
	KindLBracket:           {Name: "LBracket", Text: "[", Role: opens, Pair: KindRBracket},
	KindRBracket:           {Name: "RBracket", Text: "]", Role: closes, Pair: KindLBracket},
	KindLBrace:             {Name: "LBrace", Text: "{", Role: opens, Pair: KindRBrace},
	KindRBrace:             {Name: "RBrace", Text: "}", Role: closes, Pair: KindLBrace},
	KindTemplateOpen:       {Name: "TemplateOpen", Label: "string", Role: syntax.String | syntax.Open, Pair: KindTemplateClose},
	KindTemplateClose:      {Name: "TemplateClose", Label: "closing quote", Role: syntax.String | syntax.Close, Pair: KindTemplateOpen},
	KindInterpolationOpen:  {Name: "InterpolationOpen", Label: "interpolation", Role: opens, Pair: KindInterpolationClose},
	KindInterpolationClose: {Name: "InterpolationClose", Label: "end of interpolation", Role: closes, Pair: KindInterpolationOpen},

	KindFile:          {Name: "File", Slots: []string{"items", "eof"}},
	KindItems:         {Name: "Items", Role: syntax.List | syntax.Flat},
	KindParens:        {Name: "Parens", Slots: blockSlots},
	KindBrackets:      {Name: "Brackets", Slots: blockSlots},
	KindBraces:        {Name: "Braces", Slots: blockSlots},
	KindTemplate:      {Name: "Template", Slots: blockSlots},
	KindInterpolation: {Name: "Interpolation", Slots: blockSlots},
}
