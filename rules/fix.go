package rules

import (
	"errors"
	"fmt"
	"slices"

	"github.com/holly-syntax/holly/internal/textdiff"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

// ErrCycle is wrapped by the error for a file in which rules undo each other. It stays as it is.
var ErrCycle = errors.New("rules undo each other")

// FixOptions say how fixes are made.
type FixOptions struct {
	// Unsafe also makes those that change a name's meaning or an effect.
	Unsafe bool

	// Typecheck keeps in the result what [workspace.Plan.Typecheck] needs.
	Typecheck bool
}

// Fix makes the fixes of some findings, which Scan returned for the file, and then those of what these
// fixes bring about. No rule rewrites the same code twice, so one that matches its own result ends.
// The positions of what is skipped count in the file's old text. It writes nothing.
func (s *Set) Fix(f *workspace.File, findings []Finding, o FixOptions) workspace.Result {
	var matches []rewrite.Match
	for _, each := range findings {
		if each.Rule.HasFix() {
			matches = append(matches, each.match())
		}
	}
	return workspace.NewResult(f, &fixTemplate{s, f, findings, o.Unsafe}, matches, o.Typecheck)
}

func (f *Finding) match() rewrite.Match { return rewrite.Match{Capture: f.nodes, Position: f.Position} }

// A fixTemplate is all fixes of a file as one template, so that a plan can withdraw some and run it again.
type fixTemplate struct {
	set    *Set
	file   *workspace.File
	chosen []Finding
	unsafe bool
}

func (*fixTemplate) Imports() []string { return nil }

// A site is a finding by where it lies in the old text.
type site struct {
	rule *Rule
	span syntax.Span
}

// An edge is an offset in the old text, for one rule.
type edge struct {
	rule   *Rule
	offset int
}

// A fixing is one run of a fixTemplate.
type fixing struct {
	*fixTemplate
	now   *workspace.File
	edits []syntax.Edit // from the old text to that of now

	original map[site]*Finding // all findings in the old text; nil for one that is not to be fixed
	made     map[site]string   // with the code that each had
	skipped  map[site]*rewrite.Error

	starts, ends map[edge]bool // see close
	patterns     ownPatterns
}

// Apply goes through the rules until none has more to do.
func (t *fixTemplate) Apply(_ string, root red.Node, matches []rewrite.Match) (rewrite.Outcome, error) {
	x := &fixing{
		fixTemplate: t, now: t.file, made: map[site]string{}, skipped: map[site]*rewrite.Error{},
		starts: map[edge]bool{}, ends: map[edge]bool{}, patterns: ownPatterns{},
	}
	found, err := x.start(matches)
	for progress := true; progress && err == nil; {
		progress = false
		for _, r := range rulesOf(found) {
			var isChanged bool
			isChanged, err = x.applyRule(r)
			if err != nil {
				return rewrite.Outcome{}, err
			}
			progress = progress || isChanged
		}
		if progress {
			found, err = t.set.ScanFor(x.now, (*Rule).HasFix)
		}
	}
	if err == nil {
		err = x.checkCycles(found)
	}
	return x.outcome(root, found), err
}

// start returns the findings in the old text that have a fix.
func (x *fixing) start(matches []rewrite.Match) ([]Finding, error) {
	isWanted, isChosen := map[syntax.Span]bool{}, map[site]bool{}
	for _, m := range matches {
		isWanted[m.Span()] = true
	}
	for _, f := range x.chosen {
		isChosen[site{f.Rule, f.Span}] = isWanted[f.Span]
	}
	found, err := x.set.ScanFor(x.file, (*Rule).HasFix)
	x.original = map[site]*Finding{}
	for i, f := range found {
		at := site{f.Rule, f.Span}
		x.original[at] = nil
		if isChosen[at] {
			x.original[at] = &found[i]
		} else {
			x.close(at)
		}
	}
	return found, err
}

func rulesOf(found []Finding) (rules []*Rule) {
	for _, f := range found {
		if !slices.Contains(rules, f.Rule) {
			rules = append(rules, f.Rule)
		}
	}
	return rules
}

func (x *fixing) siteOf(f *Finding) site { return site{f.Rule, textdiff.Before(x.edits, f.Span)} }

// isDue reports whether a finding is yet to be fixed. One that the old text did not have is not, if it
// shares an end with one that its rule has rewritten or is to leave alone.
func (x *fixing) isDue(at site) bool {
	if _, isMade := x.made[at]; isMade {
		return false
	}
	if f, isOriginal := x.original[at]; isOriginal {
		return f != nil
	}
	return !x.starts[edge{at.rule, at.span.Start}] && !x.ends[edge{at.rule, at.span.End}]
}

// close keeps a rule from new findings that share an end with a site.
func (x *fixing) close(at site) {
	x.starts[edge{at.rule, at.span.Start}], x.ends[edge{at.rule, at.span.End}] = true, true
}

// applyRule makes the fixes of a rule in one commit. An earlier one has outdated the findings, so it looks again.
func (x *fixing) applyRule(r *Rule) (isChanged bool, _ error) {
	found, err := x.set.ScanFor(x.now, func(other *Rule) bool { return other == r })
	jobs, sites := x.jobsFor(found)
	if err != nil || jobs == nil {
		return false, err
	}
	o, err := x.now.Apply(jobs)
	if err != nil {
		return false, err
	}
	for _, e := range o.Skipped {
		x.skipped[sites[e.Span]] = e
	}
	for _, m := range o.Rewritten {
		x.noteMade(sites[m.Span()], m.Text())
	}
	before := x.now.Text
	if len(o.Rewritten) > 0 {
		x.now = x.now.WithRoot(o.Root)
		x.edits = textdiff.Edits(0, x.file.Text, x.now.Text)
	}
	return x.now.Text != before, nil
}

func (x *fixing) noteMade(at site, code string) {
	x.made[at] = code
	x.close(at)
	delete(x.skipped, at)
}

// jobsFor groups the findings that are due by their template. It also returns their sites, by their matches' spans.
func (x *fixing) jobsFor(found []Finding) (jobs []workspace.Job, sites map[syntax.Span]site) {
	numbers, sites := map[rewriting]int{}, map[syntax.Span]site{}
	for i := range found {
		f, at := &found[i], x.siteOf(&found[i])
		if !x.isDue(at) {
			continue
		}
		how, m, err := f.plan(x.now, x.patterns)
		if _, isKnown := numbers[how]; err == nil && !isKnown {
			var template workspace.Template
			if template, err = how.pattern.Template(how.template, x.unsafe); err == nil {
				numbers[how], jobs = len(jobs), append(jobs, workspace.Job{Template: template})
			}
		}
		if err != nil {
			x.skipped[at] = f.match().Refusal(ErrFix, err.Error())
			continue
		}
		jobs[numbers[how]].Matches, sites[m.Span()] = append(jobs[numbers[how]].Matches, m), at
	}
	return jobs, sites
}

// checkCycles fails if code that a rule has rewritten is back, and another rule has been there since.
func (x *fixing) checkCycles(left []Finding) error {
	for i := range left {
		at := x.siteOf(&left[i])
		if code, isMade := x.made[at]; !isMade || code != x.now.TextOf(left[i].Span) {
			continue
		}
		for _, r := range x.set.Rules {
			if r != at.rule && x.hasMade(r, at.span) {
				return fmt.Errorf("%w at %v: %s and %s", ErrCycle, x.file.Root().Location(at.span.Start), at.rule.ID, r.ID)
			}
		}
	}
	return nil
}

func (x *fixing) hasMade(r *Rule, span syntax.Span) bool {
	for other := range x.made {
		if other.rule == r && overlap(other.span, span) {
			return true
		}
	}
	return false
}

// outcome reports as skipped only the findings that are left.
func (x *fixing) outcome(old red.Node, left []Finding) rewrite.Outcome {
	o := rewrite.Outcome{Old: old, Root: x.now.Root()}
	for i := range left {
		if at := x.siteOf(&left[i]); x.skipped[at] != nil {
			e := *x.skipped[at]
			e.Span, e.Position, e.Detail = at.span, old.Location(at.span.Start), e.Detail+" ("+at.rule.ID+")"
			o.Skipped = append(o.Skipped, &e)
		}
	}
	for at := range x.made {
		m := rewrite.Match{Capture: rewrite.Capture{old.Covering(at.span)}, Position: old.Location(at.span.Start)}
		if f := x.original[at]; f != nil {
			m = f.match()
		}
		o.Rewritten = append(o.Rewritten, m)
	}
	slices.SortFunc(o.Rewritten, rewrite.InSourceOrder)
	return o
}
