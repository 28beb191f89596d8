package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/workspace"
)

// printLeftOut ends the output of a walk with what --all would have taken.
func (a *app) printLeftOut(left workspace.LeftOut) {
	a.progress.clear()
	var parts []string
	if left.Generated > 0 {
		parts = append(parts, counted(left.Generated, "generated file", "generated files"))
	}
	for _, name := range slices.Sorted(maps.Keys(left.Folders)) {
		parts = append(parts, counted(left.Folders[name], name+" folder", name+" folders"))
	}
	if len(parts) > 0 {
		fmt.Fprintf(a.stderr, "left out %s (%s); --all takes such paths\n", counted(left.Total(), "path", "paths"),
			strings.Join(parts, ", "))
	}
}

// printPassedOver says what looked like a match, and how to take it.
func (a *app) printPassedOver(s *workspace.Search) {
	files := s.PassedOver()
	for _, note := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(a.stderr, "passed over code in %s, where %s\n", counted(files[note], "file", "files"),
			workspace.Printable(note))
	}
}

// printNoMatch says how many files were searched. If the pattern did not parse in
// every language, it says in which, since the one that was meant may be missing.
func (a *app) printNoMatch(s *workspace.Search, walk *workspace.Walk) {
	byLanguage, files := s.Searched(), 0
	for _, count := range byLanguage {
		files += count
	}
	fmt.Fprintf(a.stderr, "no match in %s", counted(files, "file", "files"))
	if files < walk.Files {
		fmt.Fprintf(a.stderr, " of %s", strings.Join(slices.Sorted(maps.Keys(byLanguage)), ", "))
	}
	fmt.Fprintln(a.stderr)
	for _, name := range slices.Sorted(maps.Keys(walk.Declined)) {
		fmt.Fprintf(a.stderr, "passed over %s of %s; --lang %[2]s takes such files\n",
			counted(walk.Declined[name], "file", "files"), name)
	}
	a.worsen(findings)
}

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
