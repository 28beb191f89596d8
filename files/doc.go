// Package files is the last step of a tool that edits source: it shows a
// [Change] as a diff, or writes it so that no work can be lost.
//
// A file is replaced by renaming a finished copy over it. Whenever the program
// stops, each file is wholly old or wholly new. A command calls
// [CleanUpOnInterrupt] at its start, so that Ctrl-C leaves no copy behind, and
// prints [Change.Patch] where its output is meant for "git apply".
package files
