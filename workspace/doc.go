// Package workspace is what lies between a tool's arguments and its trees: which
// files to read, in which language, and how to show what is wrong with them.
//
// A [Workspace] has a set of [Languages]. This package names none; package lang
// has the built-in ones. [Workspace.Open] reads one [File], and [Map] runs a
// function on all files of a [Walk], on all cores and with the results in order.
// A [Search] finds a pattern in files of any language, a [Rewrite] replaces it,
// and a [Style] formats them as their project says.
//
// Nothing here writes a file. A rewrite gives changes for package files.
package workspace
