package stack

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestStackAcrossPages(t *testing.T) {
	var s Stack[int]
	want := []int{}
	for i := range 3*pageSize + 1 {
		assert.Equal(t, want, s.Slice())
		s.Push(i)
		want = append(want, i)
	}
	assert.Equal(t, pageSize, *s.At(pageSize))
	for i := s.Len() - 1; i >= 0; i-- {
		assert.Equal(t, i, s.Pop())
	}
	assert.Zero(t, testing.AllocsPerRun(1, func() { s.Push(1) }), "pages are kept")
}
