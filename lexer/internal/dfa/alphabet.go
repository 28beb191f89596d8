package dfa

import (
	"iter"
	"slices"
	"unicode"
	"unicode/utf8"
)

// An alphabet divides the characters into classes, so that every set of the
// automaton is a union of classes.
type alphabet struct {
	firsts  []rune  // the first character of each interval, ascending from 0
	classes []int   // by interval
	members [][]int // by set: the classes that make it up
	samples []rune  // by class: its first character
}

// The surrogates never come out of UTF-8. They are kept in the interval before
// them, so that every class has a character that can occur.
const firstSurrogate, lastSurrogate = 0xD800, 0xDFFF

func boundary(r rune) rune {
	if firstSurrogate <= r && r <= lastSurrogate {
		return lastSurrogate + 1
	}
	return r
}

func newAlphabet(sets [][]rune) *alphabet {
	a := &alphabet{}
	for r := range rune(utf8.RuneSelf + 1) {
		a.firsts = append(a.firsts, r)
	}
	for _, set := range sets {
		for i, r := range set {
			r = boundary(r + rune(i%2))
			if r > utf8.RuneSelf && r <= unicode.MaxRune {
				a.firsts = append(a.firsts, r)
			}
		}
	}
	slices.Sort(a.firsts)
	a.firsts = slices.Compact(a.firsts)

	// Each set moves the part of each class that it covers to a new class.
	a.classes = make([]int, len(a.firsts))
	movedTo := []int{0}
	for _, set := range sets {
		fresh := len(movedTo)
		for i := range a.intervals(set) {
			old := a.classes[i]
			if movedTo[old] < fresh {
				movedTo[old] = len(movedTo)
				movedTo = append(movedTo, 0)
			}
			a.classes[i] = movedTo[old]
		}
	}

	number := make([]int, len(movedTo)) // plus one
	for i, old := range a.classes {
		if number[old] == 0 {
			a.samples = append(a.samples, a.firsts[i])
			number[old] = len(a.samples)
		}
		a.classes[i] = number[old] - 1
	}

	lastSet := make([]int, len(a.samples)) // plus one
	a.members = make([][]int, len(sets))
	for id, set := range sets {
		for i := range a.intervals(set) {
			if class := a.classes[i]; lastSet[class] != id+1 {
				lastSet[class] = id + 1
				a.members[id] = append(a.members[id], class)
			}
		}
	}
	return a
}

// intervals yields the indices of the intervals that make up set.
func (a *alphabet) intervals(set []rune) iter.Seq[int] {
	return func(yield func(int) bool) {
		for pair := range slices.Chunk(set, 2) {
			i, _ := slices.BinarySearch(a.firsts, boundary(pair[0]))
			for ; i < len(a.firsts) && a.firsts[i] <= pair[1]; i++ {
				if !yield(i) {
					return
				}
			}
		}
	}
}
