package workspace

import (
	"cmp"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A File is a text and its language. The text is parsed when its tree is first
// asked for, so one goroutine uses a File at a time, and its fields stay as they are.
type File struct {
	Path     string
	Language *Language
	Text     string // of at most syntax.MaxSize bytes
	Named    bool   // by the user, and not found in a folder

	isStdin   bool
	stdinName string
	root      red.Node
}

// Open reads a file that the user named. Its errors start with the file's name.
func (w *Workspace) Open(path string) (*File, error) {
	if w.isStdin(path) {
		return w.openStdin()
	}
	text, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	l, err := w.LanguageOf(path, "")
	if err != nil {
		return nil, err
	}
	return &File{Path: path, Language: l, Text: text, Named: true}, nil
}

func (w *Workspace) isStdin(path string) bool { return path == StdinPath && w.Stdin != nil }

func (w *Workspace) openStdin() (_ *File, err error) {
	if w.Chosen == nil && w.StdinName == "" {
		return nil, kindError{ErrUnknownLanguage, "standard input has no name to tell its language by"}
	}
	f := &File{Path: StdinPath, Named: true, isStdin: true, stdinName: w.StdinName}
	if f.Language, err = w.LanguageOf(w.StdinName, ""); err != nil {
		return nil, err
	}
	if f.Text, err = readText(w.Stdin, 0); err != nil {
		return nil, fileError(f.Name(), err)
	}
	return f, nil
}

// ReadFile returns the bytes of a file. One that is too large to parse gives
// syntax.ErrTooLarge, and is not read. Its errors start with the path.
func ReadFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fileError(path, err)
	}
	defer file.Close() //nolint:errcheck // it was only read
	var text string
	switch info, statErr := file.Stat(); {
	case statErr != nil:
		err = statErr
	case info.IsDir():
		err = errors.New("is a folder, where one file is wanted")
	case info.Size() > syntax.MaxSize:
		err = syntax.ErrTooLarge
	default:
		text, err = readText(file, int(info.Size()))
	}
	return text, fileError(path, err)
}

func readText(r io.Reader, sizeHint int) (string, error) {
	var text strings.Builder
	text.Grow(sizeHint)
	// A pipe has no size. Copying from a small file needs no large buffer.
	buffer := make([]byte, min(cmp.Or(sizeHint, 32<<10), 32<<10))
	if _, err := io.CopyBuffer(&text, io.LimitReader(r, syntax.MaxSize+1), buffer); err != nil {
		return "", err
	}
	if text.Len() > syntax.MaxSize {
		return "", syntax.ErrTooLarge
	}
	return text.String(), nil
}

// with returns a copy of f that has another text. root is its tree, if that is known.
func (f *File) with(text string, root red.Node) *File {
	changed := *f
	changed.Text, changed.root = text, root
	return &changed
}

// WithRoot returns a copy of f that has the text of a tree, which is of its language's Editing parser.
func (f *File) WithRoot(root red.Node) *File { return f.with(root.FullText(), root) }

// Name returns what messages call the file: its path, or "<stdin>".
func (f *File) Name() string {
	if f.isStdin {
		return "<stdin>"
	}
	return f.Path
}

// Root returns the file's tree, from [Language.Editing].
func (f *File) Root() red.Node {
	if !f.root.Exists() {
		f.root = mustParse(f.Language.Editing(), f.Text)
	}
	return f.root
}

// StrictRoot returns the file's tree from the language's own parser. It differs
// from Root only for a language with a lenient dialect.
func (f *File) StrictRoot() red.Node {
	if f.Language.Lenient == nil {
		return f.Root()
	}
	return mustParse(f.Language.Parser, f.Text)
}

func mustParse(p *parser.Language, text string) red.Node {
	root, err := p.Parse(text)
	if err != nil {
		panic("workspace: a File's " + err.Error())
	}
	return root
}

// SyntaxErrors returns those of Root, which keep the file from being changed.
func (f *File) SyntaxErrors() Diagnostics {
	return f.Diagnostics(f.Root().Diagnostics()...)
}

// Check returns the syntax errors of StrictRoot, and whatever else the language
// finds wrong there.
func (f *File) Check() Diagnostics {
	root := f.StrictRoot()
	if f.Language.Check != nil {
		return NewDiagnostics(f.Name(), root, f.Language.Check(root))
	}
	return NewDiagnostics(f.Name(), root, root.Diagnostics())
}

// TextOf returns a part of the text, with no copy.
func (f *File) TextOf(span syntax.Span) string { return f.Text[span.Start:span.End] }

// PathOnDisk returns the file's path, or "" for standard input.
func (f *File) PathOnDisk() string {
	if f.isStdin {
		return ""
	}
	return f.Path
}
