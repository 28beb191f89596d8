package workspace

import (
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
)

// A Pattern is what [Language.NewPattern] returns. Its methods are those of
// rewrite.Pattern, and it is safe for concurrent use.
type Pattern interface {
	Variables() []string
	MayMatch(src string) bool
	Where(name string, test func(rewrite.Capture) bool) Pattern
	Find(root red.Node) ([]rewrite.Match, error)
	Template(text string) (Template, error)
}

// A Template is a rewrite.Template that is also told the file's path, so that it
// can see to imports. The path is empty for standard input.
type Template interface {
	Apply(path string, root red.Node, matches []rewrite.Match) (rewrite.Outcome, error)
}

func (l *Language) newPattern(text string, imports []string) (Pattern, error) {
	if l.NewPattern != nil {
		return l.NewPattern(text, imports)
	}
	p, err := rewrite.NewPattern(l.Editing(), text)
	return plainPattern{p}, err
}

// A plainPattern is the Pattern of a language that has none of its own.
type plainPattern struct{ *rewrite.Pattern }

func (p plainPattern) Where(name string, test func(rewrite.Capture) bool) Pattern {
	return plainPattern{p.Pattern.Where(name, test)}
}

func (p plainPattern) Template(text string) (Template, error) {
	t, err := p.Pattern.Template(text)
	return plainTemplate{t}, err
}

type plainTemplate struct{ *rewrite.Template }

func (t plainTemplate) Apply(_ string, root red.Node, matches []rewrite.Match) (rewrite.Outcome, error) {
	return t.Template.Apply(root, matches)
}
