package lsp

import (
	"errors"

	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

// NewWorkspaceServer returns a server for the languages of a workspace, with their
// checks and formatters. What the project says at the time of a request comes
// before what the client asks for.
func NewWorkspaceServer(w *workspace.Workspace) *Server {
	languages := map[*parser.Language]*workspace.Language{} // of the files that were opened
	s := NewServer(func(path, id string) *parser.Language {
		l, err := w.LanguageOf(path, id)
		if err != nil {
			return nil
		}
		languages[l.Parser] = l
		return l.Parser
	})
	s.Check = func(f *File) []syntax.Diagnostic {
		if check := languages[f.Language()].Check; check != nil && !f.Root().HasErrors() {
			return check(f.Root())
		}
		return nil
	}
	s.AddFormatting(func(f *File, o *format.Options) (*format.Formatter, error) {
		if languages[f.Language()].Formatter == nil {
			return nil, nil
		}
		formatter, err := languages[f.Language()].FormatterFor(f.Path())
		if err == nil && f.URI.IsFile() {
			*o, err = new(workspace.Style).Options(languages[f.Language()], f.Path(), *o)
		}
		if errors.Is(err, workspace.ErrIgnored) {
			return nil, nil
		}
		return formatter, err
	})
	return s
}
