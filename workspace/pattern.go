package workspace

import (
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// A Pattern is what [Language.NewPattern] returns. It is a rewrite.Pattern that is also
// told a file's path, which is empty for standard input. It is safe for concurrent use.
type Pattern interface {
	Variables() []string
	MayMatch(src string) bool
	Where(name string, test func(rewrite.Capture) bool) Pattern
	Template(text string, unsafe bool) (Template, error)

	// FindIn returns the matches in the file at path. passedOver has a message for each thing that only
	// looks like a match, which says how to match it.
	FindIn(path string, root red.Node) (matches []rewrite.Match, passedOver []string, err error)

	// MatcherIn returns a matcher for a caller that walks the tree itself.
	MatcherIn(path string, root red.Node) rewrite.Matcher

	// General returns plain patterns for a [rewrite.Index]. Every match of this pattern is a match of
	// one of them. If isExact is set, the reverse holds too.
	General() (patterns []*rewrite.Pattern, isExact bool)

	Select(syntax.Kind) (Pattern, error)

	// Imports returns those of the search's imports that the pattern names.
	Imports() []string
}

// A Template is to a rewrite.Template what a Pattern is to a rewrite.Pattern.
type Template interface {
	Apply(path string, root red.Node, matches []rewrite.Match) (rewrite.Outcome, error)
	Imports() []string
}

// Pattern parses one in the language. The other arguments are those of NewPattern.
func (l *Language) Pattern(path, text string, imports []string) (Pattern, error) {
	if l.NewPattern != nil {
		return l.NewPattern(path, text, imports)
	}
	p, err := rewrite.NewPattern(l.Editing(), text)
	return plainPattern{p}, err
}

// A plainPattern is the Pattern of a language that has none of its own.
type plainPattern struct{ *rewrite.Pattern }

func (plainPattern) Imports() []string { return nil }

func (p plainPattern) Where(name string, test func(rewrite.Capture) bool) Pattern {
	return plainPattern{p.Pattern.Where(name, test)}
}

func (p plainPattern) MatcherIn(string, red.Node) rewrite.Matcher { return p.Matcher() }

func (p plainPattern) General() ([]*rewrite.Pattern, bool) {
	return []*rewrite.Pattern{p.Pattern}, true
}

func (p plainPattern) Select(kind syntax.Kind) (Pattern, error) {
	part, err := p.Pattern.Select(kind)
	return plainPattern{part}, err
}

func (p plainPattern) FindIn(_ string, root red.Node) ([]rewrite.Match, []string, error) {
	matches, err := p.Find(root)
	return matches, nil, err
}

func (p plainPattern) Template(text string, unsafe bool) (Template, error) {
	t, err := p.Pattern.Template(text)
	if err == nil && unsafe {
		t = t.Unsafe()
	}
	return plainTemplate{t}, err
}

type plainTemplate struct{ *rewrite.Template }

func (plainTemplate) Imports() []string { return nil }

func (t plainTemplate) Apply(_ string, root red.Node, matches []rewrite.Match) (rewrite.Outcome, error) {
	return t.Template.Apply(root, matches)
}

// A Job is some matches and the template for them.
type Job = rewrite.Job[Template]

// JobsOf returns jobs with their templates' own type, for [Language.ApplyAll]. It panics if one has another.
func JobsOf[T Template](jobs []Job) (typed []rewrite.Job[T]) {
	for _, job := range jobs {
		typed = append(typed, rewrite.Job[T]{Template: job.Template.(T), Matches: job.Matches})
	}
	return typed
}

// Apply makes some jobs in one commit. Their templates must be of patterns in the file's language.
func (f *File) Apply(jobs []Job) (rewrite.Outcome, error) {
	if f.Language.ApplyAll != nil {
		return f.Language.ApplyAll(f.PathOnDisk(), f.Root(), jobs)
	}
	b := rewrite.NewBatch(f.Language.Editing(), f.Root())
	for _, job := range JobsOf[plainTemplate](jobs) {
		b.Rewrite(job.Template.Template, job.Matches...)
	}
	return b.Apply()
}
