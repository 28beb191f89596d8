package lsp

import (
	"errors"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/scope"
	"github.com/holly-syntax/holly/syntax"
)

// A File is a document that the client has open. Only the client changes its
// text. Its methods convert between byte offsets and the client's positions, in
// the encoding that was agreed on.
type File struct {
	URI     uri.URI // as the client spells it
	Version int32

	// IsEdited is set from a change until the next save.
	IsEdited bool

	doc        *incremental.Document
	languageID string // the client's name for its language
	encoding   syntax.Encoding
	stale      bool // a change was refused, so the client's text may differ

	scopes   *scope.File
	scopesOf *green.Node             // the root that those are for
	sent     protocol.SemanticTokens // the last of the whole file
}

// errNoLanguage is no fault of the client's, which gets an empty answer for it.
var errNoLanguage = errors.New("the file is in no known language")

// File returns an open file, or an error that a handler can pass on.
func (s *Server) File(u uri.URI) (*File, error) {
	switch f, open := s.files[canonical(u)]; {
	case !open:
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "%q is not open", u)
	case f == nil:
		return nil, errNoLanguage
	default:
		return f, nil
	}
}

// Path returns the file's name on disk, or the path of its URI if it is not there.
func (f *File) Path() string {
	u := canonical(f.URI)
	if u.IsFile() {
		return u.FsPath()
	}
	return u.Path()
}

// canonical returns the one spelling that all URIs of a file share.
func canonical(u uri.URI) uri.URI {
	if parsed, err := uri.Parse(string(u)); err == nil {
		return parsed
	}
	return u
}

// Language returns the file's language.
func (f *File) Language() *parser.Language { return f.doc.Language() }

// Root returns the tree of the file's current text.
func (f *File) Root() red.Node { return f.doc.Root() }

// Offset returns the byte offset of a position. A column past the end of its line
// means that end, and a line past the last means the end of the text.
func (f *File) Offset(p protocol.Position) int {
	line, column := min(p.Line, syntax.MaxSize+1), min(p.Character, syntax.MaxSize)
	return f.Root().Offset(syntax.Position{Line: int(line), Column: int(column)}, f.encoding)
}

// Span returns the bytes of a range.
func (f *File) Span(r protocol.Range) syntax.Span {
	return syntax.Span{Start: f.Offset(r.Start), End: f.Offset(r.End)}
}

// Position returns the position of a byte offset.
func (f *File) Position(offset int) protocol.Position {
	if f.Root().Slice(syntax.Span{Start: offset - 1, End: offset + 1}) == "\r\n" {
		offset--
	}
	p := f.Root().Position(offset, f.encoding)
	return protocol.Position{Line: uint32(p.Line), Character: uint32(p.Column)}
}

// Range returns the range of a span.
func (f *File) Range(span syntax.Span) protocol.Range {
	return protocol.Range{Start: f.Position(span.Start), End: f.Position(span.End)}
}
