package syntax

// A Hint is a set of layout preferences, which the default formatter follows. It
// applies to a kind, or to what fills one slot.
type Hint uint8

// The hints.
const (
	NoSpaceBefore Hint = 1 << iota // it touches what comes before it
	NoSpaceAfter                   // it touches what comes after it
	SpaceBefore                    // it has a space before it, even if it starts with punctuation
	Tight                          // its children touch each other
	Lines                          // a list with each element on a line of its own
	Fill                           // a list with as many elements on each line as fit
	Leading                        // a list whose separators start lines, if it takes several
)

// Has reports whether h includes any of the given hints.
func (h Hint) Has(hints Hint) bool { return h&hints != 0 }
