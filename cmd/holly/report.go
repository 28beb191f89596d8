package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"sync"

	"github.com/holly-syntax/holly/files"
	"github.com/holly-syntax/holly/workspace"
)

// A report is what the work on one file has to say, or a part of that.
type report struct {
	stdout, stderr bytes.Buffer
	status         status
	counts

	emit   func(*report) bool // hands a report over to be printed
	isPart bool
}

// printedParts holds parts of reports, whose large buffers are empty again.
var printedParts = sync.Pool{New: func() any { return new(report) }}

// counts are what the summary of a search, a rewrite or a scan adds up.
type counts struct{ matches, rewritten, files, findings int }

// reporting runs work on a new report, and hands that over.
func reporting(emit func(*report) bool, work func(*report)) {
	r := &report{emit: emit}
	work(r)
	emit(r)
}

// spill hands over what the report holds if that is much, so that a file with
// millions of results needs no room for them. It reports whether standard output
// still takes anything.
func (r *report) spill() bool {
	const much = 256 << 10
	if r.stdout.Len()+r.stderr.Len() < much {
		return true
	}
	part := printedParts.Get().(*report)
	*part, *r = *r, report{stdout: part.stdout, stderr: part.stderr, emit: r.emit}
	part.isPart = true
	return r.emit(part)
}

// fail reports that a file could not be read or written.
func (r *report) fail(err error) {
	fmt.Fprintf(&r.stderr, "holly: %v\n", withAdvice(err))
	r.status = failure
}

// warn reports why the work on a file may be incomplete.
func (r *report) warn(f *workspace.File, why error) {
	fmt.Fprintf(&r.stderr, "holly: %s: %v\n", f.Name(), why)
}

// refuse reports why the work on a file is left undone, in whole or in part.
func (r *report) refuse(f *workspace.File, why error) {
	r.warn(f, why)
	r.status = findings
}

// write makes a change, and reports whether it could.
func (r *report) write(change files.Change) bool {
	err := withPathFirst(change.Path, files.Write(change))
	if err != nil {
		r.fail(err)
	}
	if errors.Is(err, files.ErrChanged) {
		r.status = findings
	}
	return err == nil
}

// diff prints a change, and reports whether it could. A file outside the working
// folder is refused unless its path is absolute: that diff applies in the root.
func (r *report) diff(change files.Change) bool {
	if filepath.IsAbs(change.Path) {
		r.stdout.WriteString(change.Diff())
		return true
	}
	patch, err := change.Patch()
	if err != nil {
		r.fail(withPathFirst(change.Path, err))
		r.status = findings
	}
	r.stdout.WriteString(patch)
	return err == nil
}

// withPathFirst starts an error of package files with the path that the user knows.
func withPathFirst(path string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s: %w", path, pathError.Err)
	}
	return err
}

// eachFile runs work on the files of a walk, and prints their reports in order.
// The error is that of standard output, after which no more files are started.
func (a *app) eachFile(walk *workspace.Walk, work func(*workspace.File, *report)) error {
	reports := workspace.Stream(walk, func(f *workspace.File, emit func(*report) bool) error {
		reporting(emit, func(r *report) { work(f, r) })
		return nil
	})
	for r, err := range reports {
		if err != nil {
			r = new(report)
			r.fail(err)
		}
		if err := a.print(r); err != nil {
			return err
		}
	}
	a.printLeftOut(walk.LeftOut)
	return nil
}

func (a *app) print(r *report) error {
	a.worsen(r.status)
	t := a.total
	a.total = counts{t.matches + r.matches, t.rewritten + r.rewritten, t.files + r.files, t.findings + r.findings}
	if r.stdout.Len()+r.stderr.Len() == 0 {
		return nil
	}
	a.progress.clear()
	_, _ = r.stdout.WriteTo(a.stdout) // flush returns the error
	_, _ = r.stderr.WriteTo(a.stderr)
	if r.isPart {
		printedParts.Put(r)
	}
	return a.flush()
}

// reportErrors prints diagnostics that are not the command's result.
func (a *app) reportErrors(all workspace.Diagnostics) {
	if all.Len() > 0 {
		fmt.Fprint(a.stderr, all.Show(a.stderr.colour))
		a.worsen(findings)
	}
}
