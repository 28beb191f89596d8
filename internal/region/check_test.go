//go:build regioncheck

package region

import (
	"strings"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
)

func TestCheckPassesOnlyWhatTheRegionKeeps(t *testing.T) {
	text, object := strings.Repeat("x", 100), new([64]byte)
	inText := func(i int) unsafe.Pointer { return unsafe.Pointer(unsafe.StringData(text[i:])) }
	r := New(text[10:20])
	r.Keep(unsafe.Pointer(&object[8]), 8)
	good := []unsafe.Pointer{nil, inText(10), inText(19), unsafe.Pointer(&object[8]), unsafe.Pointer(&object[15])}
	for range 100 {
		good = append(good, r.Take(MaxSize))
	}
	for i, p := range good {
		assert.NotPanics(t, func() { r.Check(p, "it") }, i)
	}
	bad := []unsafe.Pointer{
		inText(9), inText(20), unsafe.Pointer(&object[7]), unsafe.Pointer(&object[16]), New("").Take(MaxSize),
	}
	for i, p := range bad {
		assert.Panics(t, func() { r.Check(p, "it") }, i)
	}
}
