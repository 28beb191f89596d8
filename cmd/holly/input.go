package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// stdinPath is the path that stands for standard input.
const stdinPath = "-"

var errWriteStdin = errors.New("-w cannot write to standard input")

// An input is a file that a command works on.
type input struct {
	path  string
	lang  *language
	named bool // by the user, and not found by a walk
	text  string
}

// name returns what messages call the input.
func (in *input) name() string {
	if in.path == stdinPath {
		return "<stdin>"
	}
	return in.path
}

// parse returns the tree of the input, which is within the size limit.
func (in *input) parse() red.Node {
	root, _ := in.lang.Parse(in.text)
	return root
}

// open reads the one file that a command takes.
func (a *app) open(s *selector, path string) (*input, error) {
	in := &input{path: path, named: true}
	return in, a.read(s, in)
}

// read fills in the language and the text. It refuses a file that is too large
// before it reads any of it.
func (a *app) read(s *selector, in *input) (err error) {
	var text strings.Builder
	source := a.stdin
	if in.path != stdinPath {
		file, size, err := openFile(in.path)
		if err != nil {
			return fileError(in.name(), err)
		}
		defer file.Close() //nolint:errcheck // it was only read
		text.Grow(size)
		source = file
	}
	if in.lang, err = s.named(in.path); err != nil {
		return err
	}
	if _, err = io.Copy(&text, io.LimitReader(source, syntax.MaxSize+1)); err == nil && text.Len() > syntax.MaxSize {
		err = syntax.ErrTooLarge
	}
	in.text = text.String()
	return fileError(in.name(), err)
}

func openFile(path string) (file *os.File, size int, err error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, 0, err
	case info.IsDir():
		return nil, 0, errors.New("is a folder, and this command takes one file")
	case info.Size() > syntax.MaxSize:
		return nil, 0, syntax.ErrTooLarge
	}
	file, err = os.Open(path)
	return file, int(info.Size()), err
}

// fileError puts the file's name first, in place of the system call's.
func fileError(name string, err error) error {
	if err == nil {
		return nil
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
