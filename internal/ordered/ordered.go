// Package ordered runs work on all cores and keeps its results in order.
package ordered

import (
	"iter"
	"runtime"
	"sync"
)

const (
	// itemsAhead is how many items for each core may be started before a slow
	// one ends.
	itemsAhead = 32

	// resultsAhead is how many results an item may emit before its turn. Work
	// that emits more waits, so they need not fit in memory together.
	resultsAhead = 2
)

// Run calls work for each item, and yields what it emits in the order of the
// items. Once the loop over the results ends, emit returns false and no more work
// is started. The loop does not end before all work that was started has.
func Run[In, Out any](items iter.Seq[In], work func(item In, emit func(Out) bool)) iter.Seq[Out] {
	type job struct {
		item    In
		results chan Out
	}
	return func(yield func(Out) bool) {
		var (
			cores   = runtime.GOMAXPROCS(0)
			jobs    = make(chan job, cores)
			turns   = make(chan chan Out, itemsAhead*cores)
			stop    = make(chan struct{})
			running sync.WaitGroup
		)
		defer running.Wait()
		defer close(stop)
		running.Go(func() {
			defer close(turns)
			defer close(jobs)
			for item := range items {
				results := make(chan Out, resultsAhead)
				if !send(turns, results, stop) || !send(jobs, job{item, results}, stop) {
					return
				}
			}
		})
		for range cores {
			running.Go(func() {
				for j := range jobs {
					if isClosed(stop) {
						return
					}
					work(j.item, func(out Out) bool { return send(j.results, out, stop) })
					close(j.results)
				}
			})
		}
		for results := range turns {
			for out := range results {
				if !yield(out) {
					return
				}
			}
		}
	}
}

// send reports whether it sent the value before stop was closed.
func send[T any](to chan<- T, value T, stop <-chan struct{}) bool {
	if isClosed(stop) {
		return false
	}
	select {
	case to <- value:
		return true
	case <-stop:
		return false
	}
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
