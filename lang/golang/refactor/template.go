package refactor

import (
	"errors"
	"fmt"
	"strings"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
)

// Go's own reasons for skipping a match.
var (
	ErrPackage = errors.New("the template cannot name its package")
	ErrVersion = errors.New("the template needs a newer Go")
)

// ErrCapture is rewrite.ErrName.
var ErrCapture = rewrite.ErrName

// A Template is a [rewrite.Template] of Go that sees to the imports and to gofmt. It
// is safe for concurrent use.
type Template struct {
	qualified
	pattern  *Pattern
	isUnsafe bool

	spellings *memo[string, spelling] // by text, with the qualifiers as some file needs them
}

// A spelling is the template for the pattern's two forms.
type spelling struct {
	general *rewrite.Template
	inGroup *rewrite.Template // nil if the template is no declaration of the same keyword
	err     error
}

// Template is [rewrite.Pattern.Template].
func (p *Pattern) Template(text string) (*Template, error) {
	if _, err := p.written.Template(text); err != nil {
		return nil, err
	}
	return &Template{qualified: findQualifiers(text, p.given), pattern: p, spellings: new(memo[string, spelling])}, nil
}

// Unsafe is [rewrite.Template.Unsafe]. A match whose import cannot be written is still skipped.
func (t *Template) Unsafe() *Template {
	unsafe := *t
	unsafe.isUnsafe = true
	return &unsafe
}

// Apply is [rewrite.Template.Apply] for the file at path. It reads go.mod, the other
// files of the folder and the packages that the template names, each once and only
// where a check needs them. With no path it reads none.
//
// An import that is removed leaves its comments behind. A file that gofmt left alone
// is formatted.
func (t *Template) Apply(path string, root red.Node, matches []rewrite.Match) (rewrite.Outcome, error) {
	return ApplyAll(path, root, []Job{{Template: t, Matches: matches}})
}

func (t *Template) withSafety(template *rewrite.Template) *rewrite.Template {
	if t.isUnsafe {
		return template.Unsafe()
	}
	return template
}

func (t *Template) removes() bool { return strings.TrimSpace(t.text) == "" }

// skippedInGroups returns the matches that cannot be made because they lie in a group.
func (t *Template) skippedInGroups(matches []rewrite.Match) (skipped []*rewrite.Error) {
	for _, m := range matches {
		switch spec := t.pattern.groupedSpec(m); {
		case !spec.Exists():
		case t.spelledFor(nil).inGroup == nil:
			detail := fmt.Sprintf("it is in a group, and the template is not one %s declaration", t.pattern.tokens[0].Text)
			skipped = append(skipped, m.Refusal(rewrite.ErrSyntax, detail))
		case !t.isUnsafe && repeaterOf(spec) != "":
			skipped = append(skipped, m.Refusal(rewrite.ErrName, repeaterOf(spec)+" repeats this value"))
		}
	}
	return skipped
}

// spelledFor returns the template that names each package as the file does.
func (t *Template) spelledFor(needs map[string]need) spelling {
	text := t.spelled(func(name string) string {
		switch n, isPackage := needs[name]; {
		case n.kept || !isPackage && t.pattern.named(name) != nil:
			return "$" + t.pattern.variable(name)
		case isPackage:
			return n.name
		default:
			return name
		}
	})
	return t.spellings.get(text, func() (s spelling) {
		s.general, s.err = t.pattern.general.Template(text)
		if t.pattern.inGroup != nil && (t.removes() || t.keyword() == t.pattern.keyword()) {
			spec, _ := t.asSpec(text)
			s.inGroup, _ = t.pattern.inGroup.Template(spec) // without one, those matches are skipped
		}
		return s
	})
}
