package files

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/holly-syntax/holly/internal/stack"
	"github.com/holly-syntax/holly/internal/textdiff"
)

const contextLines = udiff.DefaultContextLines

// ErrOutside is the reason for which Patch refuses a file.
var ErrOutside = errors.New(`the file is outside the working folder, where "git apply" refuses it: ` +
	"run this from a folder that holds the file")

// Patch returns the change as a diff that "git apply" takes in the working
// folder, or "" if the text stays the same. No such diff can change a file that
// lies elsewhere, as ../other/a.go or the target of a symbolic link may. The
// error is then a *fs.PathError that holds ErrOutside.
func (c Change) Patch() (string, error) {
	if c.Old == c.New {
		return "", nil
	}
	name, inside := diffName(c.Path)
	if !inside {
		return "", &fs.PathError{Op: "diff", Path: c.Path, Err: ErrOutside}
	}
	return c.unified(name), nil
}

// Diff returns the change as a unified diff to show, or "" if the text stays the
// same. It is the diff of [Change.Patch], but a file outside the working folder
// is no error and keeps the name that it was given.
func (c Change) Diff() string {
	if c.Old == c.New {
		return ""
	}
	name, _ := diffName(c.Path)
	return c.unified(name)
}

func (c Change) unified(name string) string {
	return udiff.UnifiedDiff{
		From:  quoteName("a/" + name),
		To:    quoteName("b/" + name),
		Hunks: hunks(slices.Collect(strings.Lines(c.Old)), slices.Collect(strings.Lines(c.New))),
	}.String()
}

// hunks returns the hunks that turn the lines a into b. It stands in for
// udiff.ToUnified, which counts lines from the top of the file for each change,
// and so takes quadratic time.
func hunks(a, b []string) (all []*udiff.Hunk) {
	var gaps []gap
	var at gap
	for _, run := range append(textdiff.Align(a, b), textdiff.Run{A: len(a), B: len(b)}) {
		if at.endA, at.endB = run.A, run.B; at.a < at.endA || at.b < at.endB {
			gaps = stack.Append(gaps, at)
		}
		at.a, at.b = run.A+run.Len, run.B+run.Len
	}
	for len(gaps) > 0 {
		n := 1
		for n < len(gaps) && gaps[n].a-gaps[n-1].endA <= 2*contextLines {
			n++
		}
		all, gaps = append(all, newHunk(a, b, gaps[:n])), gaps[n:]
	}
	return all
}

// A gap says that the old lines [a, endA) become the new lines [b, endB).
type gap struct{ a, endA, b, endB int }

func newHunk(a, b []string, gaps []gap) *udiff.Hunk {
	before := min(contextLines, gaps[0].a)
	done := gaps[0].a - before
	h := &udiff.Hunk{FromLine: done + 1, ToLine: gaps[0].b - before + 1}
	add := func(kind udiff.OpKind, lines []string) {
		for _, line := range lines {
			h.Lines = stack.Append(h.Lines, udiff.Line{Kind: kind, Content: line})
		}
	}
	for _, g := range gaps {
		add(udiff.Equal, a[done:g.a])
		add(udiff.Delete, a[g.a:g.endA])
		add(udiff.Insert, b[g.b:g.endB])
		done = g.endA
	}
	add(udiff.Equal, a[done:min(done+contextLines, len(a))])
	return h
}

// diffName returns the path from the working folder to the file, behind any
// symbolic link. For a file that lies elsewhere, it returns the path as it was
// given, and false.
func diffName(path string) (name string, inside bool) {
	target, err := resolve(path)
	dir, dirErr := resolve(".")
	if err != nil || dirErr != nil { // the file need not exist
		target, _ = filepath.Abs(path)
		dir, _ = filepath.Abs(".")
	}
	if rel, err := filepath.Rel(dir, target); err == nil && filepath.IsLocal(rel) {
		return filepath.ToSlash(rel), true
	}
	return strings.TrimPrefix(filepath.ToSlash(filepath.Clean(path)), "/"), false
}

// quoteName writes a name so that git and patch find its end.
func quoteName(name string) string {
	var quoted strings.Builder
	for _, c := range []byte(name) {
		if c < ' ' || c == '"' || c == '\\' {
			fmt.Fprintf(&quoted, `\%03o`, c)
		} else {
			quoted.WriteByte(c)
		}
	}
	switch {
	case quoted.Len() > len(name):
		return `"` + quoted.String() + `"`
	case strings.Contains(name, " "):
		return name + "\t"
	default:
		return name
	}
}
