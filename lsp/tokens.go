package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/holly-syntax/holly/incremental/assist"
	"github.com/holly-syntax/holly/syntax"
)

// tokenTypes is the legend. A token's type is an index into it.
var tokenTypes = []string{
	"comment", "keyword", "string", "number", "operator",
	"namespace", "type", "struct", "interface", "enum", "enumMember", "function", "method", "property", "variable",
	"class",
}

// declaration is the bit of the legend's one modifier.
const declaration = 1

// roleTypes gives the type of a token that declares nothing, by its first role
// here. Other names get none, as syntax cannot tell what they mean.
var roleTypes = []struct {
	role syntax.Role
	name string
}{
	{syntax.Comment, "comment"},
	{syntax.Keyword | syntax.Constant, "keyword"},
	{syntax.String, "string"},
	{syntax.Number, "number"},
	{syntax.Operator, "operator"},
}

func (s *Server) addTokens() {
	s.Capabilities.SemanticTokensProvider = &protocol.SemanticTokensOptions{
		Legend: protocol.SemanticTokensLegend{TokenTypes: tokenTypes, TokenModifiers: []string{"declaration"}},
		Full:   protocol.Boolean(true),
		Range:  protocol.Boolean(true),
	}
	Handle(s, protocol.MethodTextDocumentSemanticTokensFull, s.allTokens)
	Handle(s, protocol.MethodTextDocumentSemanticTokensRange, s.tokensInRange)
}

func (s *Server) allTokens(_ context.Context, params *protocol.SemanticTokensParams) (*protocol.SemanticTokens, error) {
	f, err := s.File(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	return f.tokens(f.Root().FullSpan()), nil
}

func (s *Server) tokensInRange(_ context.Context, params *protocol.SemanticTokensRangeParams) (*protocol.SemanticTokens, error) {
	f, err := s.File(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	span := f.Span(params.Range)
	if span.Len() < 0 {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, "the range ends before it starts")
	}
	return f.tokens(span), nil
}

// tokens encodes the highlights of a span. Not every client takes a token of
// several lines, so each line is a token.
func (f *File) tokens(span syntax.Span) *protocol.SemanticTokens {
	var (
		data []uint32
		last protocol.Position
	)
	r := f.ruler(span)
	for h := range assist.Highlights(f.Root(), span) {
		index, modifiers := classify(h)
		for offset := h.Span.Start; index >= 0 && offset < h.Span.End; offset = r.offset + 1 {
			start := r.moveTo(offset)
			length := r.moveTo(r.lineEnd(h.Span.End)).Character - start.Character
			if length == 0 {
				continue
			}
			if start.Line > last.Line {
				last.Character = 0
			}
			data = append(data, start.Line-last.Line, start.Character-last.Character, length, uint32(index), modifiers)
			last = start
		}
	}
	return &protocol.SemanticTokens{Data: data}
}

// classify returns the index of a highlight's type, or -1, and its modifiers.
func classify(h assist.Highlight) (index int, modifiers uint32) {
	if h.Declares != syntax.NoSymbol {
		return slices.Index(tokenTypes, symbols[h.Declares].token), declaration
	}
	for _, t := range roleTypes {
		if h.Role.Has(t.role) {
			return slices.Index(tokenTypes, t.name), 0
		}
	}
	return -1, 0
}
