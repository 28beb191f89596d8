package lsp

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/holly-syntax/holly/incremental/assist"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/scope"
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
// here. A name gets that of its declaration, if the file has one.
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
		Full:   &protocol.SemanticTokensFullDelta{Delta: new(true)},
		Range:  protocol.Boolean(true),
	}
	Handle(s, protocol.MethodTextDocumentSemanticTokensFull, s.allTokens)
	Handle(s, protocol.MethodTextDocumentSemanticTokensFullDelta, s.changedTokens)
	Handle(s, protocol.MethodTextDocumentSemanticTokensRange, s.tokensInRange)
}

func (s *Server) allTokens(ctx context.Context, p *protocol.SemanticTokensParams) (*protocol.SemanticTokens, error) {
	f, err := s.File(p.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	data, err := f.tokens(ctx, f.Root().FullSpan())
	if err != nil {
		return nil, err
	}
	s.tokenResults++
	f.sent = protocol.SemanticTokens{ResultID: new(strconv.Itoa(s.tokenResults)), Data: data}
	return &f.sent, nil
}

// changedTokens answers with one edit, from the first token that differs to the last.
func (s *Server) changedTokens(
	ctx context.Context, p *protocol.SemanticTokensDeltaParams,
) (protocol.SemanticTokensDeltaResult, error) {
	f, err := s.File(p.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	old := f.sent
	now, err := s.allTokens(ctx, &protocol.SemanticTokensParams{TextDocument: p.TextDocument})
	if err != nil || old.ResultID == nil || *old.ResultID != p.PreviousResultID {
		return now, err
	}
	a, b, start := old.Data, now.Data, 0
	for min(len(a), len(b)) > 0 && slices.Equal(a[:tokenSize], b[:tokenSize]) {
		a, b, start = a[tokenSize:], b[tokenSize:], start+tokenSize
	}
	for min(len(a), len(b)) > 0 && slices.Equal(a[len(a)-tokenSize:], b[len(b)-tokenSize:]) {
		a, b = a[:len(a)-tokenSize], b[:len(b)-tokenSize]
	}
	delta := &protocol.SemanticTokensDelta{ResultID: now.ResultID}
	if len(a)+len(b) > 0 {
		delta.Edits = []protocol.SemanticTokensEdit{{Start: uint32(start), DeleteCount: uint32(len(a)), Data: b}}
	}
	return delta, nil
}

// tokenSize is how many numbers encode a token.
const tokenSize = 5

func (s *Server) tokensInRange(
	ctx context.Context, p *protocol.SemanticTokensRangeParams,
) (*protocol.SemanticTokens, error) {
	f, err := s.File(p.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	span := f.Span(p.Range)
	if span.Len() < 0 {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, "the range ends before it starts")
	}
	data, err := f.tokens(ctx, wholeTokens(f.Root(), span))
	return &protocol.SemanticTokens{Data: data}, err
}

// wholeTokens widens a span to the ends of the tokens and comments that it cuts, within their lines.
func wholeTokens(root red.Node, span syntax.Span) syntax.Span {
	around := func(offset int) syntax.Span {
		line := root.Line(root.Position(offset, syntax.UTF8).Line)
		full := root.TokenAt(offset).FullSpan()
		for h := range assist.Highlights(root, syntax.Span{Start: max(line.Start, full.Start), End: min(line.End, full.End)}) {
			if h.Span.Start < offset && offset < h.Span.End {
				return h.Span
			}
		}
		return syntax.Span{Start: offset, End: offset}
	}
	return syntax.Span{Start: around(span.Start).Start, End: around(span.End).End}
}

// tokens encodes the highlights of a span. Not every client takes a token of
// several lines, so each line is a token.
func (f *File) tokens(ctx context.Context, span syntax.Span) (data []uint32, _ error) {
	var last protocol.Position
	r, names := f.ruler(span), f.namesIn(span)
	for h := range assist.Highlights(f.Root(), span) {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if name, isName := names[h.Span.Start]; isName && h.Declares == syntax.NoSymbol {
			h.Declares = name.symbol
		}
		index, modifiers := classify(h)
		if names[h.Span.Start].isUse {
			modifiers = 0
		}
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
	return data, nil
}

// A colouredName is a name that its file declares.
type colouredName struct {
	symbol syntax.Symbol
	isUse  bool
}

// namesIn returns those of a span, by their start.
func (f *File) namesIn(span syntax.Span) map[int]colouredName {
	names, known := map[int]colouredName{}, map[*scope.Declaration]syntax.Symbol{}
	for name := range f.Scopes().In(span) {
		d := name.Declaration
		if name.Meaning != scope.Declared || d.Implicit || !name.Token.Info().Role.Has(syntax.Identifier) {
			continue
		}
		if known[d] == syntax.NoSymbol {
			known[d] = cmp.Or(assist.Declares(d.Token), syntax.VariableSymbol)
		}
		names[name.Token.Span().Start] = colouredName{known[d], !name.Declares}
	}
	return names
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
