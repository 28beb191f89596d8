// Package stack has a stack for walks that go millions of levels deep. A slice
// that is appended to leaves four times its size behind as garbage, and copying
// it would be most of the time of such a walk.
package stack

// Append is the builtin, for where a plain slice is needed. It doubles a long one,
// which append grows by only a quarter.
func Append[T any](elements []T, element T) []T {
	if len(elements) == cap(elements) {
		elements = append(make([]T, 0, max(2*len(elements), 8)), elements...)
	}
	return append(elements, element)
}

const pageSize = 8

// A Stack grows a page at a time, and its elements never move. The zero value is
// empty.
type Stack[T any] struct {
	pages []*[pageSize]T
	len   uint
}

// Len returns the number of elements.
func (s *Stack[T]) Len() int { return int(s.len) }

// Push adds an element at the top.
func (s *Stack[T]) Push(element T) {
	if s.len == uint(len(s.pages))*pageSize {
		s.pages = append(s.pages, new([pageSize]T))
	}
	s.len++
	*s.Top() = element
}

// Pop removes the element at the top, and returns it.
func (s *Stack[T]) Pop() T {
	top := *s.Top()
	s.len--
	return top
}

// Top returns the element at the top.
func (s *Stack[T]) Top() *T { return s.At(int(s.len - 1)) }

// At returns an element, counted from the bottom.
func (s *Stack[T]) At(i int) *T { return &s.pages[uint(i)/pageSize][uint(i)%pageSize] }

// Slice returns a copy of the elements, from the bottom up.
func (s *Stack[T]) Slice() []T {
	all := make([]T, s.len)
	for i := 0; i < len(all); i += pageSize {
		copy(all[i:], s.pages[i/pageSize][:])
	}
	return all
}
