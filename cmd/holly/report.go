package main

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/holly-syntax/holly/files"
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

// refuse reports why the work on a file is left undone, in whole or in part.
func (r *report) refuse(in *input, why error) {
	fmt.Fprintf(&r.stderr, "holly: %v\n", fileError(in.name(), why))
	r.status = findings
}

// write replaces the text of a file, and reports whether it could.
func (r *report) write(in *input, text string) bool {
	err := files.Write(files.Change{Path: in.path, Old: in.text, New: text})
	if errors.Is(err, files.ErrChanged) {
		r.refuse(in, err)
	} else if err != nil {
		r.fail(fileError(in.name(), err))
	}
	return err == nil
}
