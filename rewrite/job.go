package rewrite

import (
	"cmp"
	"slices"

	"github.com/holly-syntax/holly/syntax"
)

// A Job is some matches and the template for them, of this package or of a language's own. Several
// jobs can share one commit, which takes about as long as one of them does.
type Job[T any] struct {
	Template T
	Matches  []Match
}

// MatchesOf returns those of all jobs, in source order.
func MatchesOf[T any](jobs []Job[T]) (all []Match) {
	if len(jobs) == 1 { // there may be millions
		return jobs[0].Matches
	}
	for _, job := range jobs {
		all = append(all, job.Matches...)
	}
	slices.SortStableFunc(all, InSourceOrder)
	return all
}

// RewrittenIn returns the jobs with only the matches that an outcome has rewritten.
func RewrittenIn[T any](o Outcome, jobs []Job[T]) (done []Job[T]) {
	if len(jobs) == 1 {
		return []Job[T]{{jobs[0].Template, o.Rewritten}}
	}
	isRewritten := map[syntax.Span]bool{}
	for _, m := range o.Rewritten {
		isRewritten[m.Span()] = true
	}
	for _, job := range jobs {
		job.Matches = slices.DeleteFunc(slices.Clone(job.Matches), func(m Match) bool { return !isRewritten[m.Span()] })
		done = append(done, job)
	}
	return done
}

// InSourceOrder compares matches by their start, and of two puts the longer first.
func InSourceOrder(a, b Match) int {
	return cmp.Or(a.Span().Start-b.Span().Start, b.Span().End-a.Span().End)
}
