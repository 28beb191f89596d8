package rules

import (
	"regexp"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/workspace"
)

// ignoring matches a comment's order, and its ids. Only ast-grep's may have none, and then means all.
var ignoring = regexp.MustCompile(`(holly|ast-grep)-ignore(?::[ \t]*([^\s,*]+(?:[ \t]*,[ \t]*[^\s,*]+)*))?`)

// withoutSilenced drops the findings that start on a line for which a comment names their rule. That is
// its own line or, if it stands alone, that of the next code.
func withoutSilenced(f *workspace.File, found []Finding) []Finding {
	if len(found) == 0 || !strings.Contains(f.Text, "-ignore") {
		return found
	}
	type silenced struct {
		id   string
		line int
	}
	root, all := f.Root(), map[silenced]bool{}
	for comment := range root.Comments() {
		order := ignoring.FindStringSubmatch(comment.Text)
		if order == nil || order[1] == "holly" && order[2] == "" {
			continue
		}
		at := root.TokenAt(comment.Span.Start).Span().Start
		if at < comment.Span.Start { // it trails that token
			at = comment.Span.Start
		}
		for id := range strings.SplitSeq(order[2], ",") {
			all[silenced{strings.TrimSpace(id), root.Location(at).Line}] = true
		}
	}
	return slices.DeleteFunc(found, func(f Finding) bool {
		return all[silenced{f.Rule.ID, f.Position.Line}] || all[silenced{"", f.Position.Line}]
	})
}
