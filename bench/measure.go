package main

import (
	"fmt"
	"math"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A row is one line of the table. A goal of zero is none.
type row struct {
	work, peer string
	goal       float64
}

// faster prints how many times as fast ours is as theirs, on one core, so that
// garbage collection counts.
func (r row) faster(ours, theirs func()) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	r.times(race(ours, theirs))
}

// slower prints how many times as long ours takes as theirs, on one core.
func (r row) slower(ours, theirs func()) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	a, b := race(ours, theirs)
	r.share(a, b, "")
}

// fasterOnAllCores is faster for whole processes and other parallel work.
func (r row) fasterOnAllCores(ours, theirs func()) { r.times(race(ours, theirs)) }

// fasterThanProgram is faster for a peer that times itself, and prints nanoseconds.
func (r row) fasterThanProgram(ours func(), program string, args ...string) {
	const calls = 15
	theirs := must(strconv.Atoi(strings.TrimSpace(output(exec.Command(program, args...)))))
	r.times(mean(timeEach(calls, ours)), time.Duration(theirs))
}

// times prints the row for two durations that were measured some other way.
func (r row) times(ours, theirs time.Duration) {
	ratio := float64(theirs) / float64(ours)
	r.print(short(ours), short(theirs), fmt.Sprintf("%.2f× as fast", ratio), "≥", ratio >= r.goal)
}

// share prints what part of their time ours takes, with a note after its own.
func (r row) share(ours, theirs time.Duration, note string) {
	ratio := float64(ours) / float64(theirs)
	decimals := max(2-int(math.Log10(ratio)), 2)
	r.print(short(ours)+note, short(theirs), fmt.Sprintf("%.*f× the time", decimals, ratio), "≤", ratio <= r.goal)
}

// smaller prints what part of their memory ours keeps. Each function returns
// all that it wants kept, and must make its own copy of any source it points to.
func (r row) smaller(ours, theirs func() any) { r.sizes(kept(ours), kept(theirs)) }

// sizes prints the row for two numbers of bytes that were measured some other way.
func (r row) sizes(a, b int) {
	ratio := float64(a) / float64(b)
	r.print(megabytes(a), megabytes(b), fmt.Sprintf("%.2f of the memory", ratio), "≤", ratio <= r.goal)
}

// figure prints a measurement that has no peer.
func figure(work, value string) { fmt.Printf("| %s | | %s | | | |\n", work, value) }

func (r row) print(ours, theirs, ratio, bound string, met bool) {
	goal := ""
	if r.goal != 0 {
		if goal = fmt.Sprintf("%s %g", bound, r.goal); !met {
			goal += ", **missed**"
		}
	}
	fmt.Printf("| %s | %s | %s | %s | %s | %s |\n", r.work, r.peer, ours, theirs, ratio, goal)
}

// race returns the median time of one call of each function. They take turns, so
// that a change in the machine's load falls on both. A turn is long enough to
// pay for the garbage that it makes.
func race(ours, theirs func()) (a, b time.Duration) {
	const turn, leastRounds = 100 * time.Millisecond, 3
	var samples [2][]time.Duration
	for start := time.Now(); time.Since(start) < *budget || len(samples[0]) < leastRounds; {
		for side, work := range []func(){ours, theirs} {
			runtime.GC()
			calls, began := 0, time.Now()
			for ; calls == 0 || time.Since(began) < turn; calls++ {
				work()
			}
			samples[side] = append(samples[side], time.Since(began)/time.Duration(calls))
		}
	}
	return percentile(samples[0], 50), percentile(samples[1], 50)
}

// timeEach returns the time of each of so many calls, on one core.
func timeEach(calls int, work func()) []time.Duration {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	runtime.GC()
	samples := make([]time.Duration, calls)
	for i := range samples {
		start := time.Now()
		work()
		samples[i] = time.Since(start)
	}
	return samples
}

func mean(samples []time.Duration) (sum time.Duration) {
	for _, sample := range samples {
		sum += sample
	}
	return sum / time.Duration(len(samples))
}

// percentile sorts the samples, and returns the one at p percent.
func percentile(samples []time.Duration, p int) time.Duration {
	slices.Sort(samples)
	return samples[min(len(samples)*p/100, len(samples)-1)]
}

// kept returns the bytes of heap that the result of build keeps alive.
func kept(build func() any) int {
	build() // what is set up on first use is not the result's
	before := liveHeap()
	result := build()
	after := liveHeap()
	runtime.KeepAlive(result)
	runtime.KeepAlive(build)
	return after - before
}

func liveHeap() int {
	runtime.GC()
	runtime.GC() // pools take two collections to empty
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// short returns a duration to three significant digits.
func short(d time.Duration) string {
	unit := time.Duration(1)
	for d/unit >= 1000 {
		unit *= 10
	}
	return d.Round(unit).String()
}

func megabytes(n int) string { return fmt.Sprintf("%.1f MB", float64(n)/1e6) }
