package parser_test

import (
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// The language of these tests uses every feature that reuse has to account for:
// implied terminators, flags, rules, attempts, long lookahead, relabelling,
// anchors and a lexer with a stack.
//
//	File      = { Statement ";" } .
//	Statement = "loop" Block | "break" | "def" Name | Block | Name ":" Statement | Expression .
//	Block     = "{" { Statement ";" } "}" .
//	Operand   = Number | Name | Lambda | "(" Expression ")" | "[" Items "]" | "`" { Text | "${" Expression "}" } "`" .
//	Lambda    = "(" [ Name { "," Name } ] ")" "=>" Expression .
const (
	space = syntax.FirstKind + iota
	comment
	name
	number
	text
	loopWord
	breakWord
	defWord
	plus
	caret
	bang
	arrow
	colon
	comma
	semicolon
	lparen
	rparen
	lbrace
	rbrace
	lbracket
	rbracket
	tick
	hole

	file
	statements
	loopNode
	defNode
	label
	block
	binary
	unary
	call
	items
	names
	lambda
	group
	array
	template
	parts
	splice
)

const inLoop = 1

func opening(name, text string, pair syntax.Kind) syntax.KindInfo {
	return syntax.KindInfo{Name: name, Text: text, Role: syntax.Open, Pair: pair}
}

func closing(name, text string, pair syntax.Kind) syntax.KindInfo {
	return syntax.KindInfo{Name: name, Text: text, Role: syntax.Close, Pair: pair}
}

func node(name string, slots ...string) syntax.KindInfo {
	return syntax.KindInfo{Name: name, Slots: slots}
}

var description = &syntax.Description{Name: "test", Kinds: []syntax.KindInfo{
	space: {Name: "Space", Role: syntax.Whitespace}, comment: {Name: "Comment", Role: syntax.Comment},
	name: {Name: "Name", Label: "name"}, number: {Name: "Number", Label: "number", Role: syntax.Number}, text: {Name: "Text"},
	loopWord: {Name: "loop", Text: "loop"}, breakWord: {Name: "break", Text: "break"}, defWord: {Name: "def", Text: "def"},
	plus: {Name: "Plus", Text: "+"}, caret: {Name: "Caret", Text: "^"}, bang: {Name: "Bang", Text: "!"},
	arrow: {Name: "Arrow", Text: "=>"}, colon: {Name: "Colon", Text: ":"}, comma: {Name: "Comma", Text: ","},
	semicolon: {Name: "Semicolon", Text: ";"}, tick: {Name: "Tick", Text: "`"}, hole: opening("Hole", "${", rbrace),
	lparen: opening("LParen", "(", rparen), rparen: closing("RParen", ")", lparen),
	lbrace: opening("LBrace", "{", rbrace), rbrace: closing("RBrace", "}", lbrace),
	lbracket: opening("LBracket", "[", rbracket), rbracket: closing("RBracket", "]", lbracket),

	statements: {Name: "Statements", Role: syntax.List, Separator: semicolon, Trailing: true},
	items:      {Name: "Items", Role: syntax.List, Separator: comma},
	names:      {Name: "Names", Role: syntax.List, Separator: comma},
	parts:      {Name: "Parts", Role: syntax.List},

	file: node("File", "body", "eof"), loopNode: node("Loop", "loop", "body"), defNode: node("Def", "def", "name"),
	label: node("Label", "name", "colon", "body"), block: node("Block", "open", "body", "close"),
	binary: node("Binary", "left", "op", "right"), unary: node("Unary", "op", "operand"),
	call: node("Call", "callee", "open", "args", "close"), group: node("Group", "open", "value", "close"),
	lambda: node("Lambda", "open", "params", "close", "arrow", "body"), array: node("Array", "open", "items", "close"),
	template: node("Template", "open", "parts", "close"), splice: node("Splice", "open", "value", "close"),
}}

func tokens() *lexer.Lexer {
	inText := []string{"text"}
	rules := []lexer.Rule{
		{Kind: space, Pattern: `[ \t]+|\r|\n`, Trivia: true},
		{Kind: comment, Pattern: `#[^\n]*|/\*([^*]|\*+[^*/])*\*+/`, Trivia: true},
		{Kind: name, Pattern: `[a-z]+`},
		{Kind: number, Pattern: `\d+|\d+(\.\d)+x`},
		{Kind: lbrace, Literal: "{", Push: lexer.Main},
		{Kind: rbrace, Literal: "}", Pop: true},
		{Kind: tick, Literal: "`", Push: "text"},
		{Kind: tick, Literal: "`", Pop: true, Modes: inText},
		{Kind: hole, Literal: "${", Push: lexer.Main, Modes: inText},
		{Kind: text, Pattern: "[^`$]+|\\$", Modes: inText},
	}
	for _, kind := range []syntax.Kind{loopWord, breakWord, defWord, plus, caret, bang, arrow, colon, comma, semicolon, lparen, rparen, lbracket, rbracket} {
		rules = append(rules, lexer.Rule{Kind: kind, Literal: description.Info(kind).Text})
	}
	return lexer.MustCompile(lexer.Spec{Rules: rules, Modes: []lexer.Mode{{Name: "text"}}})
}

type grammar struct {
	top, body, items, args, names, parts parser.List
	lambda, value                        parser.Rule
	operators                            *parser.Operators
}

func newLanguage(untilResume bool) *parser.Language {
	g := new(grammar)
	values := syntax.SetOf(name, number, bang, lparen, lbracket, tick)
	first := values.With(loopWord, breakWord, defWord, lbrace)
	g.top = parser.List{Kind: statements, Element: g.statement, What: "statement", First: first, End: syntax.SetOf(syntax.EOF)}
	g.body = parser.List{
		Kind: statements, Element: g.statement, What: "statement", First: first, End: syntax.SetOf(rbrace),
		Stop: atDefinition,
	}
	g.items = parser.List{Kind: items, Element: g.expression, What: "value", First: values, End: syntax.SetOf(rbracket), Required: true}
	g.args = parser.List{Kind: items, Element: g.expression, What: "value", First: values, End: syntax.SetOf(rparen)}
	g.names = parser.List{Kind: names, Element: (*parser.Parser).Bump, What: "name", First: syntax.SetOf(name)}
	g.parts = parser.List{Kind: parts, Element: g.part, What: "text", First: syntax.SetOf(text, hole), End: syntax.SetOf(tick)}
	g.lambda.Parse, g.value.Parse = g.parseLambda, g.expression
	g.operators = parser.NewOperators(g.operand,
		parser.Operator{Token: plus, Level: 1, Node: binary},
		parser.Operator{Token: caret, Level: 2, Node: binary, Fixity: parser.Right},
		parser.Operator{Token: bang, Level: 3, Node: unary, Fixity: parser.Prefix},
		parser.Operator{Token: lparen, Level: 4, Node: call, Fixity: parser.Postfix, Parse: func(p *parser.Parser) { p.Delimited(lparen, &g.args) }})
	return parser.New(parser.Config{
		Description: description, Lexer: tokens, Root: file, Parse: func(p *parser.Parser) { p.List(&g.top) },
		Terminator: semicolon, TerminatorAfter: syntax.SetOf(name, number, breakWord, rparen, rbrace, rbracket),
		Anchor: atDefinition, QuietUntilResume: untilResume,
	})
}

var language = newLanguage(false)

func atDefinition(p *parser.Parser) bool {
	return p.At(defWord) && p.Token().Indent() == 0 && p.Peek(1) == name
}

func (g *grammar) statement(p *parser.Parser) {
	m := p.Start()
	switch {
	case p.At(loopWord) && p.Peek(1) != colon:
		p.Bump()
		old := p.SetFlags(inLoop)
		g.block(p)
		p.SetFlags(old)
		p.Complete(m, loopNode)
	case p.At(breakWord):
		p.Bump()
		if p.Flags() != inLoop {
			p.ErrorSince(m, "break is outside a loop")
		}
	case p.At(defWord):
		p.Bump()
		p.Expect(name)
		p.Complete(m, defNode)
	case p.At(lbrace):
		g.block(p)
	case p.At(loopWord) || p.At(name) && p.Peek(1) == colon:
		p.BumpAs(name)
		p.Bump()
		p.Nested(g.statement)
		p.Complete(m, label)
	default:
		g.expression(p)
	}
}

func (g *grammar) block(p *parser.Parser) {
	m := p.Start()
	p.Delimited(lbrace, &g.body)
	p.Complete(m, block)
}

func (g *grammar) expression(p *parser.Parser) { p.Expression(g.operators) }

var closeParen = syntax.SetOf(rparen)

func (g *grammar) operand(p *parser.Parser) {
	m := p.Start()
	switch p.Kind() {
	case name, number:
		if p.At(number) && bangEndsLine(p) {
			p.BumpAs(name)
		} else {
			p.Bump()
		}
	case lparen:
		if p.Try(&g.lambda) {
			return
		}
		p.Bump()
		p.Enter()
		p.Guarded(&closeParen, func(p *parser.Parser) { p.Rule(&g.value) })
		p.Leave()
		p.Expect(rparen)
		p.Complete(m, group)
	case lbracket:
		p.Delimited(lbracket, &g.items)
		p.Complete(m, array)
	case tick:
		p.Bump()
		p.List(&g.parts)
		p.Expect(tick)
		p.Complete(m, template)
	default:
		p.Missing("value")
	}
}

// bangEndsLine makes the number 7 depend on tokens well past its own node.
func bangEndsLine(p *parser.Parser) (found bool) {
	if p.Token().Text() != "7" {
		return false
	}
	for token := range p.Ahead() {
		if token.StartsLine() {
			break
		}
		found = found || token.Kind == bang
	}
	return found
}

func (g *grammar) parseLambda(p *parser.Parser) {
	m := p.Start()
	p.Delimited(lparen, &g.names)
	p.Expect(arrow)
	p.Nested(g.expression)
	p.Complete(m, lambda)
}

func (g *grammar) part(p *parser.Parser) {
	m, spliced := p.Start(), p.At(hole)
	p.Bump()
	if spliced {
		p.Nested(g.expression)
		p.Expect(rbrace)
		p.Complete(m, splice)
	}
}
