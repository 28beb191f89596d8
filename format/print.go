package format

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/syntax"
)

// The output may be growthFactor times as long as the source, and growthSlack
// bytes more. Only indentation gets that far: it is quadratic in the nesting.
const (
	growthFactor = 64
	growthSlack  = 16 << 20
)

// A printer turns measured ops into text. Spaces, line breaks and indentation
// are owed until text follows them, so that no line ends in a space and breaks
// in a row count as one.
type printer struct {
	Options
	source *source
	texts  []string
	out    strings.Builder
	limit  int64  // of the output, in bytes
	unit   string // one level of indentation
	margin string // many levels of it

	level  int // of indentation
	flat   int // how many unbroken groups are open
	column int // where the next text would start, but for a space that is owed
	suffix []op

	started    bool // some text is printed
	wrapped    bool // the last text ended in a line break, which counts as one of those owed
	space      bool // a space is owed
	breaks     int  // the line breaks that are owed
	breakLevel int  // the indentation that is owed after them

	// anchors, if tracked, are the pieces of the output that are copies of the
	// source. They ascend in both texts.
	track   bool
	anchors []anchor
}

// An anchor says that a span of the source stands at an offset of the output.
type anchor struct {
	from, to, out int32
	token         bool
}

func newPrinter(src *source, o Options, track bool) *printer {
	size := len(src.text)
	p := &printer{Options: o, source: src, unit: strings.Repeat(" ", o.Indent), track: track}
	p.limit = min(int64(size)*growthFactor+growthSlack, syntax.MaxSize)
	if o.Tabs {
		p.unit = "\t"
	}
	p.out.Grow(size + size/8)
	p.out.WriteString(src.text[:src.start])
	return p
}

// print prints the next ops, unless the output has passed its limit.
func (p *printer) print(ops []op, texts []string) {
	p.texts = texts
	p.out.Grow(p.out.Len() / 16) // Grow doubles, and a write would add only a quarter
	for i := 0; i < len(ops) && !p.overflows(); i++ {
		switch o := &ops[i]; {
		case o.when == always, o.when == ifBroken && p.flat == 0, o.when == ifFlat && p.flat > 0:
			p.step(o)
		case o.when == atLineEnd:
			p.suffix = append(p.suffix, *o)
		}
	}
}

func (p *printer) overflows() bool { return int64(p.out.Len()) > p.limit }

// finish returns the text. Its last line gets an end only if that is trivia: in
// some languages, it would be one more token.
func (p *printer) finish(lineEndIsTrivia bool) (string, error) {
	if p.overflows() {
		return "", fmt.Errorf("%w: the nesting is so deep that the indented text would pass the limit of %d MiB", ErrRefused, p.limit>>20)
	}
	p.flushSuffix()
	if p.started && p.breaks > 0 && !p.wrapped && lineEndIsTrivia {
		p.out.WriteString(p.LineEnd)
	}
	return p.out.String(), nil
}

func (p *printer) step(o *op) {
	switch o.kind {
	case tokenOp, copyOp, strayOp:
		if o.width == 0 {
			p.payBreak(p.source.text[o.from:o.to])
		}
		p.settle(true)
		if p.track && o.kind != strayOp {
			p.anchor(o)
		}
		p.out.WriteString(p.source.text[o.from:o.to])
		p.column += int(o.width)
	case textOp:
		if o.width == 0 {
			p.payBreak(p.texts[o.from])
		}
		p.settle(p.texts[o.from] != "")
		p.out.WriteString(p.texts[o.from])
		p.column += int(o.width)
	case spaceOp, lineOp:
		if o.kind == lineOp && p.flat == 0 {
			p.newline(o.blank, p.level)
		} else if o.width > 0 && p.breaks == 0 {
			p.space = true
		}
	case hardOp:
		p.newline(o.blank, p.level)
	case marginOp:
		p.newline(false, 0)
	case wrappedOp:
		p.column, p.wrapped = 0, true
	case openGroup:
		if p.flat > 0 || p.fits(o.width) || o.rigid && o.width != never {
			p.flat++
		}
	case closeGroup:
		p.flat = max(p.flat-1, 0)
	case indentOp:
		p.level++
	case dedentOp:
		p.level--
	}
}

// payBreak lets a token that is a line break serve as the one that is owed.
func (p *printer) payBreak(text string) {
	if layout.IndexBreak(text) == 0 {
		p.flushSuffix()
		p.breaks, p.breakLevel, p.space = max(p.breaks-1, 0), 0, false
	}
}

func (p *printer) fits(width int32) bool {
	room := p.Width - p.column
	if p.space {
		room--
	}
	return width != never && int(width) <= room
}

func (p *printer) anchor(o *op) {
	if n := len(p.anchors); n == 0 || p.anchors[n-1].to <= o.from {
		p.anchors = append(p.anchors, anchor{o.from, o.to, int32(p.out.Len()), o.kind == tokenOp})
	}
}

func (p *printer) newline(blank bool, level int) {
	p.flushSuffix()
	p.breaks = max(p.breaks, 1)
	if blank {
		p.breaks = 2
	}
	p.space, p.breakLevel, p.column = false, level, level*p.Indent
}

func (p *printer) flushSuffix() {
	for i := range p.suffix {
		if o := &p.suffix[i]; o.kind <= spaceOp {
			p.step(o)
		}
	}
	p.suffix = p.suffix[:0]
}

// settle prints what is owed before a text. An empty line gets no indentation.
func (p *printer) settle(indent bool) {
	switch {
	case !p.started:
	case p.breaks > 0:
		for i := range p.breaks {
			if i > 0 || !p.wrapped {
				p.out.WriteString(p.LineEnd)
			}
		}
		if indent {
			size := p.breakLevel * len(p.unit)
			for len(p.margin) < size {
				p.margin += cmp.Or(p.margin, p.unit)
			}
			p.out.WriteString(p.margin[:size])
		}
	case p.space && !p.wrapped:
		p.out.WriteByte(' ')
		p.column++
	}
	p.started, p.wrapped, p.space, p.breaks, p.breakLevel = true, false, false, 0, 0
}
