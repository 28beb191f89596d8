package ast_test

import (
	"sync"

	"github.com/holly-syntax/holly/ast"
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// This file is a small language with views, written by hand. Only Call says
// which language it is for.

const (
	KindSpace syntax.Kind = syntax.FirstKind + iota
	KindComment
	KindName
	KindLParen
	KindRParen
	KindComma
	KindPlus
	KindStar
	KindNot
	KindFile
	KindExprs
	KindArgs
	KindCall
	KindBinary
	KindUnary
)

// Expr = Call | Binary | Unary | Name .
type Expr struct{ red.Node }

func (Expr) Accepts(k syntax.Kind) bool {
	return k == KindCall || k == KindBinary || k == KindUnary || k == KindName
}

// Call = callee:Name "(" args:Args ")" .
type Call struct{ red.Node }

func (Call) Accepts(k syntax.Kind) bool { return k == KindCall }
func (Call) AcceptsLanguage(d *syntax.Description) bool {
	return Language.Description().SameKinds(d)
}

func (c Call) Callee() red.Node     { return c.Slot(0) }
func (c Call) Args() ast.List[Expr] { return ast.List[Expr]{Node: c.Slot(2)} }

func NewCall(callee string, args ...Expr) Call {
	return ast.New[Call](Language, KindCall,
		ast.NewToken(Language, KindName, callee),
		ast.NewToken(Language, KindLParen, "("),
		ast.NewList(Language, KindArgs, args...).Node,
		ast.NewToken(Language, KindRParen, ")"))
}

// Binary = left:Expr op:("+" | "*") right:Expr .
type Binary struct{ red.Node }

func (Binary) Accepts(k syntax.Kind) bool { return k == KindBinary }
func (b Binary) Left() Expr               { return ast.Cast[Expr](b.Slot(0)) }
func (b Binary) Right() Expr              { return ast.Cast[Expr](b.Slot(2)) }

func NewBinary(left Expr, op syntax.Kind, right Expr) Expr {
	token := ast.NewToken(Language, op, Language.Description().Info(op).Text)
	return ast.New[Expr](Language, KindBinary, left.Node, token, right.Node)
}

func NewName(name string) Expr { return Expr{ast.NewToken(Language, KindName, name)} }

var Language = newLanguage()

func newLanguage() *parser.Language {
	desc := &syntax.Description{Name: "calls", Kinds: []syntax.KindInfo{
		KindSpace:   {Name: "Space", Role: syntax.Whitespace},
		KindComment: {Name: "Comment", Role: syntax.Comment | syntax.LineComment},
		KindName:    {Name: "Name", Label: "name", Role: syntax.Identifier},
		KindLParen:  {Name: "LParen", Text: "(", Role: syntax.Open, Pair: KindRParen},
		KindRParen:  {Name: "RParen", Text: ")", Role: syntax.Close, Pair: KindLParen},
		KindComma:   {Name: "Comma", Text: ","},
		KindPlus:    {Name: "Plus", Text: "+", Infix: 1},
		KindStar:    {Name: "Star", Text: "*", Infix: 2},
		KindNot:     {Name: "Not", Text: "not", Role: syntax.Keyword, Prefix: 3},
		KindFile:    {Name: "File", Slots: []string{"exprs", "eof"}},
		KindExprs:   {Name: "Exprs", Role: syntax.List},
		KindArgs:    {Name: "Args", Role: syntax.List, Separator: KindComma},
		KindCall:    {Name: "Call", Slots: []string{"callee", "open", "args", "close"}},
		KindBinary:  {Name: "Binary", Slots: []string{"left", "op", "right"}},
		KindUnary:   {Name: "Unary", Slots: []string{"op", "operand"}},
	}}
	spec := lexer.Spec{Rules: []lexer.Rule{
		{Kind: KindSpace, Pattern: `[ \t]+|\r?\n`, Trivia: true},
		{Kind: KindComment, Pattern: `#[^\r\n]*`, Trivia: true},
		{Kind: KindName, Pattern: `\w+`},
		{Kind: KindLParen, Literal: "("}, {Kind: KindRParen, Literal: ")"}, {Kind: KindComma, Literal: ","},
		{Kind: KindPlus, Literal: "+"}, {Kind: KindStar, Literal: "*"}, {Kind: KindNot, Keyword: "not"},
	}}
	var operators *parser.Operators
	expr := func(p *parser.Parser) { p.Expression(operators) }
	first := syntax.SetOf(KindName, KindNot)
	args := &parser.List{Kind: KindArgs, Element: expr, First: first, What: "expression", End: syntax.SetOf(KindRParen)}
	exprs := &parser.List{Kind: KindExprs, Element: expr, First: first, What: "expression", End: syntax.SetOf(syntax.EOF)}
	operand := func(p *parser.Parser) {
		m := p.Start()
		if p.Expect(KindName) && p.At(KindLParen) {
			p.Delimited(KindLParen, args)
			p.Complete(m, KindCall)
		}
	}
	operators = parser.NewOperators(operand,
		parser.Operator{Token: KindPlus, Level: 1, Node: KindBinary},
		parser.Operator{Token: KindStar, Level: 2, Node: KindBinary},
		parser.Operator{Token: KindNot, Level: 3, Node: KindUnary, Fixity: parser.Prefix})
	return parser.New(parser.Config{
		Description: desc,
		Lexer:       sync.OnceValue(func() *lexer.Lexer { return lexer.MustCompile(spec) }),
		Root:        KindFile,
		Parse:       func(p *parser.Parser) { p.List(exprs) },
	})
}

func parse(src string) red.Node {
	root, err := Language.Parse(src)
	if err != nil {
		panic(err)
	}
	return root
}
