package ordered

import (
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
)

func numbers(yield func(int) bool) {
	for n := 0; yield(n); {
		n++
	}
}

func TestResultsKeepTheOrderOfTheItems(t *testing.T) {
	var items, want []int
	for n := range 500 {
		items = append(items, n)
		want = append(want, slices.Repeat([]int{n}, n%7)...)
	}
	assert.Equal(t, want, slices.Collect(Run(slices.Values(items), func(n int, emit func(int) bool) {
		for range n % 7 {
			runtime.Gosched()
			emit(n)
		}
	})))
}

func TestEndingTheLoopEndsTheWork(t *testing.T) {
	var started, ended atomic.Int64
	for range Run(numbers, func(n int, emit func(int) bool) {
		started.Add(1)
		defer ended.Add(1)
		for emit(n) {
			runtime.Gosched()
		}
	}) {
		break
	}
	assert.Equal(t, started.Load(), ended.Load())
	assert.LessOrEqual(t, started.Load(), int64(runtime.GOMAXPROCS(0)))
}

func TestWorkRunsOnlySoFarAhead(t *testing.T) {
	var started atomic.Int64
	for n := range Run(numbers, func(n int, emit func(int) bool) {
		started.Add(1)
		emit(n)
	}) {
		assert.LessOrEqual(t, started.Load(), int64(n+1+itemsAhead*runtime.GOMAXPROCS(0)))
		if n == 2000 {
			break
		}
	}
}
