package template

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/internal/stack"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
)

// A Template is what the matches of one pattern become.
type Template struct {
	lang  *parser.Language
	rules pattern.Rules

	// alignments holds, by reading of the pattern, those with each shape that
	// the template can have. The best fit is first, and is tried first.
	alignments map[*pattern.Reading][]*alignment
}

// New returns the template with the readings next, for the pattern with the
// readings old. It fails if the template has a variable that it cannot fill.
func New(lang *parser.Language, old, next []*pattern.Reading) (*Template, error) {
	t := &Template{lang, pattern.RulesOf(lang), map[*pattern.Reading][]*alignment{}}
	var templates []*side
	for _, r := range next {
		templates = append(templates, newSide(t.rules, r))
	}
	if err := checkHoles(newSide(t.rules, old[0]), templates[0]); err != nil {
		return nil, err
	}
	for _, r := range old {
		from := newSide(t.rules, r)
		var all []*alignment
		for _, to := range templates {
			all = append(all, align(from, to))
		}
		slices.SortStableFunc(all, func(a, b *alignment) int { return cmp.Compare(b.score, a.score) })
		for _, a := range all {
			if !slices.ContainsFunc(t.alignments[r], func(b *alignment) bool { return a.template.shape() == b.template.shape() }) {
				t.alignments[r] = append(t.alignments[r], a)
			}
		}
	}
	return t, nil
}

func checkHoles(old, template *side) error {
	anonymous := func(s *side) (count int) {
		for _, key := range s.keys {
			if strings.HasPrefix(key, "$") {
				count++
			}
		}
		return count
	}
	for i, t := range template.Leaves {
		switch at := slices.Index(old.keys, template.keys[i]); {
		case t.Hole == nil:
		case t.Hole.Name == "" && anonymous(old) != anonymous(template):
			return fmt.Errorf("%v stands for nothing certain; give the variable a name", t.Hole)
		case at < 0:
			return fmt.Errorf("%v is not in the pattern", t.Hole)
		case old.Leaves[at].IsRun() && !t.IsRun():
			return fmt.Errorf("%v is %v in the pattern", t.Hole, old.Leaves[at].Hole)
		}
	}
	return nil
}

// A Verdict is what became of a match.
type Verdict uint8

// The verdicts.
const (
	Covered   Verdict = iota // the rewriting of a match around it left nothing to rewrite
	Rewritten                // it is in the result
	Syntax                   // skipped: the result would have a syntax error
	Shape                    // skipped: the result would parse differently
	Comment                  // skipped: a comment would be lost
	Unfit                    // skipped: the template cannot be filled
)

// An Outcome is a verdict, with its cause if the match was skipped.
type Outcome struct {
	Verdict Verdict
	Detail  string
}

// Apply rewrites matches in a whole text that has no errors. They must be in the
// order in which they were found. It returns the new tree and an outcome for
// each.
func (t *Template) Apply(root red.Node, found []pattern.Found) (red.Node, []Outcome) {
	f := &file{Template: t, root: root, flattener: flattener{rules: t.rules}, matches: make([]match, len(found)), parens: map[site]bool{}}
	f.outline = newOutline(&f.flattener, root, root.FullText())
	f.newline, f.unit, f.planner.anchors = f.outline.newline(), f.outline.unit(), map[*term]*cell{}
	planned := make([]*match, 0, len(found))
	for i, each := range found {
		m := &f.matches[i]
		m.index = int32(i)
		if f.plan(m, each, t.alignments[each.Reading][0]); m.plan != nil {
			planned = append(planned, m)
		}
	}
	s := newSettler(f)
	s.settle(f.limitCopies(planned))
	outcomes := make([]Outcome, len(found))
	for i, m := range f.matches {
		if m.refusal != nil {
			outcomes[i] = *m.refusal
		}
	}

	// Where the template does not fit as it was read, it may as another fragment.
	for choice, more := 1, true; more; choice++ {
		var again []*match
		for i, each := range found {
			m, all := &f.matches[i], t.alignments[each.Reading]
			if choice < len(all) && m.refusal != nil && (m.refusal.Verdict == Syntax || m.refusal.Verdict == Shape) {
				if f.plan(m, each, all[choice]); m.plan != nil {
					again = append(again, m)
				}
			}
		}
		s.settle(again)
		more = len(again) > 0
	}
	s.spareParens()
	for i, m := range f.matches {
		if m.on {
			outcomes[i] = Outcome{}
		}
	}
	for _, p := range s.best.matches {
		outcomes[p.it.index].Verdict = Rewritten
	}
	return s.best.root, outcomes
}

// A file is one application of a template.
type file struct {
	*Template
	*outline
	root          red.Node
	newline, unit string
	matches       []match
	parens        map[site]bool // whether a site is in parentheses, for now

	// These are kept for their storage.
	flattener flattener
	planner   planner
	lastPlan  *plan
}

// A match is a range of the old text, with the plan for what it becomes.
type match struct {
	extent
	*plan    // nil if it can have none
	captures []extent
	refusal  *Outcome
	index    int32
	lead     int32 // how many comments above it the plan moves
	copies   int32 // the most that it makes of one capture
	on       bool  // it is rewritten, for now
	pending  bool  // it is on, and no clean trial has had it yet
}

// A site is a step of a match at which parentheses may open.
type site struct{ match, step int32 }

// limitCopies skips the matches that would make the text grow exponentially, by
// copying within what is copied, and returns the others.
func (f *file) limitCopies(matches []*match) []*match {
	type level struct {
		extent
		copies int64
	}
	var around stack.Stack[level]
	room := int64(len(f.pieces)) + 100_000 // the pieces that such copies may add
	return slices.DeleteFunc(matches, func(m *match) bool {
		for around.Len() > 0 && !around.Top().holds(m.extent) {
			around.Pop()
		}
		outer, own := int64(1), int64(max(m.copies, 1))
		if around.Len() > 0 {
			outer = around.Top().copies
		}
		if outer > 1 {
			added := outer * (own - 1) * int64(m.last-m.first+1)
			if added > room {
				m.refusal = tooManyCopies
				return true
			}
			room -= added
		}
		around.Push(level{m.extent, outer * own})
		return false
	})
}

var tooManyCopies = &Outcome{Unfit, "with the matches around it, it would copy code too many times"}
