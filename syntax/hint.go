package syntax

// A Hint is a set of layout preferences, which the default formatter follows. It
// applies to a kind, or to what fills one slot.
type Hint uint16

// The hints.
const (
	NoSpaceBefore Hint = 1 << iota // it touches what comes before it
	NoSpaceAfter                   // it touches what comes after it
	SpaceBefore                    // it has a space before it, even if it starts with punctuation
	Tight                          // its children touch each other
	Lines                          // a list with each element on a line of its own
	Fill                           // a list with as many elements on each line as fit
	Leading                        // separators of a list or operators of a chain start its lines, if it takes several
	Block                          // statements between keywords, which are indented on lines of their own
	NoBreak                        // no line breaks within it to make it fit
	Hug                            // its brackets stay beside it while a body within it breaks
	KeepOpen                       // it stays on a new line if the source has it there; in brackets, so does each element
	Aligned                        // a list whose elements each take a line, in the column of the first; only editors follow it
)

// Has reports whether h includes any of the given hints.
func (h Hint) Has(hints Hint) bool { return h&hints != 0 }
