package byteset

import (
	"maps"
	"strings"
	"sync/atomic"
	"unicode/utf8"
)

// A listing is the bytes of a string or, if in is false, all others.
type listing struct {
	bytes string
	in    bool
}

// compiled holds the sets of the first listings that met a long run. Matchers have only a few.
var compiled atomic.Pointer[map[listing]*Set]

const maxCompiled = 64

// SpanOf returns how many bytes at the start of text are among those listed or, if in is false, are not.
func SpanOf(text, listed string, in bool) int {
	const short = 4
	n := 0
	for ; n < len(text) && (strings.IndexByte(listed, text[n]) >= 0) == in; n++ {
		if n != short {
			continue
		}
		if set := setOf(listing{listed, in}); set != nil {
			return n + set.Span(text[n:])
		}
	}
	return n
}

// setOf returns nil for a listing that no Set can hold, or if there are too many.
func setOf(l listing) *Set {
	var known map[listing]*Set
	if current := compiled.Load(); current != nil {
		known = *current
	}
	set, isKnown := known[l]
	if isKnown || len(known) == maxCompiled {
		return set
	}
	if !strings.ContainsFunc(l.bytes, func(r rune) bool { return r >= utf8.RuneSelf }) {
		set = New(func(b byte) bool { return (strings.IndexByte(l.bytes, b) >= 0) == l.in })
	}
	more := map[listing]*Set{{strings.Clone(l.bytes), l.in}: set}
	maps.Copy(more, known)
	compiled.Store(&more) // one that is lost in a race is made again
	return set
}
