package lsp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/scope"
	"github.com/holly-syntax/holly/syntax"
)

// This file answers questions about a name, within its file.

func (s *Server) addNames() {
	s.Capabilities.DefinitionProvider = protocol.Boolean(true)
	s.Capabilities.ReferencesProvider = protocol.Boolean(true)
	s.Capabilities.DocumentHighlightProvider = protocol.Boolean(true)
	s.Capabilities.RenameProvider = &protocol.RenameOptions{PrepareProvider: new(true)}
	Handle(s, protocol.MethodTextDocumentDefinition, s.definition)
	Handle(s, protocol.MethodTextDocumentReferences, s.references)
	Handle(s, protocol.MethodTextDocumentDocumentHighlight, s.highlights)
	Handle(s, protocol.MethodTextDocumentPrepareRename, s.prepareRename)
	Handle(s, protocol.MethodTextDocumentRename, s.rename)
}

// Scopes returns what the names of the file's current text mean.
func (f *File) Scopes() *scope.File {
	if f.scopes == nil || f.scopesOf != f.Root().Green() {
		f.scopes, f.scopesOf = scope.New(f.Language(), f.Root()), f.Root().Green()
	}
	return f.scopes
}

// nameAt returns the name that the cursor is in or right behind, or the zero Name.
func (s *Server) nameAt(p protocol.TextDocumentPositionParams) (*File, scope.Name, error) {
	f, err := s.File(p.TextDocument.URI)
	if err != nil {
		return nil, scope.Name{}, err
	}
	cursor := f.Offset(p.Position)
	for _, offset := range []int{cursor, max(cursor-1, 0)} {
		token := f.Root().TokenAt(offset)
		if span := token.Span(); span.Start <= offset && offset < span.End {
			if name := f.Scopes().Resolve(token); name.Meaning != scope.NoName {
				return f, name, nil
			}
		}
	}
	return f, scope.Name{}, nil
}

func (s *Server) definition(_ context.Context, p *protocol.DefinitionParams) ([]protocol.Location, error) {
	f, name, err := s.nameAt(p.TextDocumentPositionParams)
	if name.Meaning != scope.Declared {
		return nil, err
	}
	return []protocol.Location{{URI: f.URI, Range: f.Range(name.Declaration.Token.Span())}}, nil
}

// occurrences returns, in order, the names that surely mean what one does, and their ranges.
func (f *File) occurrences(of scope.Name) (names []scope.Name, _ []protocol.Range) {
	if of.Meaning == scope.NoName || of.Meaning == scope.Unknown {
		return nil, nil
	}
	if of.Meaning == scope.Declared {
		names = append(names, f.Scopes().Resolve(of.Declaration.Token))
		for token := range f.Scopes().References(of.Declaration) {
			names = append(names, f.Scopes().Resolve(token))
		}
		slices.SortFunc(names, func(a, b scope.Name) int { return a.Token.Span().Start - b.Token.Span().Start })
	} else {
		names = slices.DeleteFunc(slices.Collect(f.Scopes().Spelled(f.Root(), of.Text)), func(other scope.Name) bool {
			return other.Meaning != of.Meaning || other.Namespace != of.Namespace
		})
	}
	names = slices.DeleteFunc(names, func(name scope.Name) bool { return !name.Token.Exists() })
	spans := make([]syntax.Span, len(names))
	for i, name := range names {
		spans[i] = name.Token.Span()
	}
	return names, f.ranges(spans)
}

func (s *Server) references(_ context.Context, p *protocol.ReferenceParams) ([]protocol.Location, error) {
	f, name, err := s.nameAt(p.TextDocumentPositionParams)
	names, ranges := f.occurrences(name)
	var locations []protocol.Location
	for i, each := range names {
		if p.Context.IncludeDeclaration || !each.Declares {
			locations = append(locations, protocol.Location{URI: f.URI, Range: ranges[i]})
		}
	}
	return locations, err
}

func (s *Server) highlights(
	_ context.Context, p *protocol.DocumentHighlightParams,
) (all []protocol.DocumentHighlight, _ error) {
	f, name, err := s.nameAt(p.TextDocumentPositionParams)
	names, ranges := f.occurrences(name)
	for i, each := range names {
		kind := protocol.DocumentHighlightKindRead
		if each.Declares || each.Assigns || each.Binds {
			kind = protocol.DocumentHighlightKindWrite
		}
		all = append(all, protocol.DocumentHighlight{Range: ranges[i], Kind: kind})
	}
	return all, err
}

// toRename returns the name at the cursor, or the reason why it cannot be renamed within its file.
func (s *Server) toRename(p protocol.TextDocumentPositionParams) (*File, scope.Name, error) {
	f, name, err := s.nameAt(p)
	switch {
	case err != nil:
	case name.Meaning == scope.NoName || name.Meaning == scope.Declared && name.Declaration.Implicit:
		err = errors.New("there is no name here")
	case name.Meaning == scope.Unknown:
		err = fmt.Errorf("only types can tell what %s means here", name.Text)
	case name.Meaning != scope.Declared:
		err = fmt.Errorf("%s is not declared in this file", name.Text)
	case f.Scopes().IsShared(name.Declaration):
		err = fmt.Errorf("other files may use %s, and a rename sees only this one", name.Text)
	case f.Root().HasErrors():
		err = errors.New("the file has syntax errors, which may hide a use")
	}
	return f, name, err
}

func (s *Server) prepareRename(_ context.Context, p *protocol.PrepareRenameParams) (protocol.Range, error) {
	f, name, err := s.toRename(p.TextDocumentPositionParams)
	if err == nil {
		err = f.refusalOfAnyName(name.Declaration)
	}
	if err != nil {
		return protocol.Range{}, err
	}
	return f.Range(name.Token.Span()), nil
}

// refusalOfAnyName returns why a declaration can have no other name, or nil. It tries one that the file lacks.
func (f *File) refusalOfAnyName(d *scope.Declaration) error {
	if _, err := f.Scopes().Rename(d, d.Name); err != nil {
		return err
	}
	unused, text := d.Name, f.Root().FullText()
	for unused != "" && strings.Contains(text, unused) {
		unused += unused
	}
	if _, err := f.Scopes().Rename(d, unused); errors.Is(err, scope.ErrUnsure) {
		return err
	}
	return nil // any other refusal is of that name alone
}

func (s *Server) rename(_ context.Context, p *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	f, name, err := s.toRename(p.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	edits, err := f.Scopes().Rename(name.Declaration, p.NewName)
	if err != nil {
		return nil, err
	}
	if err := s.checkEdits(f, edits); err != nil {
		return nil, err
	}
	converted, err := f.TextEdits(edits...)
	return &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{f.URI: converted}}, err
}

// checkEdits returns an error if they add a mistake that Check knows, such as a word that strict code reserves.
func (s *Server) checkEdits(f *File, edits []syntax.Edit) error {
	text, err := syntax.Apply(f.Root().FullText(), edits...)
	if err != nil || s.Check == nil {
		return err
	}
	edited := *f
	if edited.doc, err = incremental.Open(f.Language(), text); err != nil {
		return err
	}
	if after := s.Check(&edited); len(after) > len(s.Check(f)) {
		return fmt.Errorf("the result would have a mistake: %s", after[0].Message)
	}
	return nil
}
