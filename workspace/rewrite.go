package workspace

import (
	"errors"
	"sync"

	"github.com/holly-syntax/holly/files"
	"github.com/holly-syntax/holly/rewrite"
)

// ErrNotStrict is the error for a rewrite that would leave a file valid only in
// its language's lenient dialect, which it did not need before.
var ErrNotStrict = errors.New("the result would be valid only in a more lenient dialect")

// A Rewrite replaces what a search finds. Like that, it is safe for concurrent use.
type Rewrite struct {
	Search

	// Template is code with the pattern's variables. An empty one removes the matches.
	Template string

	templateMutex sync.Mutex
	templates     map[*Language]parsedTemplate
}

type parsedTemplate struct {
	template Template
	err      error
}

// A Result is what a rewrite makes of one file.
type Result struct {
	// File has the new text, so another rewrite can go on from it.
	File   *File
	Change files.Change

	// Matches counts those that were rewritten and those that were not. Skipped
	// has the reason for each of the latter, unless Err is the reason for all.
	Matches, Rewritten int
	Skipped            []*rewrite.Error

	// Err says why the whole file stays as it is. It is rewrite.ErrBroken if the
	// file has SyntaxErrors, and may be [ErrNotStrict].
	Err          error
	SyntaxErrors Diagnostics
}

// Apply rewrites the matches in one file, and writes nothing. The error is about
// the pattern or the template; what is about the file is in the result.
func (r *Rewrite) Apply(f *File) (Result, error) {
	result := Result{File: f, Change: files.Change{Path: f.Path, Old: f.Text, New: f.Text}}
	found, err := r.Find(f)
	if errors.Is(err, ErrPattern) {
		return result, err
	}
	result.Matches = len(found.Matches)
	template, templateErr := r.template(f.Language)
	switch {
	case templateErr != nil:
		return result, templateErr
	case err != nil:
		result.Err = err
	case found.SyntaxErrors.Len() > 0:
		result.Err, result.SyntaxErrors = rewrite.ErrBroken, found.SyntaxErrors
	case result.Matches > 0:
		result.Err = result.fill(f, template, found.Matches)
	}
	return result, nil
}

func (result *Result) fill(f *File, template Template, matches []rewrite.Match) error {
	path := f.Path
	if f.isStdin {
		path = ""
	}
	outcome, err := template.Apply(path, f.Root(), matches)
	if err != nil {
		return err
	}
	text := outcome.Root.FullText()
	if l := f.Language; l.Lenient != nil && mustParse(l.Parser, text).HasErrors() && !f.StrictRoot().HasErrors() {
		return ErrNotStrict
	}
	// A match within another is neither if nothing was left of it.
	result.Matches = len(outcome.Rewritten) + len(outcome.Skipped)
	result.Rewritten, result.Skipped = len(outcome.Rewritten), outcome.Skipped
	result.File, result.Change.New = f.with(text, outcome.Root), text
	return nil
}

// template returns the template in a language in which the search has parsed.
func (r *Rewrite) template(l *Language) (Template, error) {
	r.templateMutex.Lock()
	defer r.templateMutex.Unlock()
	parsed, known := r.templates[l]
	if !known {
		parsed.template, parsed.err = r.patternIn(l).Template(r.Template)
		if r.templates == nil {
			r.templates = map[*Language]parsedTemplate{}
		}
		r.templates[l] = parsed
	}
	return parsed.template, parsed.err
}

// templateErr returns an error if the template has parsed in none of the languages
// in which the search has.
func (r *Rewrite) templateErr() error {
	r.templateMutex.Lock()
	defer r.templateMutex.Unlock()
	var errs []error
	for _, parsed := range r.templates {
		if parsed.err == nil {
			return nil
		}
		errs = append(errs, parsed.err)
	}
	return joinDistinct(errs)
}
