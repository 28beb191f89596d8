package lsp

import (
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// AddFormatting answers requests to format a document or a range. For each,
// choose returns the file's formatter. It gets the options that the client
// asked for, and may change them. Parts with syntax errors stay as they are.
// A file whose top level does not parse gets an error and no edits, since it may
// be in another format altogether.
//
// The formatter may be for another dialect than the file was opened with. If it is nil, there is none
// for the file's language, and a client that can hear so is offered none.
func (s *Server) AddFormatting(choose func(*File, *format.Options) (*format.Formatter, error)) {
	answer := func(id protocol.TextDocumentIdentifier, asked protocol.FormattingOptions, within *protocol.Range) ([]protocol.TextEdit, error) {
		f, err := s.File(id.URI)
		if err != nil {
			return nil, err
		}
		options := format.Options{Indent: int(min(asked.TabSize, format.MaxIndent)), Tabs: !asked.InsertSpaces && asked.TabSize > 0}
		formatter, err := choose(f, &options)
		if err != nil || formatter == nil {
			return nil, err
		}
		root := f.Root()
		if formatter.Language != f.Language() {
			if root, err = formatter.Language.Parse(root.FullText()); err != nil {
				return nil, err
			}
		}
		if stray := strayAtTopLevel(root); stray.Exists() {
			return nil, fmt.Errorf("%w: the file's top level does not parse as %s, from %v on",
				format.ErrRefused, f.Language().Name(), root.Location(stray.Span().Start))
		}
		var edits []syntax.Edit
		if within == nil {
			edits, err = formatter.Edits(root, options)
		} else {
			edits, err = formatter.RangeEdits(root, f.Span(*within), options)
		}
		if err != nil {
			return nil, err
		}
		return f.formattingEdits(edits)
	}

	offered := map[string]bool{} // by the client's name for a language
	Listen(s, protocol.MethodTextDocumentDidOpen, func(_ context.Context, p *openParams) error {
		f, err := s.File(uri.URI(p.TextDocument.URI))
		if err != nil || offered[f.languageID] {
			return err
		}
		if formatter, _ := choose(f, new(format.Options)); formatter == nil { // a request will tell of an error
			return nil
		}
		offered[f.languageID] = true
		return s.offerFormatting(f.languageID)
	})
	s.Capabilities.DocumentFormattingProvider = protocol.Boolean(true)
	s.Capabilities.DocumentRangeFormattingProvider = protocol.Boolean(true)
	Handle(s, protocol.MethodTextDocumentFormatting, func(_ context.Context, p *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
		return answer(p.TextDocument, p.Options, nil)
	})
	Handle(s, protocol.MethodTextDocumentRangeFormatting, func(_ context.Context, p *protocol.DocumentRangeFormattingParams) ([]protocol.TextEdit, error) {
		return answer(p.TextDocument, p.Options, &p.Range)
	})
}

// offerFormatting registers it for one language, with a client that takes that. Such a client
// keeps its own ways, as Neovim does for gq, in the other languages.
func (s *Server) offerFormatting(languageID string) error {
	options, err := protocol.Marshal(map[string][]map[string]string{"documentSelector": {{"language": languageID}}})
	if err != nil {
		return err
	}
	var params protocol.RegistrationParams
	add := func(method string, r registrable) {
		if r.IsDynamic {
			params.Registrations = append(params.Registrations,
				protocol.Registration{ID: method + " " + languageID, Method: method, RegisterOptions: options})
		}
	}
	add(protocol.MethodTextDocumentFormatting, s.client.TextDocument.Formatting)
	add(protocol.MethodTextDocumentRangeFormatting, s.client.TextDocument.RangeFormatting)
	raw, err := protocol.Marshal(&params)
	if err != nil || params.Registrations == nil {
		return err
	}
	id := jsonrpc2.NewStringID("format " + languageID) // the answer does not matter
	return writeMessage(s.out, jsonrpc2.NewCall(id, protocol.MethodClientRegisterCapability, raw))
}

// formattingEdits is TextEdits, but one that adds the last line break ends past the last line. That
// means the same, and only so does Neovim not add a line break of its own.
func (f *File) formattingEdits(edits []syntax.Edit) ([]protocol.TextEdit, error) {
	converted, err := f.TextEdits(edits...)
	if len(converted) == 0 {
		return converted, err
	}
	last, end := &converted[len(converted)-1], f.Position(f.Root().FullSpan().End)
	if last.Range.End == end && end.Character > 0 && strings.HasSuffix(last.NewText, "\n") {
		last.Range.End = protocol.Position{Line: end.Line + 1}
	}
	return converted, err
}

// strayAtTopLevel returns the first tokens that the parser skipped in the root or
// in a list of the root, as it does the second record of JSON Lines.
func strayAtTopLevel(root red.Node) red.Node {
	if !root.HasErrors() {
		return red.Node{}
	}
	for child := range root.Children() {
		if child.Kind() == syntax.Skipped {
			return child
		}
		if !child.IsList() {
			continue
		}
		for element := range child.Children() {
			if element.Kind() == syntax.Skipped {
				return element
			}
		}
	}
	return red.Node{}
}
