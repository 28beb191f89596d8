package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// astGrep installs ast-grep, and returns its path.
var astGrep = sync.OnceValue(func() string { return npmTool("@ast-grep/cli@0.51.3", "ast-grep") })

// A finding is what both tools say of one.
type finding struct {
	rule, path string
	start, end int
}

func (f finding) String() string {
	return fmt.Sprintf("%s:%d-%d", filepath.Base(f.path), f.start, f.end)
}

// findings reads the lines of JSON of either tool, and sorts them.
func findings(lines string) (all []finding) {
	for line := range strings.Lines(lines) {
		var m struct {
			Rule, RuleID, Path, File string
			Start, End               int
			Range                    struct{ ByteOffset struct{ Start, End int } }
		}
		check(json.Unmarshal([]byte(line), &m))
		at := m.Range.ByteOffset
		all = append(all, finding{m.Rule + m.RuleID, m.Path + m.File, m.Start + at.Start, m.End + at.End})
	}
	slices.SortFunc(all, func(a, b finding) int {
		return cmp.Or(strings.Compare(a.path, b.path), a.start-b.start, a.end-b.end, strings.Compare(a.rule, b.rule))
	})
	return all
}

// compareFindings prints how many each tool has, and the first few that only one has.
func compareFindings(what string, ours, theirs []finding) {
	const shown = 12
	figure(what, fmt.Sprintf("%d; ast-grep %d", len(ours), len(theirs)))
	for i, sides := range [][2][]finding{{ours, theirs}, {theirs, ours}} {
		known := map[finding]bool{}
		for _, f := range sides[1] {
			known[f] = true
		}
		only := slices.DeleteFunc(slices.Clone(sides[0]), func(f finding) bool { return known[f] })
		for _, f := range only[:min(len(only), shown)] {
			text, _, _ := strings.Cut(read(f.path)[f.start:f.end], "\n")
			figure(fmt.Sprintf("one of %d that only %s finds: %v", len(only), []string{"holly", "ast-grep"}[i], f),
				fmt.Sprintf("`%.60s`", text))
		}
	}
}
