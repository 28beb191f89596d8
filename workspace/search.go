package workspace

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/holly-syntax/holly/rewrite"
)

// ErrPattern is wrapped by the error for a search that makes no sense in a file's
// language. A tool that reads several languages passes over such a file, and asks
// [Search.Err] at the end.
var ErrPattern = errors.New("the pattern is not in the file's language")

// A Search finds a pattern in files of any language. It parses the pattern for
// each language when it first meets it. It is safe for concurrent use, and its
// fields must not change once it is in use.
type Search struct {
	// Pattern is code with variables, as for rewrite.NewPattern.
	Pattern string

	// A match must lie in each of Inside, and in none of NotInside. Each is a
	// pattern, or the name of a kind of node such as "FuncDecl". A variable
	// that Pattern has too means the same code.
	Inside, NotInside []string

	// Where holds what the text of variables must pass.
	Where []Constraint

	// Imports says which packages the qualifiers mean, in a language that has them.
	// Each is "PATH" or "NAME=PATH", and it is an error if nothing names one.
	Imports []string

	mutex      sync.Mutex
	parsed     map[*Language]*parsedSearch
	passedOver map[string]int
}

// A Constraint is a regular expression that must be found in the text of a variable.
type Constraint struct {
	Variable string // without its "$"
	Regexp   *regexp.Regexp
}

// ParseConstraint reads a constraint from the form NAME=REGEXP.
func ParseConstraint(text string) (Constraint, error) {
	name, expression, ok := strings.Cut(text, "=")
	if !ok {
		return Constraint{}, errors.New("expected NAME=REGEXP")
	}
	re, err := regexp.Compile(expression)
	return Constraint{strings.TrimLeft(name, "$"), re}, err
}

// A parsedSearch is a Search in one language.
type parsedSearch struct {
	pattern     Pattern // nil if err is about the pattern itself
	variables   []string
	enclosures  []enclosure
	template    Template // of a Rewrite, unless templateErr is set
	templateErr error
	err         error
	files       int // guarded by the Search's mutex
}

// Found is what a search finds in one file.
type Found struct {
	Matches   []rewrite.Match // in source order
	Variables []string        // the pattern's names, for Match.Get

	// SyntaxErrors are those of the file, which may hide matches. There are none
	// if the file did not have to be parsed.
	SyntaxErrors Diagnostics
}

// Find returns the matches in a file. A file that a walk found is not parsed if it
// lacks the pattern's words.
func (s *Search) Find(f *File) (Found, error) { return s.find(f, s.meet(f, nil)) }

func (s *Search) find(f *File, parsed *parsedSearch) (Found, error) {
	if parsed.err != nil {
		return Found{}, kindError{ErrPattern, parsed.err.Error()}
	}
	if !f.Named && !parsed.pattern.MayMatch(f.Text) && !s.encodingMayHide(f.Text) {
		return Found{Variables: parsed.variables}, nil
	}
	pattern := parsed.pattern
	for _, c := range s.Where {
		pattern = pattern.Where(c.Variable, func(capture rewrite.Capture) bool {
			return c.Regexp.MatchString(f.TextOf(capture.Span()))
		})
	}
	matches, passedOver, err := pattern.FindIn(f.PathOnDisk(), f.Root())
	s.notePassedOver(passedOver)
	for _, e := range parsed.enclosures {
		if err == nil && len(matches) > 0 {
			matches, err = e.filter(f, matches)
		}
	}
	if err != nil {
		return Found{}, err
	}
	return Found{matches, parsed.variables, f.SyntaxErrors()}, nil
}

// encodingMayHide reports whether a text may hold the pattern's words in other
// bytes: any word in UTF-16, and one with an accent in Latin-1. Such a file is
// parsed, so that the user hears of its encoding.
func (s *Search) encodingMayHide(text string) bool {
	isASCII := utf8.RuneCountInString(s.Pattern) == len(s.Pattern)
	return strings.IndexByte(text, 0) >= 0 || !isASCII && !utf8.ValidString(text)
}

// meet counts a file, and returns the search in its language, with the template of r if
// that is not nil.
func (s *Search) meet(f *File, r *Rewrite) *parsedSearch {
	l := f.Language
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.parsed == nil {
		s.parsed = map[*Language]*parsedSearch{}
	}
	if s.parsed[l] == nil {
		parsed := new(parsedSearch)
		parsed.err = s.parse(f, r, parsed)
		s.parsed[l] = parsed
	}
	s.parsed[l].files++
	return s.parsed[l]
}

func (s *Search) parse(f *File, r *Rewrite, into *parsedSearch) error {
	pattern, err := f.Language.Pattern(f.PathOnDisk(), s.Pattern, s.Imports)
	if err != nil {
		return err
	}
	into.pattern, into.variables = pattern, pattern.Variables()
	for _, c := range s.Where {
		if !slices.Contains(into.variables, c.Variable) {
			return fmt.Errorf("--where: the pattern has no variable $%s", c.Variable)
		}
	}
	inside, err := parseEnclosures(f, s.Inside, s.Imports, into.variables, true)
	if err != nil {
		return fmt.Errorf("--inside: %w", err)
	}
	outside, err := parseEnclosures(f, s.NotInside, s.Imports, into.variables, false)
	if err != nil {
		return fmt.Errorf("--not-inside: %w", err)
	}
	into.enclosures = slices.Concat(inside, outside)
	used := pattern.Imports()
	if r != nil {
		into.template, into.templateErr = pattern.Template(r.Template, r.Unsafe)
		if into.templateErr != nil {
			return nil
		}
		used = append(used, into.template.Imports()...)
	}
	for _, e := range into.enclosures {
		if e.pattern != nil {
			used = append(used, e.pattern.Imports()...)
		}
	}
	for _, each := range s.Imports {
		if !slices.Contains(used, each) {
			return fmt.Errorf("--import %s: no qualifier names that package; NAME=PATH gives it another name", each)
		}
	}
	return nil
}

func (s *Search) notePassedOver(notes []string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.passedOver == nil {
		s.passedOver = map[string]int{}
	}
	for _, note := range notes {
		s.passedOver[note]++
	}
}

// PassedOver returns what looked like a match so far and was none, such as a call of a
// file's own package "errors". Each key says how to take it, and its value in how many files.
func (s *Search) PassedOver() map[string]int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return maps.Clone(s.passedOver)
}

// Searched returns how many files were searched so far, by the name of their
// language or its family. It leaves out those that gave [ErrPattern].
func (s *Search) Searched() map[string]int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	counts := map[string]int{}
	for l, parsed := range s.parsed {
		if parsed.err == nil {
			counts[l.family()] += parsed.files
		}
	}
	return counts
}

// Err returns an error if every file so far gave [ErrPattern]. Where the pattern
// itself parses in some languages, the error speaks only of those.
func (s *Search) Err() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var ofPattern, ofRest []error
	for _, parsed := range s.parsed {
		switch {
		case parsed.err == nil:
			return nil
		case parsed.pattern == nil:
			ofPattern = append(ofPattern, parsed.err)
		default:
			ofRest = append(ofRest, parsed.err)
		}
	}
	if ofRest != nil {
		return joinDistinct(ofRest)
	}
	return joinDistinct(ofPattern)
}

// joinDistinct joins errors in the order of their messages, and each message once.
func joinDistinct(errs []error) error {
	byMessage := map[string]error{}
	for _, err := range errs {
		byMessage[err.Error()] = err
	}
	var distinct []error
	for _, message := range slices.Sorted(maps.Keys(byMessage)) {
		distinct = append(distinct, byMessage[message])
	}
	return errors.Join(distinct...)
}
