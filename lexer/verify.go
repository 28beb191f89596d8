package lexer

import (
	"fmt"
	"slices"

	"github.com/holly-syntax/holly/lexer/internal/check"
)

// A Certificate is the evidence that tables are right: a set of texts, as a
// tree, that between them lead to every situation the rules can be in.
type Certificate []Witness

// A Witness is the text of an earlier witness and one more character. If From is
// negative, it is the empty text at one of the starts.
type Witness struct {
	From int
	Char rune
}

// Certify returns the tables that Compile would run, for [Load], and their
// certificate, for [Verify]. Both depend only on the data in the spec, and on
// which of its rules are matchers.
func Certify(spec Spec) (Tables, Certificate, error) {
	p, err := resolveSpec(spec)
	if err != nil {
		return Tables{}, nil, err
	}
	tables, a, err := p.tables()
	if err != nil {
		return Tables{}, nil, err
	}
	certificate := make(Certificate, len(a.Steps))
	for i, step := range a.Steps {
		certificate[i] = Witness(step)
	}
	return tables, certificate, nil
}

// Verify returns nil only if, for every input and in every mode, the tables give
// the longest match and the winner that the spec defines. It trusts neither the
// tables nor the certificate, and shares no code with their construction.
//
// It does trust the reading of the spec (names, modes and the parsing of
// patterns), and says nothing of hand-written matchers.
func Verify(spec Spec, tables Tables, certificate Certificate) error {
	p, err := resolveSpec(spec)
	if err != nil {
		return err
	}
	regexps, err := p.regexps()
	if err != nil {
		return err
	}
	if !tables.fit(p) {
		return errMalformed
	}
	rules := make([]check.Rule, len(regexps))
	for i, re := range regexps {
		rules[i] = check.Rule{Regexp: re, Exact: p.Rules[i].Pattern == "", YieldsTo: p.yieldsTo[i]}
	}
	// Groups are numbered in the order they first occur, as witnesses name them.
	var starts, others []check.Start
	for m := range p.modes {
		for flags, g := range p.modes[m].groups {
			start := check.Start{Rules: p.groups[g], State: tables.Starts[m][flags]}
			if g == len(starts) {
				starts = append(starts, start)
			} else if start.State != starts[g].State {
				others = append(others, start)
			}
		}
	}
	witnesses := make([]check.Witness, len(certificate))
	for i, w := range certificate {
		witnesses[i] = check.Witness(w)
	}
	err = check.Check(rules, slices.Concat(starts, others), check.Tables{
		Classes: tables.Classes, Bytes: tables.Bytes, Firsts: tables.Firsts, Runes: tables.Runes,
		Next: tables.Next, Winners: tables.Winners, Keywords: tables.Keywords,
	}, witnesses)
	if err != nil {
		return fmt.Errorf("the lexer tables are not proved to match the spec: %w", err)
	}
	return nil
}
