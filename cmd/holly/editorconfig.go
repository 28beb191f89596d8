package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/editorconfig/editorconfig-core-go/v2"
	"gopkg.in/ini.v1"
)

// editorConfigs reads .editorconfig files for the library, each once. Its own
// reader merges a section with an earlier one of the same name, which then loses
// to the sections between them, and it joins a line that ends in a backslash
// with the next.
type editorConfigs struct {
	*editorconfig.CachedParser
	files map[string]*editorconfig.Editorconfig

	// mistake is the last that was found, without the library's wrapping.
	mistake error
}

func newEditorConfigs() *editorConfigs {
	return &editorConfigs{CachedParser: editorconfig.NewCachedParser(), files: map[string]*editorconfig.Editorconfig{}}
}

// properties returns what holds for a file, which need not exist, in lower case.
func (e *editorConfigs) properties(path string) (map[string]string, error) {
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

// ParseIniGraceful is the library's way to ask for a file.
func (e *editorConfigs) ParseIniGraceful(path string) (config *editorconfig.Editorconfig, warning, err error) {
	if config = e.files[path]; config != nil {
		return config, nil, nil
	}
	if config, err = readEditorConfig(path); err != nil {
		e.mistake = fileError(path, err)
		return nil, nil, err
	}
	e.files[path] = config
	return config, nil, nil
}

// readEditorConfig takes a file that does not exist for an empty one.
func readEditorConfig(path string) (*editorconfig.Editorconfig, error) {
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	file, err := ini.LoadSources(ini.LoadOptions{AllowNonUniqueSections: true, IgnoreContinuation: true, InsensitiveKeys: true}, text)
	switch {
	case err != nil && !utf8.Valid(text):
		return nil, errors.New("the file is not UTF-8: save it as UTF-8")
	case err != nil:
		return nil, errors.New(strings.TrimSpace(err.Error()))
	}
	config := new(editorconfig.Editorconfig)
	for _, section := range file.Sections() {
		properties := section.KeysHash()
		for name, value := range properties {
			properties[name] = strings.ToLower(value)
		}
		switch glob := section.Name(); {
		case glob == ini.DefaultSection:
			config.Root = config.Root || properties["root"] == "true"
		case !isGlob(glob):
			return nil, fmt.Errorf("the section [%s] is not a valid pattern", glob)
		default:
			config.Definitions = append(config.Definitions, &editorconfig.Definition{Selector: glob, Raw: properties})
		}
	}
	return config, nil
}

// isGlob reports whether the library can match with a pattern.
func isGlob(pattern string) (ok bool) {
	defer func() { _ = recover() }() // it panics on some that lack a closing bracket
	_, err := editorconfig.FnmatchCase(pattern, "")
	return err == nil
}
