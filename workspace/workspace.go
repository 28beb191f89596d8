package workspace

import (
	"cmp"
	"errors"
	"io"
)

// ErrUnknownLanguage is wrapped by the error for a file whose name belongs to no
// language, when none was chosen.
var ErrUnknownLanguage = errors.New("cannot tell the language from the name")

// StdinPath is the path that stands for [Workspace.Stdin].
const StdinPath = "-"

// A Workspace says which files a tool reads, and in which language. It needs
// Languages or Chosen. It must not change while it is in use.
type Workspace struct {
	Languages Languages

	// Chosen is the language of every file, whatever its name. A walk then takes
	// only the files of that language and of its dialects in Languages.
	Chosen *Language

	// All makes a walk take what it would leave out: see [LeftOut].
	All bool

	// Exclude makes a walk pass over more. The patterns are read as the lines of
	// a .gitignore in the working folder or, for a folder outside it, in that one.
	Exclude []string

	// Stdin, if set, is what the path "-" reads. StdinName is the path, which
	// need not exist, that gives it a language and settings.
	Stdin     io.Reader
	StdinName string

	// Progress, if set, is called after each file of a walk with their number so
	// far, on the goroutine that takes the results.
	Progress func(files int)
}

// LanguageOf returns the language of a file: the chosen one, or else that of its
// name, or else the one that editorID names. That is an editor's name for the
// language, and may be empty. It also counts where the file's language has a
// lenient dialect, and it names another dialect.
func (w *Workspace) LanguageOf(path, editorID string) (*Language, error) {
	l := w.Chosen
	if l == nil {
		l = w.Languages.ForFile(path)
		byID := w.Languages.forEditor(editorID)
		if l == nil || byID != nil && l.Lenient != nil && byID.family() == l.family() {
			l = byID
		}
	}
	candidates := Languages{l}
	if l == nil {
		candidates = w.Languages // one of them may know what the file is
	}
	for _, c := range candidates {
		if err := c.reject(path, editorID); err != nil {
			return nil, fileError(path, err)
		}
	}
	if l == nil {
		return nil, fileError(path, ErrUnknownLanguage)
	}
	return l, nil
}

// walkedLanguage returns the language in which a walk takes a file, or nil.
func (w *Workspace) walkedLanguage(path string) *Language {
	if w.Chosen != nil && (Languages{w.Chosen}).ForFile(path) != nil {
		return w.Chosen
	}
	l := w.Languages.ForFile(path)
	if l == nil || w.Chosen != nil && (l.Family == "" || l.Family != w.Chosen.Family) {
		return nil
	}
	return cmp.Or(w.Chosen, l)
}
