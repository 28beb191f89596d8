package parser

import (
	"slices"
	"strings"
	"unsafe"

	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// A List is a rule for any number of elements. The parser owns its loop, so it
// can keep a long list balanced, reuse it in chunks after an edit, and
// recover within it. Make each List once, and do not change it after its first
// use. Where its element leads back to the list, fill it in an init function or
// a constructor.
//
// A List is [Steps] with the step, and its recovery, written for you.
// The separator, and whether one may trail, come from the description of Kind.
type List struct {
	Kind syntax.Kind

	// Element fills one slot. It is called at a token of First, and What names
	// it in diagnostics.
	Element func(*Parser)
	First   syntax.KindSet
	What    string

	// End holds the tokens that end the list, such as its closing bracket or
	// EOF, and joins the recovery set. Any other token that starts no element
	// is a mistake, and is skipped unless it is in that set. With no End the
	// list is open: it ends wherever it cannot go on, and that is no mistake.
	End syntax.KindSet

	// Stop, if set, ends the list where an element could start.
	Stop func(*Parser) bool

	// Last, if set, ends an open list before a separator, which is then left to what follows.
	Last func(*Parser) bool

	// OtherSeparators holds tokens that pass for the separator, and get its kind.
	OtherSeparators syntax.KindSet

	// Required makes an empty list a mistake.
	Required bool

	// Sparse lets an element be left out before a separator, as in [a, , b]. Its slot stays empty.
	Sparse bool

	// Indented is for a language with Config.Offside. The list is the lines that are indented under
	// the current one, or else the rest of that line. A line break may stand for the separator.
	Indented bool

	// TrailingError replaces the message for a separator that may not trail.
	TrailingError string

	unit unit
}

func (l *List) describe(b *binding) {
	desc := b.grammar.config.Description
	info := desc.Info(l.Kind)
	b.separator, b.trailing, b.open = info.Separator, info.Trailing, l.End == noKinds
	b.resume, b.others = l.First.With(b.separator).Union(l.OtherSeparators), l.OtherSeparators != noKinds
	b.plain = l.Stop == nil && l.Last == nil && !l.First.Has(syntax.EOF) &&
		!slices.ContainsFunc(slices.Collect(l.End.All()), b.resume.Has)
	b.rest = restOf(l)
	var wanted []string
	for _, kind := range slices.Insert(slices.Collect(l.End.All()), 0, b.separator) {
		wanted = append(wanted, desc.Label(kind))
	}
	b.wanted = strings.Join(wanted, " or ")
	b.byLines = b.grammar.config.Statements != nil && (!b.open || l.Indented)
	b.isRoot, b.ofStatements, b.broken = l.End.Has(syntax.EOF), info.Role.Has(syntax.Statement), brokenOf(l)
	if l.Indented {
		b.wanted = desc.Label(b.grammar.config.Terminator)
		oneLine := *b
		oneLine.number++
		b.oneLine, b.grammar.units[new(unit)] = &oneLine, &oneLine
	}
	b.loop = func(p *Parser, kind syntax.Kind) { p.listSteps(l, b, kind) }
}

// List parses l into one slot. Its node is there even if it has no element.
func (p *Parser) List(l *List) {
	var isOpen, isDone bool
	if p.mayRepeat() {
		isOpen, isDone = p.beginCall(unsafe.Pointer(l))
	}
	if isDone {
		return
	}
	b := p.lang.bind(&l.unit, l)
	if !b.open {
		p.recoverySet.push(&l.End)
	}
	if l.Indented {
		p.indentedList(l, b)
	} else if p.endsList(l, b) {
		if l.Required {
			p.Expected(l.What)
		}
		p.Complete(p.Start(), l.Kind)
	} else {
		p.listSteps(l, b, l.Kind)
	}
	if !b.open {
		p.recoverySet.pop()
	}
	p.endCall(isOpen)
}

// MoreList is List for one that was not known to be a list when it began. Its first
// element is what was parsed since m.
func (p *Parser) MoreList(m Marker, l *List) {
	b := p.lang.bind(&l.unit, l)
	p.recoverySet.push(&l.End)
	if !p.endsAfter(l, b, true) {
		p.listSteps(l, b, stored.ChunkKind)
	}
	p.recoverySet.pop()
	p.Complete(m, l.Kind)
}

// listSteps parses elements with their separators into a node of the given kind.
func (p *Parser) listSteps(l *List, b *binding, kind syntax.Kind) {
	var steps loop
	quiet := p.quiet
	for steps.begin(p, b.number, strideOf(b.separator)); !steps.done; {
		switch {
		case steps.reuse(p):
		case b.byLines && l.Indented:
			steps.endStep(p, p.Start(), p.indentedStep(l, b))
		case b.byLines && p.startsLine() && (!l.Sparse || p.kind != b.separator):
			steps.endStep(p, p.Start(), p.lineStep(l, b))
		default:
			m := p.Start()
			parsed := l.First.Has(p.kind) && p.element(l) || p.Hole() // elementOrHole, in one frame less
			switch {
			case parsed && p.kind == b.separator && b.plain && p.quiet == 0: // as nearly always
				separator := p.Start()
				p.Bump()
				steps.endStep(p, m, !l.First.Has(p.kind) && p.endsAfterSeparator(separator, l, b))
			case parsed && b.separator == syntax.None:
				steps.endStep(p, m, p.endsList(l, b))
			case parsed && b.plain && l.End.Has(p.kind):
				steps.endStep(p, m, true)
			default:
				steps.endStep(p, m, p.endsAfter(l, b, parsed))
			}
		}
	}
	steps.end(p, kind)
	if b.byLines {
		p.quiet = max(p.quiet, quiet)
	}
}

func (p *Parser) atSeparator(l *List, b *binding) bool {
	return p.kind == b.separator || b.others && l.OtherSeparators.Has(p.kind)
}

// endsList reports whether the list ends where an element could start.
func (p *Parser) endsList(l *List, b *binding) bool {
	switch {
	case p.kind == syntax.EOF || l.End.Has(p.kind) || l.Stop != nil && l.Stop(p):
		return true
	case l.First.Has(p.kind):
		return b.open && p.isBroken() && p.endsOpenList()
	case p.kind == syntax.Hole:
		return p.passesHole(b)
	case b.byLines && (b.isRoot || p.startsLine() && !p.atSeparator(l, b)):
		return !b.isRoot && p.isOutdented()
	default:
		return b.open || !p.atSeparator(l, b) && p.AtRecovery()
	}
}

// endsAfter takes the separator after an element, or recovers where none was parsed, and
// reports whether the list ends. With the element, it consumes something or ends the list.
func (p *Parser) endsAfter(l *List, b *binding, parsed bool) (done bool) {
	switch {
	case b.open && (!parsed || b.separator != syntax.None && (!p.atSeparator(l, b) || l.Last != nil && l.Last(p))):
		return true
	case b.open:
	case parsed && !p.atSeparator(l, b) && b.separator != syntax.None && !l.End.Has(p.kind):
		p.Expected(b.wanted)
		p.Skip(&b.resume)
	case !parsed && !p.atSeparator(l, b):
		p.Expected(l.What)
		p.recoverySet.push(&b.resume)
		p.Steps(&p.lang.skip.toRecovery)
		p.recoverySet.pop()
	case !parsed && l.Sparse:
		p.Absent()
	case !parsed:
		p.Expected(l.What)
	}
	if !p.atSeparator(l, b) {
		return p.endsList(l, b)
	}
	m := p.Start()
	p.BumpAs(b.separator)
	if parsed && !b.open {
		p.autoResume()
	}
	return p.endsAfterSeparator(m, l, b)
}

// endsAfterSeparator reports whether the list ends after the one at m, and the mistake that this may be.
func (p *Parser) endsAfterSeparator(m Marker, l *List, b *binding) bool {
	if !b.trailing && l.End.Has(p.kind) {
		p.trailingSeparator(m, l, b)
	}
	done := p.endsList(l, b)
	if done && b.open && !b.trailing {
		p.Expected(l.What)
	}
	return done
}

// elementOrHole parses an element, if one starts here, and reports whether it did.
func (p *Parser) elementOrHole(l *List) bool { return l.First.Has(p.kind) && p.element(l) || p.Hole() }

// element runs the element's rule, and reports whether it consumed anything.
func (p *Parser) element(l *List) bool {
	consumed, quiet, flags := p.consumed(), p.quiet, p.flags
	l.Element(p)
	p.flags = flags
	if p.consumed() == consumed {
		return false
	}
	if p.quiet < quiet {
		p.autoResume() // no new mistake kept it quiet
	}
	return true
}

func (p *Parser) trailingSeparator(m Marker, l *List, b *binding) {
	message := l.TrailingError
	if message == "" {
		separator := p.lang.config.Description.Label(b.separator)
		message = "expected " + l.What + " after " + separator + ", found " + p.found()
	}
	p.ErrorSince(m, message)
}
