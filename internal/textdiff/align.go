package textdiff

import (
	"slices"
	"sort"
)

// A Run says that a[A:A+Len] equals b[B:B+Len].
type Run struct{ A, B, Len int }

// maxCost is the number of differences after which a search settles for the
// path that got furthest. It bounds the work for each element.
const maxCost = 128

// Align returns runs of elements that a and b share, in order. With few
// differences they are a longest common subsequence. With many, it leaves out
// what only one has, pins the elements that occur once in each and searches
// between them, so it takes O(n log n) on any input. Package udiff gives up at
// about 50 changed lines, and reports all that lies between the rest as replaced.
func Align[T comparable](a, b []T) []Run {
	s := search[T]{a: a, b: b}
	if s.advance(len(a), len(b)) {
		return s.runs
	}
	sharedA, atA := sharedWith(a, b)
	sharedB, atB := sharedWith(b, sharedA)
	s.runs = nil
	for _, r := range alignByPins(sharedA, sharedB) {
		for i := range r.Len {
			s.keep(Run{atA[r.A+i], atB[r.B+i], 1})
		}
	}
	return s.runs
}

// sharedWith returns the elements of a that b has too, and their indexes. The others would only slow a search.
func sharedWith[T comparable](a, b []T) (shared []T, indexes []int) {
	inB := map[T]bool{}
	for _, e := range b {
		inB[e] = true
	}
	for i, e := range a {
		if inB[e] {
			shared, indexes = append(shared, e), append(indexes, i)
		}
	}
	return shared, indexes
}

func alignByPins[T comparable](a, b []T) []Run {
	s := search[T]{a: a, b: b}
	for _, pin := range append(pins(a, b), Run{len(a), len(b), 0}) {
		for done := false; !done; {
			done = s.advance(pin.A, pin.B)
		}
		s.keep(pin)
		s.x, s.y = pin.A+1, pin.B+1
	}
	return s.runs
}

// A search is Myers's greedy algorithm. It has aligned a[:x] with b[:y].
type search[T comparable] struct {
	a, b []T
	x, y int
	runs []Run

	// furthest[d*d+d+k] is how many elements of a the best path with d
	// differences passes on diagonal k, or -1 if there is no such path.
	furthest []int
}

func (s *search[T]) keep(r Run) {
	if n := len(s.runs); n > 0 {
		if last := &s.runs[n-1]; last.A+last.Len == r.A && last.B+last.Len == r.B {
			last.Len += r.Len
			return
		}
	}
	if r.Len > 0 {
		s.runs = append(s.runs, r)
	}
}

// advance aligns towards the given ends, and reports whether it reached them.
func (s *search[T]) advance(endA, endB int) bool {
	a, b := s.a[s.x:endA], s.b[s.y:endB]
	if len(a) == 0 || len(b) == 0 {
		return true
	}
	s.furthest = s.furthest[:0]
	bestD, bestK, best := 0, 0, -1
	for d := 0; d <= maxCost && best < len(a)+len(b); d++ {
		for k := -d; k <= d; k++ {
			x := -1
			if (k+d)%2 == 0 {
				x, _ = s.enter(d, k, len(a), len(b))
			}
			for x >= 0 && x < len(a) && x-k < len(b) && a[x] == b[x-k] {
				x++
			}
			s.furthest = append(s.furthest, x)
			if x >= 0 && 2*x-k > best {
				bestD, bestK, best = d, k, 2*x-k
			}
		}
	}
	var path []Run
	for d, k := bestD, bestK; d >= 0; d-- {
		x, from := s.enter(d, k, len(a), len(b))
		path = append(path, Run{s.x + x, s.y + x - k, s.furthest[d*d+d+k] - x})
		k = from
	}
	for _, r := range slices.Backward(path) {
		s.keep(r)
	}
	s.x, s.y = s.x+(best+bestK)/2, s.y+(best-bestK)/2
	return best == len(a)+len(b)
}

// enter returns where the best path with d differences enters diagonal k, or
// -1, and the diagonal that it comes from.
func (s *search[T]) enter(d, k, lenA, lenB int) (x, from int) {
	if d == 0 {
		return 0, 0
	}
	x, row := -1, d*d-d
	if k+1 < d {
		if prev := s.furthest[row+k+1]; prev >= 0 && prev-k <= lenB {
			x, from = prev, k+1
		}
	}
	if k-1 > -d {
		if prev := s.furthest[row+k-1]; prev >= max(x, 0) && prev < lenA {
			x, from = prev+1, k-1
		}
	}
	return x, from
}

// pins returns the longest chain of elements that occur once in a and once in
// b, in the same order.
func pins[T comparable](a, b []T) []Run {
	type tally struct{ inA, inB, at int32 }
	seen := map[T]tally{}
	for _, e := range a {
		seen[e] = tally{inA: seen[e].inA + 1}
	}
	for i, e := range b {
		if t := seen[e]; t.inA == 1 {
			seen[e] = tally{1, t.inB + 1, int32(i)}
		}
	}
	// ends[n] is the pair that ends the best chain of n+1 pairs so far.
	var pairs []Run
	var before, ends []int
	for i, e := range a {
		t := seen[e]
		if t.inB != 1 {
			continue
		}
		n := sort.Search(len(ends), func(n int) bool { return pairs[ends[n]].B > int(t.at) })
		if n == len(ends) {
			ends = append(ends, 0)
		}
		ends[n] = len(pairs)
		pairs, before = append(pairs, Run{i, int(t.at), 1}), append(before, ends[max(n-1, 0)])
	}
	chain := make([]Run, len(ends))
	for n := len(ends) - 1; n >= 0; n-- {
		chain[n] = pairs[ends[n]]
		ends[max(n-1, 0)] = before[ends[n]]
	}
	return chain
}
