// Package golang parses Go into lossless trees, and recovers from the errors in
// half-typed code.
//
// It accepts what go/parser accepts, and its nodes have the names and the spans
// of those in go/ast. A name or a basic literal is a token with no node around
// it, and a semicolon that a line break implies is an empty slot.
//
// Package bridge maps the nodes of go/ast to those of these trees, and back. The
// manual is docs/go.md.
package golang

import (
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

//go:generate go run github.com/holly-syntax/holly/cmd/holly gen go.holly

var description = describe()

// Language is Go 1.26.
var Language = parser.New(parser.Config{
	Description: description,
	Lexer:       func() *lexer.Lexer { return lexer.MustCompile(tokens()) },
	Root:        KindFile,
	Parse:       file,
	Fragments: []parser.Fragment{
		{Name: "expression", Parse: expr},
		{Name: "type", Parse: constraint},
		{Name: "statement", Parse: func(p *parser.Parser) { statement(p) }},
		{Name: "declaration", Parse: declaration},
		{Name: "statements", Parse: statements.parse},
		{Name: "declarations", Parse: declarationFragment},
		{Name: "field", Parse: field},
		{Name: "method", Parse: interfaceElem},
		{Name: "parameter", Parse: namedParam},
		{Name: "element", Parse: element},
		{Name: "clause", Parse: caseClause},
		{Name: "select clause", Parse: commClause},
		{Name: "import", Parse: importSpec},
		{Name: "constant", Parse: constSpec},
		{Name: "variable", Parse: varSpec},
		{Name: "type definition", Parse: typeSpec},
	},
	Terminator: KindSemicolon,
	TerminatorAfter: literals.With(KindIdent, KindBreak, KindContinue, KindFallthrough, KindReturn,
		KindIncrement, KindDecrement, KindRParen, KindRBracket, KindRBrace, syntax.Hole),
	TerminatorNeedsLF: true,
	Anchor:            atAnchor,
	QuietUntilResume:  true,
	Names:             parser.NameHooks{Bind: bind, IsPure: isPure, Order: order},
})

// The tokens that start each part of the grammar.
var (
	literals  = syntax.SetOf(KindIntLit, KindFloatLit, KindImaginaryLit, KindRuneLit, KindStringLit, KindRawStringLit)
	nameStart = syntax.SetOf(KindIdent)
	typeStart = nameStart.With(KindLParen, KindLBracket, KindStar, KindArrow,
		KindFunc, KindStruct, KindInterface, KindMap, KindChan)
	exprStart = typeStart.Union(literals).With(KindPlus, KindMinus, KindNot, KindCaret, KindAnd, KindTilde)
	stmtStart = exprStart.With(KindConst, KindVar, KindType, KindGo, KindDefer, KindReturn, KindBreak, KindContinue,
		KindGoto, KindFallthrough, KindLBrace, KindIf, KindSwitch, KindSelect, KindFor, KindSemicolon)
	suffixStart = syntax.SetOf(KindDot, KindLParen, KindLBracket, KindLBrace)
	declStart   = syntax.SetOf(KindImport, KindConst, KindVar, KindType, KindFunc)
)
