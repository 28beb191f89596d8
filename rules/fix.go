package rules

import (
	"errors"
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/internal/textdiff"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

// ErrCycle is wrapped by the error for a file in which rules keep making work for each other. It stays as it is.
var ErrCycle = errors.New("rules undo each other")

// Rules that have not come to an end after so many rounds, or have made a text so many times as long, never will.
const maxRounds, maxGrowth = 32, 64

// FixOptions say how fixes are made.
type FixOptions struct {
	// Unsafe also makes those that change a name's meaning or an effect.
	Unsafe bool

	// Typecheck keeps in the result what [workspace.Plan.Typecheck] needs.
	Typecheck bool
}

// Fix makes the fixes of some findings, which Scan returned for the file, and then those of what these
// fixes bring about. A rule runs only once if it matches its own result, or if some of its findings are
// not among those given. The positions of what is skipped count in the file's old text. It writes nothing.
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

// A fixing is one run of a fixTemplate. It gives each rule a turn in which that makes all of its fixes, round
// after round. Code cannot be followed when a fix moves it, so nothing but the positions in reports, and the
// choice among a rule's findings, depends on where code came from.
type fixing struct {
	*fixTemplate
	now     *workspace.File
	before  func(syntax.Span) syntax.Span // from the text of now to the old one
	planner planner

	wanted    map[site]*Finding
	isPartial map[*Rule]bool // some of its findings are not wanted
	isDone    map[*Rule]bool

	turns  []*Rule        // those that changed the text
	texts  map[uint64]int // by the hash of each text so far, how many turns led to it
	made   []rewrite.Match
	unmade map[*Rule][]*rewrite.Error // in its last turn
}

// Apply goes through the rules until none has more to do.
func (t *fixTemplate) Apply(_ string, root red.Node, matches []rewrite.Match) (rewrite.Outcome, error) {
	x := &fixing{
		fixTemplate: t, now: t.file, before: textdiff.Before(nil), planner: planner{unsafe: t.unsafe},
		wanted: map[site]*Finding{}, isPartial: map[*Rule]bool{}, isDone: map[*Rule]bool{},
		texts: map[uint64]int{hashOf(t.file.Text): 0}, unmade: map[*Rule][]*rewrite.Error{},
	}
	found, err := t.set.ScanFor(t.file, (*Rule).HasFix)
	x.choose(found, matches)
	for round, turns := 0, -1; err == nil && turns < len(x.turns); round++ {
		if round == maxRounds {
			return rewrite.Outcome{}, x.cycle(turns)
		}
		turns = len(x.turns)
		found, err = x.round(found)
	}
	o := rewrite.Outcome{Old: root, Root: x.now.Root(), Rewritten: x.made}
	for _, r := range t.set.Rules {
		o.Skipped = append(o.Skipped, x.unmade[r]...)
	}
	slices.SortStableFunc(o.Rewritten, rewrite.InSourceOrder)
	slices.SortStableFunc(o.Skipped, func(a, b *rewrite.Error) int { return a.Span.Start - b.Span.Start })
	return o, err
}

var seed = maphash.MakeSeed()

func hashOf(text string) uint64 { return maphash.String(seed, text) }

// choose notes which of all findings are among those given, and still among the matches.
func (x *fixing) choose(all []Finding, matches []rewrite.Match) {
	isMatch := map[syntax.Span]bool{}
	for _, m := range matches {
		isMatch[m.Span()] = true
	}
	for i, f := range x.chosen {
		if isMatch[f.Span] {
			x.wanted[site{f.Rule, f.Span}] = &x.chosen[i]
		}
	}
	for _, f := range all {
		x.isPartial[f.Rule] = x.isPartial[f.Rule] || x.wanted[site{f.Rule, f.Span}] == nil
	}
}

// round gives a turn to each rule that has a finding, in the order of the rules, and returns the findings after that.
func (x *fixing) round(found []Finding) (_ []Finding, err error) {
	for _, r := range x.set.Rules {
		if x.isDone[r] {
			continue
		}
		delete(x.unmade, r)
		if found, err = x.turn(r, found); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func ofRule(r *Rule, all []Finding) (own []*Finding) {
	for i := range all {
		if all[i].Rule == r {
			own = append(own, &all[i])
		}
	}
	return own
}

// turn makes the fixes of a rule in one commit, and returns all findings after that.
func (x *fixing) turn(r *Rule, found []Finding) ([]Finding, error) {
	own := ofRule(r, found)
	if x.isPartial[r] {
		own = slices.DeleteFunc(own, func(f *Finding) bool { return x.wanted[site{r, x.before(f.Span)}] == nil })
		x.isDone[r] = true
	}
	if len(own) == 0 {
		return found, nil
	}
	o, err := x.planner.apply(x.now, own)
	if err != nil {
		return nil, err
	}
	waiting := x.record(r, o)
	next := x.now.WithRoot(o.Root)
	if next.Text == x.now.Text {
		x.isDone[r] = x.isDone[r] || len(o.Rewritten) > 0
		return found, nil
	}
	x.now, x.before = next, textdiff.Before(textdiff.Edits(0, x.file.Text, next.Text))
	x.turns = append(x.turns, r)
	if since, isBack := x.texts[hashOf(next.Text)]; isBack {
		return nil, x.cycle(since)
	} else if len(next.Text) > maxGrowth*max(len(x.file.Text), 1<<10) {
		return nil, x.cycle(0)
	}
	x.texts[hashOf(next.Text)] = len(x.turns)
	found, err = x.set.ScanFor(next, (*Rule).HasFix)
	x.isDone[r] = x.isDone[r] || x.hasNew(ofRule(r, found), waiting)
	return found, err
}

// record notes a turn's outcome at its places in the old text. It returns how often each text was skipped.
func (x *fixing) record(r *Rule, o rewrite.Outcome) (skipped map[string]int) {
	old, skipped := x.file.Root(), map[string]int{}
	for _, e := range o.Skipped {
		skipped[withoutSpace(x.now.TextOf(e.Span))]++
		e.Span, e.Detail = x.before(e.Span), e.Detail+" ("+r.ID+")"
		e.Position = old.Location(e.Span.Start)
	}
	x.unmade[r] = o.Skipped
	for _, m := range o.Rewritten {
		span := x.before(m.Span())
		if f := x.wanted[site{r, span}]; f != nil {
			x.made = append(x.made, f.match())
		} else {
			at := old.Location(span.Start)
			x.made = append(x.made, rewrite.Match{Capture: rewrite.Capture{old.Covering(span)}, Position: at})
		}
	}
	return skipped
}

// hasNew reports whether a rule's turn has left it a finding that it did not skip, and so may have written.
func (x *fixing) hasNew(left []*Finding, skipped map[string]int) bool {
	return slices.ContainsFunc(left, func(f *Finding) bool {
		text := withoutSpace(x.now.TextOf(f.Span))
		skipped[text]--
		return skipped[text] < 0
	})
}

func withoutSpace(code string) string { return strings.Join(strings.Fields(code), "") }

// cycle returns the error that names the rules from a turn on.
func (x *fixing) cycle(since int) error {
	var ids []string
	for _, r := range x.turns[since:] {
		if !slices.Contains(ids, r.ID) {
			ids = append(ids, r.ID)
		}
	}
	return fmt.Errorf("%w, or never come to an end: %s", ErrCycle, strings.Join(ids, " and "))
}
