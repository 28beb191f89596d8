package lang

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/holly-syntax/holly/config"
	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/lang/json/jsonedit"
	"github.com/holly-syntax/holly/lang/toml"
	"github.com/holly-syntax/holly/lang/toml/tomledit"
	"github.com/holly-syntax/holly/lang/yaml"
	"github.com/holly-syntax/holly/lang/yaml/yamledit"
	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

// prettierFiles are where prettier looks for its settings in a folder, in its order.
var prettierFiles = []string{
	"package.json", "package.yaml",
	".prettierrc", ".prettierrc.json", ".prettierrc.yml", ".prettierrc.yaml", ".prettierrc.json5",
	".prettierrc.js", "prettier.config.js", ".prettierrc.ts", "prettier.config.ts",
	".prettierrc.mjs", "prettier.config.mjs", ".prettierrc.mts", "prettier.config.mts",
	".prettierrc.cjs", "prettier.config.cjs", ".prettierrc.cts", "prettier.config.cts",
	".prettierrc.toml",
}

// prettierSettings are those of one file, or why they cannot be known.
type prettierSettings struct {
	path string
	err  error

	options   prettierOptions
	overrides []prettierOverride
}

// prettierOptions are the ones that holly follows. Each is nil if it is not set.
type prettierOptions struct {
	printWidth *float64 // which may be infinite
	tabWidth   *float64 // JavaScript has one kind of number, so 4.0 is 4
	useTabs    *bool
	endOfLine  *string
}

type prettierOverride struct {
	files, excludeFiles []string
	options             prettierOptions
}

// prettierSettingsIn returns those of a folder, or nil if it has none.
func prettierSettingsIn(folder string) *prettierSettings {
	for _, name := range prettierFiles {
		s := &prettierSettings{path: filepath.Join(folder, name)}
		if info, err := os.Stat(s.path); err != nil || info.IsDir() {
			continue
		}
		value, err := readSettings(s.path)
		if err == nil && value == nil {
			continue
		}
		if s.err = err; err == nil {
			s.err = s.decode(value)
		}
		return s
	}
	return nil
}

// readSettings returns the value in a file. For a package's manifest, that is its member "prettier", or nil.
func readSettings(file string) (*data.Value, error) {
	parser, syntaxOf := yaml.Language, yamledit.Format
	switch filepath.Ext(file) {
	case ".json", ".json5":
		parser, syntaxOf = json.JSON5, jsonedit.Format(json.JSON5)
	case ".toml":
		parser, syntaxOf = toml.Language, tomledit.Format
	case ".prettierrc", ".yml", ".yaml":
	default:
		return nil, fmt.Errorf("%w: they are in %s, a script that holly does not run", workspace.ErrUnknownSettings, file)
	}
	text, err := workspace.ReadFile(file)
	isManifest := strings.HasPrefix(filepath.Base(file), "package.")
	if err != nil || isManifest && !strings.Contains(text, "prettier") {
		return nil, err
	}
	root, _ := parser.Parse(text) // ReadFile has checked its size
	if mistakes := root.Diagnostics(); len(mistakes) > 0 {
		return nil, fmt.Errorf("%s:%v: %s", file, root.Location(mistakes[0].Span.Start), mistakes[0].Message)
	}
	var value *data.Value
	document, err := config.Open(syntaxOf, root)
	if err == nil {
		value, err = document.Get("")
	}
	if errors.Is(err, config.ErrNotFound) { // the file is empty
		value = data.NewMap()
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if isManifest {
		return member(value, "prettier"), nil
	}
	return value, nil
}

// member returns one of a map, or nil if it is absent or null.
func member(v *data.Value, key string) *data.Value {
	if v = v.Resolved(); v.Kind == data.Map {
		if entry := v.Member(key); entry != nil && entry.Value.Resolved().Kind != data.Null {
			return entry.Value.Resolved()
		}
	}
	return nil
}

// decode takes the settings from a value. A string names another file or a package, which has them.
func (s *prettierSettings) decode(value *data.Value) (err error) {
	if value.Kind == data.String && strings.HasPrefix(value.Text, ".") {
		if value, err = readSettings(filepath.Join(filepath.Dir(s.path), value.Text)); err != nil || value == nil {
			return err
		}
	}
	if value.Kind == data.String {
		return fmt.Errorf("%w: %s takes them from %q, which holly does not load",
			workspace.ErrUnknownSettings, s.path, value.Text)
	}
	err = s.options.decode(value)
	if overrides := member(value, "overrides"); err == nil && overrides != nil {
		s.overrides, err = decodeOverrides(overrides)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", s.path, err)
	}
	return nil
}

func (p *prettierOptions) decode(v *data.Value) error {
	if v.Kind != data.Map {
		return fmt.Errorf("the options are %v, and not a map", v.Kind)
	}
	return errors.Join(
		decodeMember(v, "printWidth", "a number", &p.printWidth),
		decodeMember(v, "tabWidth", "a number", &p.tabWidth),
		decodeMember(v, "useTabs", "true or false", &p.useTabs),
		decodeMember(v, "endOfLine", "a string", &p.endOfLine))
}

// decodeMember reads one of a map, if it is there. Its error says what is wanted, and names no type of Go.
func decodeMember[T any](v *data.Value, key, wanted string, into *T) error {
	if m := member(v, key); m != nil && m.Decode(into) != nil {
		return fmt.Errorf("%q is %v, and not %s", key, m.Kind, wanted)
	}
	return nil
}

func decodeOverrides(list *data.Value) (overrides []prettierOverride, err error) {
	if list.Kind != data.List {
		return nil, fmt.Errorf(`"overrides" is %v, and not a list`, list.Kind)
	}
	for _, entry := range list.Entries() {
		var o prettierOverride
		if options := member(entry.Value, "options"); options != nil {
			err = o.options.decode(options)
		}
		err = errors.Join(err, decodeGlobs(entry.Value, "files", &o.files),
			decodeGlobs(entry.Value, "excludeFiles", &o.excludeFiles))
		if err != nil {
			return nil, fmt.Errorf(`in "overrides": %w`, err)
		}
		if o.options != (prettierOptions{}) { // most are about other options, and their globs do not matter
			overrides = append(overrides, o)
		}
	}
	return overrides, nil
}

// decodeGlobs reads a member that is one glob, or a list of them.
func decodeGlobs(override *data.Value, key string, into *[]string) error {
	if globs := member(override, key); globs != nil && globs.Kind == data.String {
		*into = []string{globs.Text}
		return nil
	}
	return decodeMember(override, key, "a glob or a list of globs", into)
}

// apply changes o as the settings say for a file.
func (s *prettierSettings) apply(file string, o *format.Options) error {
	if s.err != nil {
		return s.err
	}
	err := s.options.apply(o)
	for _, override := range s.overrides {
		if err != nil {
			break
		}
		var holds bool
		if holds, err = override.holdsFor(below(s.path, file)); holds {
			err = override.options.apply(o)
		}
	}
	if err != nil {
		return fmt.Errorf("%s: %w", s.path, err)
	}
	return nil
}

func (p prettierOptions) apply(o *format.Options) error {
	if p.printWidth != nil {
		if !(*p.printWidth >= 0) {
			return fmt.Errorf("printWidth is %v, and must not be negative", *p.printWidth)
		}
		o.Width = int(min(max(*p.printWidth, 1), syntax.MaxSize))
	}
	if p.tabWidth != nil {
		width := *p.tabWidth
		if width < 1 || width > format.MaxIndent || width != math.Trunc(width) {
			return fmt.Errorf("tabWidth is %v, and holly takes a whole number from 1 to %d", width, format.MaxIndent)
		}
		o.Indent = int(width)
	}
	if p.useTabs != nil {
		o.Tabs = *p.useTabs
	}
	if p.endOfLine != nil {
		end, ok := map[string]string{"lf": "\n", "crlf": "\r\n", "cr": "\r", "auto": ""}[*p.endOfLine]
		if !ok {
			return fmt.Errorf("endOfLine is %q, and must be lf, crlf, cr or auto", *p.endOfLine)
		}
		o.LineEnd = end
	}
	return nil
}

// holdsFor reports whether the override is for a file. Where a glob has no slash, it and the
// exclusions are compared with the file's name alone.
func (o prettierOverride) holdsFor(file string) (holds bool, err error) {
	matches := func(name string) func(string) bool {
		return func(glob string) bool {
			ok, bad := matchGlob(glob, name)
			err = errors.Join(err, bad)
			return ok
		}
	}
	holds = slices.ContainsFunc(o.files, func(glob string) bool {
		name := file
		if !strings.Contains(glob, "/") {
			name = path.Base(file)
		}
		return matches(name)(glob) && !slices.ContainsFunc(o.excludeFiles, matches(name))
	})
	return holds && err == nil, err
}

// alternatives matches "@(a|b)" and "(a|b)", which mean "{a,b}".
var alternatives = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(^|[^?*+!@])@?\(([^()]*\|[^()]*)\)`)
})

func matchGlob(glob, name string) (bool, error) {
	plain, isNegated := strings.CutPrefix(glob, "!")
	plain = alternatives().ReplaceAllStringFunc(plain, func(group string) string {
		return strings.NewReplacer("@(", "{", "(", "{", "|", ",", ")", "}").Replace(group)
	})
	ok, err := doublestar.Match(strings.TrimPrefix(plain, "./"), name)
	if err != nil || strings.HasPrefix(glob, "!(") || strings.Contains(plain, "(") {
		return false, fmt.Errorf("%w: holly does not know the glob %q", workspace.ErrUnknownSettings, glob)
	}
	return ok != isNegated, nil
}
