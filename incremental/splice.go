package incremental

// A splice is an edit without its text, which the trees on either side hold.
type splice struct {
	at, removed, added int

	// displacement puts the marks back as they were before the splice was last
	// made or undone. For most splices it is nil.
	displacement *displacement
}

func (s splice) growth() int { return s.added - s.removed }

func (s splice) inverse() splice {
	s.removed, s.added = s.added, s.removed
	return s
}

// flatten turns splices that were made one after another into splices that all
// count in the first text, in order and apart.
func flatten(series []splice) []splice {
	if len(series) <= 1 {
		return series
	}
	half := len(series) / 2
	return compose(flatten(series[:half]), flatten(series[half:]))
}

// compose joins two flat lists, of which the second counts in the text that the
// first leaves. Splices that overlap or touch in that middle text become one.
func compose(first, second []splice) []splice {
	joined := make([]splice, 0, len(first)+len(second))
	shift := 0 // from the first text to the middle one
	for len(first)+len(second) > 0 {
		var start int
		if len(second) == 0 || len(first) > 0 && first[0].at+shift < second[0].at {
			start = first[0].at + shift
		} else {
			start = second[0].at
		}
		at, end, growth := start-shift, start, 0
		for {
			if len(first) > 0 && first[0].at+shift <= end {
				end = max(end, first[0].at+shift+first[0].added)
				shift += first[0].growth()
				first = first[1:]
			} else if len(second) > 0 && second[0].at <= end {
				end = max(end, second[0].at+second[0].removed)
				growth += second[0].growth()
				second = second[1:]
			} else {
				break
			}
		}
		if s := (splice{at: at, removed: end - shift - at, added: end - start + growth}); s.removed+s.added > 0 {
			joined = append(joined, s)
		}
	}
	return joined
}
