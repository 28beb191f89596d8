package refactor

import (
	"fmt"
	"maps"
	"slices"

	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// A Job is some matches and the template for them.
type Job = rewrite.Job[*Template]

// A rewriting is that of one file.
type rewriting struct {
	*file
	jobs  []Job
	needs map[*Template]map[string]need
	all   []need // of those, each once

	version        string
	declaredBefore map[string]bool
}

// ApplyAll is [Template.Apply] for several templates at once. Where two would give one name
// to different packages, all matches are skipped.
func ApplyAll(path string, root red.Node, jobs []Job) (rewrite.Outcome, error) {
	matches := rewrite.MatchesOf(jobs)
	if root.HasErrors() || len(matches) == 0 || !golang.Language.Description().SameKinds(root.Description()) {
		return rewrite.NewBatch(golang.Language, root).Apply()
	}
	skipAll := func(cause error) (rewrite.Outcome, error) {
		return rewrite.SkipAll(root, matches, ErrPackage, cause.Error()), nil
	}
	f := newFile(jobs[0].Template.pattern.sources, path, root)
	c := &rewriting{file: f, jobs: jobs, version: f.goVersion(), declaredBefore: namesOf(f.scopes.TopLevel())}
	if err := c.findNeeds(); err != nil {
		return skipAll(err)
	}
	var skipped []*rewrite.Error
	for _, job := range jobs {
		skipped = append(skipped, job.Template.skippedInGroups(job.Matches)...)
		if err := job.Template.spelledFor(c.needs[job.Template]).err; err != nil {
			skipped = append(skipped, rewrite.SkipAll(root, job.Matches, ErrPackage, err.Error()).Skipped...)
		}
	}
	o, err := c.rewrite(skipped)
	if err != nil || len(o.Rewritten) == 0 {
		return o, err
	}
	if err := c.checkFreed(rewrite.RewrittenIn(o, jobs)); err != nil {
		return skipAll(err)
	}
	if o.Root, err = f.mendImports(o, c.all); err != nil {
		return skipAll(fmt.Errorf("the imports cannot be changed: %w", err))
	}
	o.Root, err = keepFormatted(root, o.Root)
	return o, err
}

// findNeeds works out how the file can name the packages of all templates.
func (c *rewriting) findNeeds() error {
	c.needs = map[*Template]map[string]need{}
	for _, job := range c.jobs {
		needs, err := job.Template.needs(c.file)
		if err != nil {
			return err
		}
		c.needs[job.Template] = needs
		for _, qualifier := range slices.Sorted(maps.Keys(needs)) {
			n := needs[qualifier]
			isRival := func(other need) bool { return other.name == n.name && other.add == n.add }
			switch i := slices.IndexFunc(c.all, isRival); {
			case i < 0:
				c.all = append(c.all, n)
			case c.all[i].path != n.path:
				return fmt.Errorf("%s would be both %q and %q", n.name, c.all[i].path, n.path)
			case !n.optional:
				c.all[i] = n
			}
		}
	}
	return c.checkFreed(c.jobs)
}

// rewrite makes the matches but for those that are skipped already.
func (c *rewriting) rewrite(skipped []*rewrite.Error) (rewrite.Outcome, error) {
	isSkipped := map[syntax.Span]bool{}
	for _, e := range skipped {
		isSkipped[e.Span] = true
	}
	b := rewrite.NewBatch(golang.Language, c.root)
	b.Names = rewrite.NameRules{
		Hooks: &c.scopes.Hooks, Check: c.check, Context: new(contexts).of, Obstacle: new(jumps).obstacle,
	}
	for _, job := range c.jobs {
		c.add(b, job, isSkipped)
	}
	o, err := b.Apply()
	if err == nil && slices.ContainsFunc(c.jobs, func(job Job) bool { return !job.Template.isUnsafe }) {
		if more := c.orphaning(o); more != nil {
			return c.rewrite(append(skipped, more...))
		}
	}
	o.Skipped = append(o.Skipped, skipped...)
	slices.SortStableFunc(o.Rewritten, rewrite.InSourceOrder)
	slices.SortStableFunc(o.Skipped, func(a, b *rewrite.Error) int { return a.Span.Start - b.Span.Start })
	return o, err
}

func (c *rewriting) add(b *rewrite.Batch, job Job, isSkipped map[syntax.Span]bool) {
	t, general, inGroup := job.Template, job.Matches, []rewrite.Match(nil)
	if len(isSkipped) > 0 || t.pattern.inGroup != nil {
		general = nil
		for _, m := range job.Matches {
			switch {
			case isSkipped[m.Span()]:
			case t.pattern.groupedSpec(m).Exists():
				inGroup = append(inGroup, m)
			default:
				general = append(general, m)
			}
		}
	}
	s := t.spelledFor(c.needs[t])
	if general != nil {
		b.Rewrite(t.withSafety(s.general), general...)
	}
	if inGroup != nil {
		b.Rewrite(t.withSafety(s.inGroup), inGroup...)
	}
}

// matchesIn returns what the jobs' patterns find in another file, as far as they can be searched for.
func (c *rewriting) matchesIn(other *file) (all []rewrite.Match) {
	seen := map[*Pattern]bool{}
	for _, job := range c.jobs {
		if p := job.Template.pattern; !seen[p] {
			matches, _, _ := p.FindIn(other.path, other.root)
			all, seen[p] = append(all, matches...), true
		}
	}
	return all
}
