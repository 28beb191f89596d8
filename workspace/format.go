package workspace

import (
	"cmp"
	"errors"
	"strings"

	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/rewrite"
)

// ErrNoFormatter is wrapped by the error for a language that has no formatter.
var ErrNoFormatter = errors.New("there is no formatter")

// FormatterFor returns the language's formatter for a file.
func (l *Language) FormatterFor(path string) (*format.Formatter, error) {
	if l.Formatter == nil {
		why := cmp.Or(l.NoFormatter, "there is no formatter for "+l.Name())
		return nil, kindError{ErrNoFormatter, "not formatted: " + why}
	}
	return l.Formatter(path), nil
}

// Format returns the formatted text of a file. Its error is rewrite.ErrBroken for
// a file with syntax errors, or wraps [ErrNoFormatter], [ErrIgnored] or format.ErrRefused.
// Any other is about the project's settings.
func (s *Style) Format(f *File) (string, error) {
	formatter, err := f.Language.FormatterFor(f.settingsPath())
	if err != nil {
		return "", err
	}
	options, err := s.Options(f.Language, f.settingsPath(), format.Options{})
	if err != nil {
		return "", err
	}
	if f.Root().HasErrors() {
		return "", rewrite.ErrBroken
	}
	return formatter.Text(f.Root(), options)
}

// settingsPath returns the name that decides how the file is formatted. Standard
// input with none counts as a file of its language in the working folder.
func (f *File) settingsPath() string {
	switch {
	case !f.isStdin:
		return f.Path
	case f.stdinName != "":
		return f.stdinName
	case len(f.Language.Files) > 0:
		return strings.ReplaceAll(f.Language.Files[0], "*", "stdin")
	default:
		return "stdin"
	}
}
