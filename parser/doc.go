// Package parser turns tokens into a lossless tree, by rules that are ordinary
// Go functions.
//
// A [Language] joins a description, a lexer and a root rule. A rule reads like
// its production, and knows nothing of trivia, interning or reuse:
//
//	// Member = String ":" Value .
//	func member(p *parser.Parser) {
//		m := p.Start()
//		p.Expect(String)
//		p.Expect(Colon)
//		value(p)
//		p.Complete(m, Member)
//	}
//
// Each call of Bump, Eat, Expect, Missing, Absent and List fills one slot,
// whether or not the text has what it should, and Complete turns the slots since
// a marker into one. So a node has the same shape in broken code as in clean.
//
// The manual is docs/parser.md. The methods of [Parser] fall into these groups:
//
//	look     Kind, At, AtAny, Token, Peek, Ahead, Touches, SharesLine; After and Balance over brackets
//	fill     Bump, BumpAs, Eat, Expect, ExpectOrLineEnd, Reread, Absent, AbsentAt, Hole
//	build    Start, Complete, Since
//	repeat   List, MoreList, Delimited, Expression, Blocks; Steps and MoreSteps by hand
//	call     Rule, Try, Fits, Choose, Nested (or Enter and Leave), Flags, SetFlags
//	report   Expected, Missing, Error, ErrorSince, Check, Require; Quiet, Hush, Resume
//	recover  Guarded, AtRecovery, Skip, SkipToken, SkipToPart, SkipRest
//
// # What makes a parser incremental
//
// A reparse reuses old nodes wherever a [List], [Steps] or a [Rule] is
// about to do what it did before. For that to equal a fresh parse, a rule must
// be a function of the parser alone: what it needs to know of its surroundings
// goes in [Parser.SetFlags], never in a variable of its own, and a [Marker]
// never passes into a list's element or a Rule.
//
// # What makes it safe
//
// Any input gives a tree. Loops belong to the parser, and cannot go round
// without progress. Recursion must pass through [Parser.Enter], as Delimited,
// Nested and Expression do, which holds it to [syntax.MaxDepth].
package parser
