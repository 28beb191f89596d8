package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/holly-syntax/holly/red"
)

// ErrTwoLanguages is wrapped by the error for a rewrite that matches in two
// languages. What is right in one, such as dropping "== true", is wrong in another.
var ErrTwoLanguages = errors.New("the pattern matches in two languages")

// A Plan is what a rewrite would do to the files of a walk. It holds the old and
// the new text of each file that has a match, and no tree but for Typecheck.
type Plan struct {
	// Results are those with a match or an error, in the order of the walk.
	Results []Result

	// Unread has an error for each file or folder that could not be read.
	Unread []error

	// Unchecked has the changed files that Typecheck could not see, such as those for
	// another operating system.
	Unchecked []string
}

// Plan applies the rewrite to all files of a walk, and writes nothing. It passes
// over the languages in which the pattern does not parse or does not match, and
// calls [Walk.ForPatterns].
//
// Its error says that the pattern or the template does not parse or that types could
// not be checked, or wraps [ErrTwoLanguages]. Dialects count as one language, and files that
// were all named by the user may be in any number. With an error, the plan has no results.
func (r *Rewrite) Plan(w *Walk) (Plan, error) {
	var (
		plan    Plan
		matched matchedLanguages
		unfit   []attempt // they have a match, and their language cannot read the template
	)
	for a, err := range Stream(w.ForPatterns(), r.attempt) {
		if err != nil {
			plan.Unread = append(plan.Unread, err)
			continue
		}
		if a.Matches > 0 {
			if err := matched.add(a.File); err != nil {
				return Plan{Unread: plan.Unread}, err
			}
			if a.templateErr != nil {
				a.Err, unfit = a.templateErr, append(unfit, a)
			}
		}
		plan.Results = append(plan.Results, a.Result)
	}
	for _, a := range unfit {
		if !r.fitsDialectOf(a.File.Language) {
			return Plan{Unread: plan.Unread}, a.templateErr
		}
	}
	if err := cmp.Or(r.Err(), r.templateErr()); err != nil {
		return Plan{Unread: plan.Unread}, err
	}
	if len(matched.first) > 0 {
		plan.Results = slices.DeleteFunc(plan.Results, func(r Result) bool { return !r.File.Named && !matched.has(r.File) })
	}
	if r.Typecheck {
		if err := plan.Typecheck(); err != nil {
			return Plan{Unread: plan.Unread}, err
		}
	}
	return plan, nil
}

// An attempt is what Apply returned for a file.
type attempt struct {
	Result
	templateErr error
}

func (r *Rewrite) attempt(f *File, emit func(attempt) bool) error {
	if result, err := r.Apply(f); result.Matches > 0 || result.Err != nil {
		result.File = result.File.with(result.File.Text, red.Node{})
		emit(attempt{result, err})
	}
	return nil
}

// matchedLanguages holds the first file with a match of each language.
type matchedLanguages struct {
	first  []*File
	walked bool // some file with a match was not named
}

func (m *matchedLanguages) has(f *File) bool {
	return slices.ContainsFunc(m.first, func(other *File) bool { return other.Language.family() == f.Language.family() })
}

func (m *matchedLanguages) add(f *File) error {
	m.walked = m.walked || !f.Named
	if !m.has(f) {
		m.first = append(m.first, f)
	}
	if !m.walked || len(m.first) < 2 {
		return nil
	}
	a, b := m.first[0], m.first[1]
	return fmt.Errorf("%w, %s (%s) and %s (%s)", ErrTwoLanguages, a.Language.Name(), a.Name(), b.Language.Name(), b.Name())
}
