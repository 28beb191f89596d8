package rules

import (
	"errors"
	"fmt"

	"github.com/holly-syntax/holly/workspace"
)

// Test runs one of a rule's examples with that rule alone. Its error is a [Mistake].
func (s *Set) Test(r *Rule, e Example) error {
	if err := s.Only(r).test(&workspace.File{Language: r.Language, Text: e.Code}, e); err != nil {
		return &Mistake{e.Where, r.ID + ": " + err.Error()}
	}
	return nil
}

func (s *Set) test(f *workspace.File, e Example) error {
	if mistakes := f.Root().Diagnostics(); len(mistakes) > 0 {
		return fmt.Errorf("the example is no whole file of %s: %v: %s",
			f.Language.Name(), f.Root().Location(mistakes[0].Span.Start), mistakes[0].Message)
	}
	found, err := s.Scan(f)
	switch {
	case err != nil:
		return err
	case !e.Matches && len(found) > 0:
		return fmt.Errorf("valid code has a finding at %v: %s", found[0].Position, f.TextOf(found[0].Span))
	case e.Matches && len(found) == 0:
		return errors.New("invalid code has no finding")
	case e.Fixed == nil:
		return nil
	}
	result := s.Fix(f, found, FixOptions{})
	switch {
	case result.Err != nil:
		return result.Err
	case result.Change.New == *e.Fixed:
		return nil
	case len(result.Skipped) > 0:
		return fmt.Errorf("the fix was skipped: %w", result.Skipped[0])
	default:
		return fmt.Errorf("the fix gives\n%s\nand not\n%s", result.Change.New, *e.Fixed)
	}
}
