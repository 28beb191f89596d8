package main

import "runtime"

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
