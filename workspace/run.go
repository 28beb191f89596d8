package workspace

import (
	"fmt"
	"iter"
	"path/filepath"

	"github.com/holly-syntax/holly/internal/ordered"
)

// A Walk is the files that some paths stand for, each once and in a fixed order.
//
// A file that is named is always taken, and so is a named folder; "dir/..." means
// dir. Within a folder, the walk takes the regular files of the workspace's
// languages. It follows no symbolic link, and passes over what git's rules ignore,
// what [Workspace.Exclude] names, what [Language.RejectFolder] rejects, and what
// [LeftOut] counts.
type Walk struct {
	// Files counts those that the last run took, and LeftOut the others. They
	// are for the goroutine that takes the results.
	Files   int
	LeftOut LeftOut

	// Declined counts, by language, the files that Only or ForPatterns kept from it.
	Declined map[string]int

	workspace *Workspace
	filters   []func(*Language) bool
	paths     []string
}

// Walk returns the walk of some files and folders. It reads nothing yet.
func (w *Workspace) Walk(paths ...string) *Walk { return &Walk{workspace: w, paths: paths} }

// Only makes the walk pass over the files in folders whose language fails a test, without
// reading them. It returns w.
func (w *Walk) Only(takes func(*Language) bool) *Walk {
	w.filters = append(w.filters, takes)
	return w
}

// ForPatterns is [Walk.Only] for a search. It passes over the languages that have
// TakesAnyPattern, unless one is chosen.
func (w *Walk) ForPatterns() *Walk {
	return w.Only(func(l *Language) bool { return !l.TakesAnyPattern || l == w.workspace.Chosen })
}

// Map reads the files of a walk and calls work for them, on all cores. It yields
// the results in the order of the walk. An error is about one file or folder and
// starts with its name, and the others still run unless the loop ends.
func Map[T any](w *Walk, work func(*File) (T, error)) iter.Seq2[T, error] {
	return Stream(w, func(f *File, emit func(T) bool) error {
		result, err := work(f)
		if err == nil {
			emit(result)
		}
		return err
	})
}

// Stream is [Map] for work that has any number of results for a file. emit waits
// for the files before, so results need not fit in memory together. It returns
// false once the loop has ended.
func Stream[T any](w *Walk, work func(f *File, emit func(T) bool) error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		w.Files, w.LeftOut, w.Declined = 0, LeftOut{Folders: map[string]int{}}, map[string]int{}
		visit := func(found foundPath, emit func(event[T]) bool) {
			end := w.visit(found, func(f *File) error {
				return work(f, func(result T) bool { return emit(event[T]{result: result}) })
			})
			emit(event[T]{end: &end})
		}
		for e := range ordered.Run(w.workspace.list(w.paths), visit) {
			var err error
			if e.end != nil {
				w.count(e.end)
				err = e.end.err
			}
			if (e.end == nil || err != nil) && !yield(e.result, err) {
				return
			}
		}
	}
}

// An event is one result of the work on a file, or else the end of that work.
type event[T any] struct {
	result T
	end    *pathOutcome
}

// A pathOutcome is what became of a path that a walk met.
type pathOutcome struct {
	read, generated bool
	leftOutFolder   string // its name
	declined        *Language
	err             error
}

func (w *Walk) visit(found foundPath, work func(*File) error) pathOutcome {
	if found.leftOut {
		return pathOutcome{leftOutFolder: filepath.Base(found.path)}
	}
	for _, takes := range w.filters {
		if found.language != nil && !takes(found.language) {
			return pathOutcome{declined: found.language}
		}
	}
	f, err := w.workspace.read(found)
	switch {
	case err != nil:
		return pathOutcome{err: err}
	case !w.workspace.All && !f.Named && f.isGenerated():
		return pathOutcome{generated: true}
	}
	if err = work(f); err != nil {
		err = fmt.Errorf("%s: %w", f.Name(), err)
	}
	return pathOutcome{read: true, err: err}
}

func (w *Workspace) read(found foundPath) (*File, error) {
	switch {
	case found.err != nil:
		return nil, found.err
	case found.language == nil:
		return w.Open(found.path)
	}
	text, err := ReadFile(found.path)
	return &File{Path: found.path, Language: found.language, Text: text}, err
}

func (w *Walk) count(o *pathOutcome) {
	switch {
	case o.generated:
		w.LeftOut.Generated++
	case o.leftOutFolder != "":
		w.LeftOut.Folders[o.leftOutFolder]++
	case o.declined != nil:
		w.Declined[o.declined.Name()]++
	case o.read:
		w.Files++
		if w.workspace.Progress != nil {
			w.workspace.Progress(w.Files)
		}
	}
}
