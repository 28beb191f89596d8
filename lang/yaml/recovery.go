package yaml

import (
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// Recovery goes by lines. A mistake costs the rest of its line. The lines that then line up with
// nothing are skipped too, but the mappings and sequences among them keep their trees.

// endEntry skips what stands between an entry and the next line at the margin or before it. It
// reports whether that line holds another entry, which starts with one of the given kinds.
func (g *grammar) endEntry(p *parser.Parser, starts *syntax.KindSet) (more bool) {
	for {
		spaces, hasTab := indentation(p.Token())
		switch {
		case spaces == sameLine:
			strayInLine(p)
		case spaces < margin(p):
			return false
		case spaces == margin(p) && !p.AtAny(starts) && starts == &dashes:
			return false // the mapping that holds the sequence may have the same margin
		case hasTab:
			p.Resume()
			p.Error(tabIndents)
		case spaces > margin(p):
			strayLine(p)
		case p.AtAny(starts):
			p.Resume()
			return true
		default:
			p.Resume()
			p.Expected("a key")
		}
		p.Steps(&g.strays)
	}
}

func strayInLine(p *parser.Parser) {
	switch p.Kind() {
	case KindColon:
		p.Error(`unexpected ":": a value with ": " in it needs quotes, and a mapping starts on a line of its own`)
	case KindDash, KindQuestion:
		p.Error("unexpected " + `"` + p.Token().Text() + `": a collection starts on a line of its own, and a value needs quotes`)
	case KindDirective:
		p.Error(needsQuotes)
	default:
		p.Expected("the end of the line")
	}
}

func strayLine(p *parser.Parser) {
	switch {
	case atDirective(p):
		p.Error(`a directive needs "..." before it, to end the document above`)
	case margin(p) < 0:
		p.Expected(`the end of the document`)
	default:
		p.Error("unexpected indentation: this line lines up with no mapping or sequence that it could belong to")
	}
}

func (g *grammar) strayStep(p *parser.Parser) (more bool) {
	p.Hush()
	switch spaces, _ := indentation(p.Token()); {
	case spaces != sameLine && (spaces > margin(p) || p.At(KindDash)) && atCollection(p):
		g.collection(p, spaces)
	case p.At(KindBlockHeader):
		blockScalar(p)
	case p.AtAny(&openers):
		g.content(p, false, scalarMode)
	default:
		p.Bump()
	}
	return isInside(p, p.Token())
}

// missingCloser fills the last slot of the flow collection that starts at m.
func missingCloser(p *parser.Parser, m parser.Marker, closer syntax.Kind) {
	text := `"` + closerText(closer) + `"`
	if p.AtAny(&closers) {
		p.Missing(text)
		p.SkipToken()
		return
	}
	if spaces, _ := indentation(p.Token()); spaces == ended {
		p.ErrorSince(m, "this has no closing "+text)
	} else {
		p.ErrorSince(m, "this has no closing "+text+", or its next line is not indented far enough")
	}
	p.Absent()
	p.LeaveMode()
}

func closerText(closer syntax.Kind) string {
	if closer == KindRBrace {
		return "}"
	}
	return "]"
}
