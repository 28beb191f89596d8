package lsp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/syntax"
)

// MaxDiagnostics is the most mistakes that are published for a file, so that a
// keystroke costs no more in a file that is all mistakes.
const MaxDiagnostics = 100

func (s *Server) addSync() {
	s.Capabilities.TextDocumentSync = &protocol.TextDocumentSyncOptions{
		OpenClose: new(true),
		Change:    new(protocol.TextDocumentSyncKindIncremental),
		Save:      protocol.Boolean(true),
	}
	Listen(s, protocol.MethodTextDocumentDidOpen, s.didOpen)
	Listen(s, protocol.MethodTextDocumentDidChange, s.didChange)
	Listen(s, protocol.MethodTextDocumentDidSave, s.didSave)
	Listen(s, protocol.MethodTextDocumentDidClose, s.didClose)
}

// A text is a string that must be UTF-8. The decoder would put U+FFFD for a bad
// byte, and the columns after it would no longer be the client's.
type text string

func (t *text) UnmarshalJSON(raw []byte) error {
	if !utf8.Valid(raw) {
		return errors.New("the text is not UTF-8")
	}
	return protocol.Unmarshal(raw, (*string)(t))
}

// openParams is protocol.DidOpenTextDocumentParams with the URI as it was sent.
// The decoder respells a uri.URI, and not every client knows it again.
type openParams struct {
	TextDocument struct {
		URI        string `json:"uri"`
		LanguageID string `json:"languageId"`
		Version    int32  `json:"version"`
		Text       text   `json:"text"`
	} `json:"textDocument"`
}

func (s *Server) didOpen(_ context.Context, params *openParams) error {
	item := params.TextDocument
	key := canonical(uri.URI(item.URI))
	delete(s.files, key)
	f := &File{URI: uri.URI(item.URI), Version: item.Version, languageID: item.LanguageID, encoding: s.encoding}
	lang := s.languageOf(f.Path(), item.LanguageID)
	if lang == nil {
		s.files[key] = nil
		return fmt.Errorf("no language is known for %q", item.URI)
	}
	var err error
	if f.doc, err = incremental.Open(lang, string(item.Text)); err != nil {
		return fmt.Errorf("%s: %w", item.URI, err)
	}
	f.doc.SetHistoryLimit(0) // undo is the client's
	s.files[key] = f
	return s.publish(f)
}

// changeParams is protocol.DidChangeTextDocumentParams without its union, whose
// decoder takes a change with a malformed range for the whole text. The changes
// are decoded later, when it is known which file a bad one leaves stale.
type changeParams struct {
	TextDocument   protocol.VersionedTextDocumentIdentifier `json:"textDocument"`
	ContentChanges protocol.LSPAny                          `json:"contentChanges"`
}

type contentChange struct {
	Range *struct {
		Start *protocol.Position `json:"start"`
		End   *protocol.Position `json:"end"`
	} `json:"range"`
	Text *text `json:"text"`
}

func (s *Server) didChange(_ context.Context, params *changeParams) error {
	f, err := s.File(params.TextDocument.URI)
	if err != nil {
		return err
	}
	var changes []contentChange
	if err = protocol.Unmarshal(params.ContentChanges, &changes); err == nil {
		err = f.applyAll(changes)
	}
	if err != nil {
		f.stale = true
		return fmt.Errorf("%s: %w", f.URI, err)
	}
	f.stale = f.stale && !slices.ContainsFunc(changes, func(c contentChange) bool { return c.Range == nil })
	f.Version, f.IsEdited = params.TextDocument.Version, true
	return s.publish(f)
}

// applyAll makes all of the changes or none. Each counts its positions in the
// text that the one before left.
func (f *File) applyAll(changes []contentChange) error {
	_, err := f.doc.Transact(func() error {
		for _, change := range changes {
			if err := f.apply(change); err != nil {
				return err
			}
		}
		return nil
	})
	return err
}

func (f *File) apply(change contentChange) error {
	r := change.Range
	switch {
	case change.Text == nil:
		return errors.New("a change has no text")
	case r == nil:
		_, err := f.doc.SetText(string(*change.Text))
		return err
	case r.Start == nil || r.End == nil:
		return errors.New("the range of a change lacks its start or its end")
	}
	span := f.Span(protocol.Range{Start: *r.Start, End: *r.End})
	if span.Len() < 0 {
		return errors.New("the range of a change ends before it starts")
	}
	_, err := f.doc.Edit(syntax.Edit{Span: span, Text: string(*change.Text)})
	return err
}

func (s *Server) didSave(_ context.Context, params *protocol.DidSaveTextDocumentParams) error {
	f, err := s.File(params.TextDocument.URI)
	if err != nil {
		return err
	}
	f.IsEdited = false
	return s.publish(f)
}

func (s *Server) didClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	f, err := s.File(params.TextDocument.URI)
	delete(s.files, canonical(params.TextDocument.URI))
	if err != nil {
		return err
	}
	return s.Notify(protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{URI: f.URI})
}

func (s *Server) publish(f *File) error {
	var found []syntax.Diagnostic
	for d := range f.Root().DiagnosticsIn(f.Root().FullSpan()) {
		if found = append(found, d); len(found) > MaxDiagnostics {
			break
		}
	}
	if s.Check != nil {
		found = append(found, s.Check(f)...)
	}
	if len(found) > MaxDiagnostics {
		found = found[:MaxDiagnostics+1]
		found[MaxDiagnostics].Message = fmt.Sprintf("more than %d errors; the rest are not shown", MaxDiagnostics)
	}
	params := &protocol.PublishDiagnosticsParams{URI: f.URI, Version: protocol.NewOptional(f.Version)}
	for _, d := range found {
		params.Diagnostics = append(params.Diagnostics, protocol.Diagnostic{
			Range:    f.Range(d.Span),
			Severity: protocol.DiagnosticSeverityError,
			Source:   protocol.NewOptional("holly"),
			Message:  protocol.String(d.Message),
		})
	}
	if s.Lint != nil {
		more := s.Lint(f)
		params.Diagnostics = append(params.Diagnostics, more[:min(len(more), MaxDiagnostics)]...)
	}
	return s.Notify(protocol.MethodTextDocumentPublishDiagnostics, params)
}
