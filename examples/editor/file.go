package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"unicode/utf8"

	"github.com/holly-syntax/holly/files"
	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/workspace"
)

// languageOf returns the language of a grammar, if its path is given, or else that of a file. It returns
// nil for plain text.
func languageOf(path, grammar string) (*parser.Language, error) {
	if grammar != "" {
		l, err := lang.Load(grammar)
		if err != nil {
			return nil, err
		}
		return l.Parser, nil
	}
	if l := lang.All().ForFile(path); l != nil {
		return l.Editing(), nil
	}
	return nil, nil
}

// readFile returns the text of a file. It refuses another encoding than UTF-8,
// which the first key typed would damage.
func readFile(path string) (string, error) {
	text, err := workspace.ReadFile(path)
	if !utf8.ValidString(text) {
		return "", fmt.Errorf("%s: the file is not UTF-8; if it is Latin-1 or UTF-16, save it as UTF-8", path)
	}
	return text, err
}

// save replaces the file atomically, unless another program has changed it.
func (b *buffer) save() error {
	if created, err := os.OpenFile(b.path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o666); err == nil {
		b.onDisk = ""
		if err := created.Close(); err != nil {
			return err
		}
	} else if !errors.Is(err, fs.ErrExist) {
		return err
	}
	text := b.doc.Root().FullText()
	if err := files.Write(files.Change{Path: b.path, Old: b.onDisk, New: text}); err != nil {
		return err
	}
	b.onDisk = text
	b.doc.SetSaved()
	return nil
}

// reload takes the text from disk as one more step, so it can be undone.
func (b *buffer) reload() error {
	text, err := readFile(b.path)
	if err != nil {
		return err
	}
	if _, err := b.doc.SetText(text); err != nil {
		return err
	}
	b.loaded(text)
	return nil
}
