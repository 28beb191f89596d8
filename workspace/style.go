package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/syntax"
)

// Conventions are what a project has told another formatter, such as prettier, about the files of a language.
type Conventions interface {
	// Apply changes o as they say for a file, which need not exist. Its error may wrap
	// [ErrIgnored] or [ErrUnknownSettings]. One goroutine calls it at a time.
	Apply(path string, o *format.Options) error
}

var (
	// ErrIgnored is wrapped by the error for a file that its project keeps from being formatted.
	ErrIgnored = errors.New("ignored")

	// ErrUnknownSettings is wrapped by the error for a file whose project has settings that cannot be read,
	// as in a script. A Style that has a width and an indentation of its own does without them.
	ErrUnknownSettings = errors.New("cannot tell the project's settings")
)

// A Style decides the options for formatting each file: what was set on it comes first, then the
// language's [Conventions], then .editorconfig. It reads each file of settings once. The zero value is
// ready, and once its Set methods have run it is safe for concurrent use.
type Style struct {
	overrides           []func(*format.Options)
	hasWidth, hasIndent bool

	mutex       sync.Mutex
	configs     *editorConfigs
	conventions map[*Language]Conventions
}

// SetWidth sets the columns in a line: a number, or "off". Like the other Set
// methods, it takes what a user typed and fits flag.Func.
func (s *Style) SetWidth(value string) error {
	s.hasWidth = true
	return s.override(setWidth, value)
}

// SetIndent sets one level of indentation: a number of spaces, or "tab".
func (s *Style) SetIndent(value string) error {
	s.hasIndent = true
	return s.override(setIndent, value)
}

// SetLineEnd sets the end of each line: "lf", "crlf" or "cr".
func (s *Style) SetLineEnd(value string) error { return s.override(setLineEnd, value) }

func (s *Style) override(set func(*format.Options, string) error, value string) error {
	if err := set(new(format.Options), value); err != nil {
		return err
	}
	s.overrides = append(s.overrides, func(o *format.Options) { _ = set(o, value) }) // the value was checked
	return nil
}

// Options returns base with what the style and the project say of a file, which need not exist.
func (s *Style) Options(l *Language, path string, base format.Options) (format.Options, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.configs == nil {
		s.configs, s.conventions = newEditorConfigs(), map[*Language]Conventions{}
	}
	settings, err := s.configs.settings(path)
	if err != nil {
		return base, err
	}
	o := withEditorConfig(base, settings)
	if l.NewConventions != nil {
		if s.conventions[l] == nil {
			s.conventions[l] = l.NewConventions()
		}
		err := s.conventions[l].Apply(path, &o)
		if err != nil && (!errors.Is(err, ErrUnknownSettings) || !s.hasWidth || !s.hasIndent) {
			return base, err
		}
	}
	for _, override := range s.overrides {
		override(&o)
	}
	return o, nil
}

func withEditorConfig(base format.Options, settings map[string]string) format.Options {
	o, size := base, settings["indent_size"]
	switch settings["indent_style"] {
	case "tab":
		o.Tabs = true
	case "space":
		o.Tabs = false
	default:
		o.Tabs = o.Tabs || size == "tab"
	}
	if o.Tabs || size == "tab" || size == "" {
		size = cmp.Or(settings["tab_width"], size)
	}
	// The format of .editorconfig asks that a value which is not understood,
	// "unset" among them, be ignored.
	_ = setIndentSize(&o, size)
	_ = setWidth(&o, settings["max_line_length"])
	_ = setLineEnd(&o, settings["end_of_line"])
	return o
}

func setWidth(o *format.Options, value string) error {
	width, err := strconv.Atoi(value)
	if value == "off" {
		width = syntax.MaxSize
	} else if err != nil || width < 1 {
		return errors.New(`want a number from 1 up, or "off"`)
	}
	o.Width = width
	return nil
}

func setIndent(o *format.Options, value string) error {
	o.Tabs = value == "tab"
	if o.Tabs {
		return nil
	}
	return setIndentSize(o, value)
}

func setIndentSize(o *format.Options, value string) error {
	indent, err := strconv.Atoi(value)
	if err != nil || indent < 1 || indent > format.MaxIndent {
		return fmt.Errorf(`want a number from 1 to %d, or "tab"`, format.MaxIndent)
	}
	o.Indent = indent
	return nil
}

var lineEnds = map[string]string{"lf": "\n", "crlf": "\r\n", "cr": "\r"}

func setLineEnd(o *format.Options, value string) error {
	end, ok := lineEnds[strings.ToLower(value)]
	if !ok {
		return errors.New("want lf, crlf or cr")
	}
	o.LineEnd = end
	return nil
}
