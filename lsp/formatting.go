package lsp

import (
	"context"
	"fmt"

	"go.lsp.dev/protocol"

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
// The formatter may be for another dialect than the file was opened with.
func (s *Server) AddFormatting(choose func(*File, *format.Options) (*format.Formatter, error)) {
	answer := func(id protocol.TextDocumentIdentifier, asked protocol.FormattingOptions, within *protocol.Range) ([]protocol.TextEdit, error) {
		f, err := s.File(id.URI)
		if err != nil {
			return nil, err
		}
		options := format.Options{Indent: int(min(asked.TabSize, format.MaxIndent)), Tabs: !asked.InsertSpaces && asked.TabSize > 0}
		formatter, err := choose(f, &options)
		if err != nil {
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
		return f.TextEdits(edits...)
	}

	s.Capabilities.DocumentFormattingProvider = protocol.Boolean(true)
	s.Capabilities.DocumentRangeFormattingProvider = protocol.Boolean(true)
	Handle(s, protocol.MethodTextDocumentFormatting, func(_ context.Context, p *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
		return answer(p.TextDocument, p.Options, nil)
	})
	Handle(s, protocol.MethodTextDocumentRangeFormatting, func(_ context.Context, p *protocol.DocumentRangeFormattingParams) ([]protocol.TextEdit, error) {
		return answer(p.TextDocument, p.Options, &p.Range)
	})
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
