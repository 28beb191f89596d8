package stored

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/syntax"
)

// A Note is what a note is built from: a diagnostic whose span counts from the
// place of the note, and may lie before or after it.
type Note syntax.Diagnostic

// Matches reports whether n is the node that d would build.
func (d Note) Matches(n *Node) bool { return n.IsNote() && Note(n.heapData().diagnostics[0]) == d }

// Note builds an empty node that carries d.
func (a *Arena) Note(d Note) *Node {
	n := a.node()
	n.kind, n.flags = noteKind, isFiller|hasErrors
	a.attach(n, &rare{}, &heapData{diagnostics: a.copyDiagnostics(syntax.Diagnostic(d))})
	return n
}

// copyDiagnostics returns diagnostics for a node to keep. A message may be a slice of
// the source, which only a region may keep alive.
func (a *Arena) copyDiagnostics(diagnostics ...syntax.Diagnostic) []syntax.Diagnostic {
	copies := slices.Clone(diagnostics)
	if a.region == nil {
		for i := range copies {
			copies[i].Message = strings.Clone(copies[i].Message)
		}
	}
	return copies
}
