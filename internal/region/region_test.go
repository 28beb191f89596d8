package region

import (
	"runtime"
	"strings"
	"testing"
	"unsafe"
	"weak"

	"github.com/stretchr/testify/assert"
)

func TestOnePointerKeepsAllAndThenNothingIsLeft(t *testing.T) {
	var all []weak.Pointer[byte]
	watch := func(p unsafe.Pointer) { all = append(all, weak.Make((*byte)(p))) }
	middle := func() (middle unsafe.Pointer) {
		source, object := strings.Repeat("x", 1<<20), unsafe.Pointer(new([64]byte))
		r := New(source)
		r.Keep(object, 64)
		watch(object)
		watch(unsafe.Pointer(unsafe.StringData(source)))
		for i := range 500 {
			r.Borrow(source[i<<11:][:1]) // as the rest shrinks, blocks of every size are used
			p := r.Take(MaxSize)
			watch(p)
			if i == 250 {
				middle = p
			}
		}
		return middle
	}()
	alive := func() (count int) {
		runtime.GC()
		for _, p := range all {
			if p.Value() != nil {
				count++
			}
		}
		return count
	}
	assert.Equal(t, len(all), alive())
	runtime.KeepAlive(middle)
	assert.Zero(t, alive())
}

func TestTakenMemoryIsZeroAlignedAndApart(t *testing.T) {
	const word = unsafe.Sizeof(uintptr(0))
	r := New("")
	for i := range uintptr(5000) {
		size := (1 + i%(MaxSize/word)) * word
		p := r.Take(size)
		assert.Zero(t, uintptr(p)%word)
		bytes := unsafe.Slice((*byte)(p), size)
		assert.Equal(t, make([]byte, size), bytes)
		copy(bytes, strings.Repeat("x", len(bytes)))
	}
}

func TestBorrow(t *testing.T) {
	text := strings.Repeat("abc", 10)
	r := New(text[3:9])
	assert.True(t, r.Borrow(text[3:9]))
	assert.True(t, r.Borrow(text[8:9]))
	assert.False(t, r.Borrow(text[:3]))
	assert.False(t, r.Borrow(text[9:]))
	assert.False(t, r.Borrow(strings.Clone(text[3:9])))
}

// A parser goes back to a token when it relabels it.
func TestGoingBackInTheSourceStartsNoLargeBlock(t *testing.T) {
	source := strings.Repeat("x", 100)
	r := New(source)
	r.Borrow(source[99:])
	r.Borrow(source[:1])
	for range 3 {
		r.Take(MaxSize)
	}
	assert.Less(t, r.total, uintptr(3<<10))
}
