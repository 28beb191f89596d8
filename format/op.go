package format

import (
	"math"

	"github.com/rivo/uniseg"

	"github.com/holly-syntax/holly/internal/ascii"
)

// An op is one step of a woven document. Ops come in the order of the output,
// and each openGroup has its closeGroup after it.
type op struct {
	kind  opKind
	when  condition
	blank bool // a line that leaves an empty line if it breaks
	rigid bool // a group that only a hard line breaks

	// width is the columns that the op takes on an unbroken line. For an
	// openGroup, measure sets it to what the group needs to stay unbroken.
	width int32

	// The bytes of the source, or in from the index of a text.
	from, to int32
}

type opKind uint8

const (
	tokenOp   opKind = iota // source: a token, or a line of one
	copyOp                  // source: a comment, or a line of one
	strayOp                 // source, printed out of order
	textOp                  // text of the formatter's own
	spaceOp                 // a space that only a comment can break
	lineOp                  // a line break, if the group is broken
	hardOp                  // a line break
	marginOp                // a line break with no indentation after it
	wrappedOp               // says that the source just printed ended in a line break
	breakOp                 // breaks the groups around it
	openGroup
	closeGroup
	indentOp
	dedentOp
)

func (o op) isBlank() bool { return spaceOp <= o.kind && o.kind <= hardOp }

// A condition says when an op is printed.
type condition uint8

const (
	always condition = iota
	ifBroken
	ifFlat
	atLineEnd
)

// never is the width of a group that cannot stay on one line.
const never = math.MaxInt32

// measure gives each group its width: that of its content on one line, and of
// what follows up to the first place where a line can break. Nothing else bears
// on whether a group fits, so one pass from the end replaces all trial printing.
//
// If more ops are to come, only the first settled ones are measured for good:
// those that lie over a line's width before the last place for a break. A group
// that starts among them and runs past that place is too wide in any case.
func measure(ops []op, width int) (settled int) {
	type mark struct{ flat, tail, forced int64 }
	var (
		last = mark{flat: -1} // at the last place for a break
		at   mark             // from here on: the width if flat, the width to the next line, the forced breaks
		ends []mark
	)
	for i := len(ops) - 1; i >= 0; i-- {
		o := &ops[i]
		switch {
		case o.kind == closeGroup:
			ends = append(ends, at)
		case o.kind == openGroup && len(ends) == 0:
			o.width = never
		case o.kind == openGroup:
			end := ends[len(ends)-1]
			ends = ends[:len(ends)-1]
			o.width = never
			if at.forced == end.forced {
				o.width = int32(min(at.flat-end.flat+end.tail, never))
			}
		case o.when != atLineEnd:
			if o.when != ifBroken {
				at.flat += int64(o.width)
				if hardOp <= o.kind && o.kind <= breakOp {
					at.forced++
				}
			}
			if o.when != ifFlat {
				at.tail += int64(o.width)
				if lineOp <= o.kind && o.kind <= wrappedOp {
					at.tail = 0
					if last.flat < 0 {
						last = at
					}
				}
			}
			if settled == 0 && last.flat >= 0 && (at.forced > last.forced || at.flat-last.flat > int64(width)) {
				settled = i
			}
		}
	}
	return settled
}

// displayWidth returns the columns that one line of text takes in a terminal.
func displayWidth(text string) int32 {
	if ascii.IsPrintable(text) {
		return int32(len(text))
	}
	return int32(min(uniseg.StringWidth(text), never))
}
