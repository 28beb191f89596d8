package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/editorconfig/editorconfig-core-go/v2"

	"github.com/holly-syntax/holly/syntax"
)

// usedSettings are the settings of .editorconfig that a Style reads.
var usedSettings = []string{"root", "indent_style", "indent_size", "tab_width", "max_line_length", "end_of_line"}

// editorConfigs reads .editorconfig files for the library, each once. The library
// matches the sections and merges their settings. Its own reader is one for INI
// files, which takes a quote or a backslash in any value to go on in the next
// line, and merges a section with an earlier one of the same name.
type editorConfigs struct {
	*editorconfig.CachedParser
	files map[string]*editorconfig.Editorconfig

	// mistake is the last that was found, without the library's wrapping.
	mistake error
}

func newEditorConfigs() *editorConfigs {
	return &editorConfigs{CachedParser: editorconfig.NewCachedParser(), files: map[string]*editorconfig.Editorconfig{}}
}

// settings returns what holds for a file, which need not exist, in lower case.
func (e *editorConfigs) settings(path string) (map[string]string, error) {
	e.mistake = nil
	definition, _, err := (&editorconfig.Config{Parser: e}).LoadGraceful(path)
	switch {
	case e.mistake != nil:
		return nil, e.mistake
	case err != nil:
		return nil, err
	}
	return definition.Raw, nil
}

// ParseIniGraceful is the library's way to ask for a file. One that does not
// exist counts as empty.
func (e *editorConfigs) ParseIniGraceful(path string) (config *editorconfig.Editorconfig, warning, err error) {
	if config = e.files[path]; config != nil {
		return config, nil, nil
	}
	text, err := os.ReadFile(path)
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		config, err = parseEditorConfig(string(text))
	}
	if err != nil {
		e.mistake = fileError(path, err)
		return nil, nil, err
	}
	e.files[path] = config
	return config, nil, nil
}

func parseEditorConfig(text string) (*editorconfig.Editorconfig, error) {
	if strings.ContainsRune(text, 0) {
		return nil, errors.New("the file is not UTF-8: save it as UTF-8")
	}
	config := new(editorconfig.Editorconfig)
	preamble := map[string]string{}
	section := preamble
	afterUnused := false // a line that is no setting may be more of the last one's value
	isBreak := func(r rune) bool { return r == '\n' || r == '\r' }
	for line := range strings.FieldsFuncSeq(strings.TrimPrefix(text, syntax.ByteOrderMark), isBreak) {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#' || line[0] == ';':
		case line[0] == '[':
			glob, err := parseSection(line)
			if err != nil {
				return nil, err
			}
			section, afterUnused = map[string]string{}, false
			config.Definitions = append(config.Definitions, &editorconfig.Definition{Selector: glob, Raw: section})
		case strings.ContainsAny(line, "=:"):
			name, value := parseSetting(line)
			afterUnused = !slices.Contains(usedSettings, name)
			section[name] = value
		case !afterUnused || slices.Contains(usedSettings, strings.ToLower(strings.Fields(line)[0])):
			return nil, fmt.Errorf("key-value delimiter not found: %s", Printable(line))
		}
	}
	config.Root = preamble["root"] == "true"
	return config, nil
}

// parseSection returns the glob of a line such as "[*.json]".
func parseSection(line string) (string, error) {
	end := strings.LastIndexByte(line, ']')
	if end < 0 {
		return "", fmt.Errorf("the section %s lacks its closing bracket", Printable(line))
	}
	if !isGlob(line[1:end]) {
		return "", fmt.Errorf("the section %s is not a valid pattern", Printable(line[:end+1]))
	}
	return line[1:end], nil
}

// parseSetting splits a line such as "indent_size = 4". The values that are used
// are single words, so a comment after one and quotes around it are dropped.
func parseSetting(line string) (name, value string) {
	line = strings.ToLower(line)
	at := strings.IndexAny(line, "=:")
	name, value = line[:at], line[at+1:]
	if comment := strings.IndexAny(value, "#;"); comment >= 0 {
		value = value[:comment]
	}
	return strings.TrimSpace(name), strings.Trim(strings.TrimSpace(value), `"'`)
}

// isGlob reports whether the library can match with a pattern.
func isGlob(pattern string) (ok bool) {
	defer func() { _ = recover() }() // it panics on some that lack a closing bracket
	_, err := editorconfig.FnmatchCase(pattern, "")
	return err == nil
}
