package golang

import (
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// A brace too few or too many is no syntax error where it happens, but only at
// the end of the declaration. Indentation shows the place. So wherever layout
// and braces disagree, a rule counts the braces ahead, and believes the layout
// only if that count proves the code broken. Valid code never is.
//
// A layout is what the rules know for this, and is kept in the parser's flags.
type layout uint16

const (
	// floorBits hold one more than the indentation of the innermost statement,
	// declaration or element that starts a line. What it contains lies deeper.
	floorBits layout = 1<<7 - 1

	// braceBits count the open braces. When full, the number is unknown.
	oneBrace  layout = 1 << 7
	braceBits layout = floorBits * oneBrace

	multiline layout = 1 << 14 // a line break follows the innermost bracket
	inSwitch  layout = 1 << 15 // the innermost brace holds clauses
)

func layoutOf(p *parser.Parser) layout { return layout(p.Flags()) }

func setLayout(p *parser.Parser, l layout) (old layout) { return layout(p.SetFlags(uint16(l))) }

func (l layout) floor() int { return int(l&floorBits) - 1 }

func (l layout) withFloor(indent int) layout {
	return l&^floorBits | min(layout(indent+1), floorBits)
}

// indentOf returns how deep t is indented, or -1 if it does not start a line. A
// tab counts as two spaces, and an odd space as none.
func indentOf(t parser.Token) int { return t.Columns(2) >> 1 }

// beginLine makes the current token's indentation the floor, if it starts a line.
func beginLine(p *parser.Parser) (outer layout) {
	outer = layoutOf(p)
	if t := p.Token(); t.StartsLine() {
		setLayout(p, outer.withFloor(indentOf(t)))
	}
	return outer
}

// outside is what holds around a pair of brackets. A mistake before them is not
// over just because all goes well between them.
type outside struct {
	layout     layout
	recovering bool
}

// enter goes inside the bracket that was just consumed.
func enter(p *parser.Parser, open syntax.Kind) outside {
	l := layoutOf(p) &^ multiline
	if p.Token().StartsLine() {
		l |= multiline
	}
	if open == KindLBrace {
		if l &^= inSwitch; l&braceBits != braceBits {
			l += oneBrace
		}
	}
	p.Enter()
	return outside{setLayout(p, l), p.Quiet()}
}

// leave takes the closing bracket, and undoes enter.
func leave(p *parser.Parser, closer syntax.Kind, outer outside) {
	switch t := p.Token(); {
	case t.Kind == closer && (closer != KindRBrace || !closesOuter(p)):
		p.Bump()
	case t.StartsLine():
		p.ErrorSince(p.Start(), "expected "+description.Label(closer)+" after this line")
		p.Absent()
	default:
		expect(p, closer)
	}
	if setLayout(p, outer.layout); outer.recovering {
		p.Hush()
	}
	p.Leave()
}

// unclosedBraces returns how many of the open braces nothing closes. It is
// negative if there are closing braces to spare, and zero in valid code.
func unclosedBraces(p *parser.Parser) int {
	open := layoutOf(p) & braceBits
	if open == braceBits {
		return 0
	}
	return int(open/oneBrace) - p.Balance(KindLBrace)
}

// closesOuter reports whether the current "}" is that of an outer brace.
func closesOuter(p *parser.Parser) bool {
	indent := indentOf(p.Token())
	return indent >= 0 && indent < layoutOf(p).floor() && unclosedBraces(p) > 0
}

// isStray reports whether the current "}" closes nothing.
func isStray(p *parser.Parser) bool {
	l, indent := layoutOf(p), indentOf(p.Token())
	return indent != l.floor() && (indent >= 0 || l&multiline != 0) && unclosedBraces(p) < 0
}

// isOutdented reports whether t starts a line too far left to be inside the
// innermost bracket.
func isOutdented(p *parser.Parser, t parser.Token) bool {
	return t.StartsLine() && indentOf(t) <= layoutOf(p).floor()
}

// isOutside reports whether the innermost bracket, which closer would close,
// should have been closed before the current token. That token starts an
// element of the bracket's list if fits is set.
func isOutside(p *parser.Parser, closer syntax.Kind, fits bool) bool {
	switch t := p.Token(); {
	case t.Kind == syntax.EOF:
		return true
	case !t.StartsLine():
		return false
	case indentOf(t) > layoutOf(p).floor() && t.Kind != KindFunc && t.Kind != KindImport:
		return false
	case atAnchor(p):
		return true
	case !isOutdented(p, t) && !atDeclarationHeader(p):
		return false
	case closer == KindRBrace:
		return !isLabel(p) && unclosedBraces(p) > 0 && (declStart.Has(t.Kind) || indentOf(t) > 0 && !opensStrayBrace(p))
	default:
		return !fits || p.Quiet() || p.Balance(description.Info(closer).Pair) <= 0
	}
}

// isLabel reports whether a line holds only a label, which gofmt outdents.
func isLabel(p *parser.Parser) bool {
	return p.At(KindIdent) && p.Peek(1) == KindColon && ahead(p, 2).StartsLine()
}

// ahead returns the token that lies n past the current one.
func ahead(p *parser.Parser, n int) parser.Token {
	for t := range p.Ahead() {
		if n--; n == 0 {
			return t
		}
	}
	return parser.Token{Kind: syntax.EOF}
}

// atAnchor reports whether a line starts, at the margin, with what no bracket
// can hold.
func atAnchor(p *parser.Parser) bool {
	return (p.At(KindFunc) || p.At(KindImport)) && indentOf(p.Token()) == 0 && atDeclarationHeader(p)
}

// atDeclarationHeader reports whether the parser is at an import, or at a func
// that starts a declaration wherever it stands, and no literal or type.
func atDeclarationHeader(p *parser.Parser) bool {
	if !p.At(KindFunc) {
		return p.At(KindImport)
	}
	if next := p.Peek(1); next != KindLParen {
		return next == KindIdent
	}
	open := methodParams(p)
	if open == 0 {
		return false
	}
	// "func(T) U(x)" is a conversion, to which go/parser allows any arguments.
	switch first, second, third := p.Peek(open+1), p.Peek(open+2), p.Peek(open+3); {
	case first == KindIdent && (second == KindIdent || second == KindLBracket && third == KindRBracket):
		return true
	case first == KindRParen || first == KindIdent && (second == KindComma && third != KindRParen ||
		second == KindDots || second != KindLParen && second != KindLBracket && typeStart.Has(second)):
		next := p.After(ahead(p, open))
		return next == KindLBrace || next == KindIdent || typeStart.Has(next) && lineHead(p, &openingBrace) == KindLBrace
	default:
		return false
	}
}

// atMethod reports whether a line starts with a method's header and its body.
// Only in the header of a statement could that be a conversion.
func atMethod(p *parser.Parser) bool {
	if !p.At(KindFunc) || indentOf(p.Token()) != 0 {
		return false
	}
	open := methodParams(p)
	if open == 0 {
		return false
	}
	next := p.After(ahead(p, open))
	return next == KindLBrace || next == KindIdent
}

// methodParams returns how far ahead the last token of "func (…) Name(" lies, or
// zero if the current func does not go on like that.
func methodParams(p *parser.Parser) int {
	const longestReceiver = 32
	for n := 2; n < longestReceiver && p.Peek(1) == KindLParen; n++ {
		if p.Peek(n) != KindRParen {
			continue
		}
		if p.Peek(n+1) == KindIdent && p.Peek(n+2) == KindLParen {
			return n + 2
		}
		break
	}
	return 0
}
