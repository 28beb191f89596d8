package rules

import (
	"errors"
	"fmt"
	"slices"

	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

// ErrFix is the reason for a finding whose fix cannot be put together.
var ErrFix = errors.New("the fix cannot be written here")

// A planner turns findings into matches and templates, which package rewrite makes and checks.
type planner struct {
	unsafe bool

	// These are for one commit.
	file     *workspace.File
	known    *rewrite.Effects             // nil until they are needed
	patterns map[string]workspace.Pattern // made of findings' code
}

// A rewriting is how one finding is fixed. Those that are equal share a template.
type rewriting struct {
	pattern  workspace.Pattern
	template string
}

// apply makes the fixes of some findings of one rule, in one commit.
func (p *planner) apply(file *workspace.File, found []*Finding) (rewrite.Outcome, error) {
	*p = planner{unsafe: p.unsafe, file: file, patterns: map[string]workspace.Pattern{}}
	var (
		jobs    []workspace.Job
		skipped []*rewrite.Error
	)
	numbers := map[rewriting]int{}
	for _, f := range found {
		how, m, err := p.plan(f)
		if _, isKnown := numbers[how]; err == nil && !isKnown {
			var template workspace.Template
			if template, err = how.pattern.Template(how.template, p.unsafe); err == nil {
				numbers[how], jobs = len(jobs), append(jobs, workspace.Job{Template: template})
			}
		}
		if err != nil {
			skipped = append(skipped, f.match().Refusal(ErrFix, err.Error()))
		} else {
			jobs[numbers[how]].Matches = append(jobs[numbers[how]].Matches, m)
		}
	}
	o, err := file.Apply(jobs)
	o.Skipped = append(o.Skipped, skipped...)
	return o, err
}

// plan returns how a finding is fixed, and its match of that pattern.
func (p *planner) plan(f *Finding) (how rewriting, m rewrite.Match, err error) {
	r, asText := f.Rule, map[string]bool{}
	carried, err := p.carriedEffects(f)
	if err == nil && carried != nil && !p.unsafe {
		err = p.checkOrder(f, carried)
	}
	if err != nil {
		return how, m, err
	}
	i := slices.IndexFunc(r.main, func(main *pattern) bool { return r.fix.suits(main) && f.matches[main].Span() == f.Span })
	if i >= 0 && carried == nil {
		how.pattern, m = r.main[i].Pattern, f.matches[r.main[i]]
	} else {
		how.pattern, m, err = p.ownPattern(f, carried, asText)
	}
	if err == nil {
		how.template, err = f.fill(p.file.Text, asText)
	}
	return how, m, err
}

// carriedEffects returns the variables that have an effect, such as a call, and come into the fix as text.
// The template would seem to drop those, and would not know if it had them twice.
func (p *planner) carriedEffects(f *Finding) (names []string, _ error) {
	for _, u := range f.Rule.fix.uses {
		captured := f.captures[u.source]
		if u.isCode || u.isQuoted || slices.Contains(names, u.source) || !p.effects().In(captured) {
			continue
		}
		if count := f.countUses(u.source); count > 1 && !p.unsafe {
			return nil, fmt.Errorf("$%s has an effect, and the fix writes it %d times", u.source, count)
		}
		// With a comment in it the template must seem to lose the capture, or the comment would be kept twice.
		if !captured.Node().Root().HasCommentIn(captured.Span()) {
			names = append(names, u.source)
		}
	}
	return names, nil
}

// checkOrder refuses a fix that writes a carried effect on the other side of code that depends on it,
// which its template cannot see.
func (p *planner) checkOrder(f *Finding, carried []string) error {
	var earlier []string
	for _, u := range f.Rule.fix.uses {
		captured := f.captures[u.source]
		// A transform may make one token of an effect, which is then gone.
		if u.isQuoted || f.countUses(u.source) == 0 && p.effects().In(captured) {
			continue
		}
		for _, other := range earlier {
			isCarried := slices.Contains(carried, u.source) || slices.Contains(carried, other)
			isSwapped := captured.Span().End <= f.captures[other].Span().Start
			if isCarried && isSwapped && p.effects().OrderMatters(captured, f.captures[other]) {
				return fmt.Errorf("the order of $%s and $%s matters, and the fix changes it", u.source, other)
			}
		}
		earlier = append(earlier, u.source)
	}
	return nil
}

// countUses returns how often a variable, or a transform of it, stands as code. One token has no effect.
func (f *Finding) countUses(source string) (count int) {
	for _, u := range f.Rule.fix.uses {
		if u.source == source && !u.isQuoted && countTokens(f.Rule.Language, f.Variables[u.name]) > 1 {
			count++
		}
	}
	return count
}

func (p *planner) effects() *rewrite.Effects {
	if p.known == nil {
		p.known = rewrite.EffectsIn(p.file.Language.Editing(), p.file.Root())
	}
	return p.known
}

// ownPattern makes a pattern of the finding's code, where none of the rule's will do. The variables that are
// carried stay code in it. It notes those that lie outside the finding, and so must be copied as text.
func (p *planner) ownPattern(
	f *Finding, carried []string, asText map[string]bool,
) (workspace.Pattern, rewrite.Match, error) {
	r, path := f.Rule, p.file.PathOnDisk()
	text := marginOf(p.file.Text, f.Span.Start) + replace(r.Language, p.file.TextOf(f.Span), f.holes(carried, asText), false)
	if p.patterns[text] == nil {
		own, err := r.Language.Pattern(path, text, r.imports)
		if err != nil {
			return nil, rewrite.Match{}, errors.New("the code does not parse by itself; give the rule a pattern")
		}
		p.patterns[text] = own
	}
	m, err := p.patterns[text].MatcherIn(path, p.file.Root())(f.nodes[0])
	if err == nil && m.Span() != f.Span {
		err = errors.New("the code reads otherwise by itself; give the rule a pattern")
	}
	return p.patterns[text], m, err
}

// holes returns the variables of a finding's own pattern, in order: those that the fix uses as code, and
// those that it drops, whose effects must be checked.
func (f *Finding) holes(carried []string, asText map[string]bool) (holes []replacement) {
	r := f.Rule
	add := func(name string) bool {
		captured := f.captures[name]
		span := captured.Span().Shift(-f.Span.Start)
		isFree := len(captured) > 0 && f.Span.Contains(captured.Span()) &&
			!slices.ContainsFunc(holes, func(h replacement) bool { return overlap(h.span, span) })
		if isFree {
			holes = append(holes, replacement{span, name, r.written(name), true})
		}
		return isFree || slices.ContainsFunc(holes, func(h replacement) bool { return h.name == name })
	}
	for _, u := range r.fix.uses {
		if u.isCode && !add(u.name) {
			asText[u.name] = true
		}
	}
	for _, name := range r.variables {
		isUsed := slices.ContainsFunc(r.fix.uses, func(u use) bool { return u.source == name && !u.isQuoted })
		if carried != nil && !isUsed && f.captures[name].Span() != f.Span && !f.holdsAny(name, carried) {
			add(name)
		}
	}
	slices.SortFunc(holes, func(a, b replacement) int { return a.span.Start - b.span.Start })
	return holes
}

// holdsAny reports whether a variable's code overlaps that of others.
func (f *Finding) holdsAny(name string, others []string) bool {
	return slices.ContainsFunc(others, func(other string) bool {
		return overlap(f.captures[name].Span(), f.captures[other].Span())
	})
}

func overlap(a, b syntax.Span) bool { return a.Start < b.End && b.Start < a.End }
