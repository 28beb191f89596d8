package mutation

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A Study compares a language with its reference, on mutations of valid files.
type Study struct {
	Paths    []string
	Language func(path string) *parser.Language

	// Check, if set, finds more mistakes than the parser does. They count for the verdict.
	Check func(red.Node) []syntax.Diagnostic

	// Reference returns its first complaint about a file's new text, or "".
	Reference func(path, text string) string
}

// A Score holds percentages.
type Score struct {
	// Of all mutations: those that get the reference's verdict, and those that only holly rejects.
	Same, Stricter float64

	// Of those that both parsers reject: exactly one diagnostic; the first within a line of the change; every
	// other top-level statement whole; every statement on another line whole.
	Single, Near, Whole, Stable float64
}

func (s Score) String() string {
	return fmt.Sprintf("verdict %.2f%%, stricter %.2f%%; "+
		"one diagnostic %.1f%%, near %.1f%%, top level %.1f%%, other lines %.1f%%",
		s.Same, s.Stricter, s.Single, s.Near, s.Whole, s.Stable)
}

// Run draws a file, a token and a change uniformly, total times, and logs the score.
func (s Study) Run(t *testing.T, total int) Score {
	t.Helper()
	r := rand.New(rand.NewPCG(*Seed, 0))
	var same, stricter, invalid, single, near, whole, stable int
	for made := 0; made < total; {
		path := s.Paths[r.IntN(len(s.Paths))]
		src := testenv.Read(t, path)
		before, err := s.Language(path).Parse(src)
		require.NoError(t, err)
		if before.HasErrors() || before.FirstToken().Kind() == syntax.EOF {
			continue
		}
		made++
		e := Draw(r, before)
		src = Apply(src, e)
		after, err := s.Language(path).Parse(src)
		require.NoError(t, err)
		complaint := s.Reference(path, src)
		count := func(n *int, holds bool, goal string) {
			if holds {
				*n++
			} else if *LogMisses {
				t.Logf("%s: %s (%s)\n%s", goal, path, complaint, Show(before, after, e))
			}
		}
		isRejected := after.HasErrors() || s.Check != nil && len(s.Check(after)) > 0
		count(&same, isRejected == (complaint != ""), "verdict")
		if isRejected && complaint == "" {
			stricter++
		} else if after.HasErrors() {
			invalid++
			count(&single, len(after.Diagnostics()) == 1, "single")
			count(&near, IsNear(after, e), "near")
			count(&whole, keepsTopLevel(before, after, e), "whole")
			count(&stable, KeepsStatements(before, after, e), "stable")
		}
	}
	score := Score{
		Same: Percent(same, total), Stricter: Percent(stricter, total),
		Single: Percent(single, invalid), Near: Percent(near, invalid),
		Whole: Percent(whole, invalid), Stable: Percent(stable, invalid),
	}
	t.Logf("%d mutations, %d invalid: %s", total, invalid, score)
	return score
}

// keepsTopLevel reports whether the elements of the root's lists that e does not touch are still there.
func keepsTopLevel(before, after red.Node, e syntax.Edit) bool {
	kept := map[part]bool{}
	for _, p := range topLevel(after) {
		kept[p] = true
	}
	for _, p := range topLevel(before) {
		if p.span.Start > e.Span.End {
			p.span = p.span.Shift(e.Growth())
		} else if p.span.End >= e.Span.Start {
			continue
		}
		if !kept[p] {
			return false
		}
	}
	return true
}

func topLevel(root red.Node) (parts []part) {
	for list := range root.Children() {
		for n := range list.Elements() {
			parts = append(parts, part{n.Span(), n.Kind()})
		}
	}
	return parts
}
