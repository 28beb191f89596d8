package workspace

import (
	"errors"

	"github.com/holly-syntax/holly/files"
	"github.com/holly-syntax/holly/red"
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

	// Unsafe also makes the matches that change a name's meaning or an effect.
	Unsafe bool

	// Typecheck makes Plan withdraw the matches that add a type error.
	Typecheck bool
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

	// These serve to rewrite the file again, without the matches that are withdrawn.
	template    Template
	old         *File
	found, made []rewrite.Match
}

// Find is [Search.Find], where the template too may name an import.
func (r *Rewrite) Find(f *File) (Found, error) { return r.find(f, r.meet(f, r)) }

// Apply rewrites the matches in one file, and writes nothing. The error is about
// the pattern or the template; what is about the file is in the result.
func (r *Rewrite) Apply(f *File) (Result, error) {
	result := Result{File: f, Change: files.Change{Path: f.Path, Old: f.Text, New: f.Text}}
	parsed := r.meet(f, r)
	found, err := r.find(f, parsed)
	if errors.Is(err, ErrPattern) {
		return result, err
	}
	result.Matches, result.template = len(found.Matches), parsed.template
	switch {
	case parsed.templateErr != nil:
		return result, parsed.templateErr
	case err != nil:
		result.Err = err
	default:
		result.run(f, found.Matches, found.SyntaxErrors, r.Typecheck)
	}
	return result, nil
}

// NewResult rewrites some matches of a file with any template, for a [Plan] of the caller's own. If keep
// is set, the result holds what [Plan.Typecheck] needs.
func NewResult(f *File, t Template, matches []rewrite.Match, keep bool) Result {
	result := Result{File: f, Change: files.Change{Path: f.Path, Old: f.Text, New: f.Text}, template: t}
	result.Matches = len(matches)
	result.run(f, matches, f.SyntaxErrors(), keep)
	return result
}

// Old returns the file as it was, with no tree.
func (result *Result) Old() *File { return result.File.with(result.Change.Old, red.Node{}) }

func (result *Result) run(f *File, matches []rewrite.Match, syntaxErrors Diagnostics, keep bool) {
	if syntaxErrors.Len() > 0 {
		result.Err, result.SyntaxErrors = rewrite.ErrBroken, syntaxErrors
	} else if len(matches) > 0 {
		result.Err = result.fill(f, matches)
	}
	if keep {
		result.old, result.found = f, matches
	} else {
		result.made = nil // a plan keeps no tree alive that it does not need
	}
}

func (result *Result) fill(f *File, matches []rewrite.Match) error {
	outcome, err := result.template.Apply(f.PathOnDisk(), f.Root(), matches)
	if err != nil {
		return err
	}
	text := outcome.Root.FullText()
	if l := f.Language; l.Lenient != nil && mustParse(l.Parser, text).HasErrors() && !f.StrictRoot().HasErrors() {
		return ErrNotStrict
	}
	// A match within another is neither if nothing was left of it.
	result.Matches = len(outcome.Rewritten) + len(outcome.Skipped)
	result.Rewritten, result.Skipped, result.made = len(outcome.Rewritten), outcome.Skipped, outcome.Rewritten
	result.File, result.Change.New = f.with(text, outcome.Root), text
	return nil
}

// templateErr returns an error if the template has parsed in none of the languages
// in which the search has.
func (r *Rewrite) templateErr() error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	var errs []error
	for _, parsed := range r.parsed {
		if parsed.err == nil && parsed.templateErr == nil {
			return nil
		}
		if parsed.err == nil {
			errs = append(errs, parsed.templateErr)
		}
	}
	return joinDistinct(errs)
}

// fitsDialectOf reports whether the template has parsed in some language of l's family.
func (r *Rewrite) fitsDialectOf(l *Language) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for other, parsed := range r.parsed {
		if other.family() == l.family() && parsed.err == nil && parsed.templateErr == nil {
			return true
		}
	}
	return false
}
