package main

import (
	"bytes"
	"fmt"
	"runtime"
)

// A report is what the work on one file has to say.
type report struct {
	stdout, stderr bytes.Buffer
	status         status

	// then, if set, runs when the report is printed. Those of all files run in
	// order on one goroutine, so they may add up totals without a lock.
	then func()

	// The work hands the report to the printer on ready. Until it is done,
	// the printer hands it back on printed.
	ready   chan *report
	printed chan bool // whether standard output still takes anything
	done    bool
}

// spill has what the report holds printed if that is much, so that a file with
// millions of results needs no room for them. It waits for the files before this
// one, and reports whether standard output still takes anything.
func (r *report) spill() bool {
	const much = 256 << 10
	if r.stdout.Len()+r.stderr.Len() < much {
		return true
	}
	r.ready <- r
	return <-r.printed
}

// fail reports that a file could not be read or written.
func (r *report) fail(err error) {
	fmt.Fprintf(&r.stderr, "holly: %v\n", err)
	r.status = failure
}

// eachFile reads the files that the paths stand for and runs work on them, on
// all cores. It prints their reports in the order of the walk. A file that
// cannot be read is reported, and the others still run. The error is that of
// standard output, after which no more files are started.
func (a *app) eachFile(s *selector, paths []string, work func(*input, *report)) error {
	var (
		cores   = runtime.GOMAXPROCS(0)
		jobs    = make(chan func(), cores)
		reports = make(chan chan *report, 32*cores) // how far work may run ahead of a slow file
		stop    = make(chan struct{})
	)
	for range cores {
		go func() {
			for job := range jobs {
				job()
			}
		}()
	}
	go func() {
		defer close(reports)
		defer close(jobs)
		for in, err := range walk(s, paths) {
			ready := make(chan *report, 1)
			select {
			case <-stop:
				return
			default:
			}
			reports <- ready
			jobs <- func() { a.oneFile(s, in, err, &report{ready: ready, printed: make(chan bool)}, work) }
		}
	}()

	a.progress.start(a.stderr)
	defer a.progress.clear()
	var err error
	for ready := range reports {
		for done := false; !done; {
			r := <-ready
			if err == nil {
				if err = a.print(r); err != nil {
					close(stop)
				}
			}
			if done = r.done; !done {
				r.stdout.Reset()
				r.stderr.Reset()
				r.printed <- err == nil
			}
		}
		a.progress.files++
	}
	return err
}

func (a *app) oneFile(s *selector, in *input, err error, r *report, work func(*input, *report)) {
	if err == nil {
		err = a.read(s, in)
	}
	if err != nil {
		r.fail(err)
	} else {
		work(in, r)
	}
	r.done = true
	r.ready <- r
}

func (a *app) print(r *report) error {
	a.worsen(r.status)
	if r.done && r.then != nil {
		r.then()
	}
	if r.stdout.Len()+r.stderr.Len() > 0 {
		a.progress.clear()
	} else {
		a.progress.show()
	}
	_, _ = r.stdout.WriteTo(a.stdout) // flush returns the error
	_, _ = r.stderr.WriteTo(a.stderr)
	return a.flush()
}
