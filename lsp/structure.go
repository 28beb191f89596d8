package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/holly-syntax/holly/incremental/assist"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// maxNesting is how deep symbols and selection ranges nest in an answer. Clients
// refuse JSON that is as deep as a tree may be.
const maxNesting = 50

// symbols gives the protocol's names for each sort of symbol.
var symbols = [...]struct {
	kind  protocol.SymbolKind
	token string
}{
	syntax.ModuleSymbol:     {protocol.SymbolKindModule, "namespace"},
	syntax.TypeSymbol:       {protocol.SymbolKindClass, "type"},
	syntax.ClassSymbol:      {protocol.SymbolKindClass, "class"},
	syntax.StructSymbol:     {protocol.SymbolKindStruct, "struct"},
	syntax.InterfaceSymbol:  {protocol.SymbolKindInterface, "interface"},
	syntax.EnumSymbol:       {protocol.SymbolKindEnum, "enum"},
	syntax.EnumMemberSymbol: {protocol.SymbolKindEnumMember, "enumMember"},
	syntax.FunctionSymbol:   {protocol.SymbolKindFunction, "function"},
	syntax.MethodSymbol:     {protocol.SymbolKindMethod, "method"},
	syntax.FieldSymbol:      {protocol.SymbolKindField, "property"},
	syntax.PropertySymbol:   {protocol.SymbolKindProperty, "property"},
	syntax.VariableSymbol:   {protocol.SymbolKindVariable, "variable"},
	syntax.ConstantSymbol:   {protocol.SymbolKindConstant, "variable"},
}

func (s *Server) addStructure() {
	s.Capabilities.DocumentSymbolProvider = protocol.Boolean(true)
	s.Capabilities.FoldingRangeProvider = protocol.Boolean(true)
	s.Capabilities.SelectionRangeProvider = protocol.Boolean(true)
	Handle(s, protocol.MethodTextDocumentDocumentSymbol, s.documentSymbols)
	Handle(s, protocol.MethodTextDocumentFoldingRange, s.foldingRanges)
	Handle(s, protocol.MethodTextDocumentSelectionRange, s.selectionRanges)
}

func (s *Server) documentSymbols(_ context.Context, params *protocol.DocumentSymbolParams) (protocol.DocumentSymbolResult, error) {
	f, err := s.File(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	entries := shallowest(slices.Collect(assist.Outline(f.Root())))
	spans := make([]syntax.Span, 0, 2*len(entries))
	for _, e := range entries {
		spans = append(spans, e.Span, e.NameSpan)
	}
	ranges := f.ranges(spans)
	if s.client.TextDocument.DocumentSymbol.Nested {
		return s.client.nestedSymbols(entries, ranges), nil
	}
	return s.client.flatSymbols(f, entries, ranges), nil
}

// maxSymbols is the most that an outline holds. Nobody reads more, and data has millions.
const maxSymbols = 10_000

// shallowest leaves out the deepest levels of an outline that is too long, and then its end.
func shallowest(entries []assist.Entry) []assist.Entry {
	var counts []int // by depth
	for _, e := range entries {
		if e.Depth == len(counts) {
			counts = append(counts, 0)
		}
		counts[e.Depth]++
	}
	depth := 0
	for total := 0; depth < len(counts) && total+counts[depth] <= maxSymbols; depth++ {
		total += counts[depth]
	}
	entries = slices.DeleteFunc(entries, func(e assist.Entry) bool { return e.Depth >= max(depth, 1) })
	return entries[:min(len(entries), maxSymbols)]
}

// olderKinds gives, for each kind that the protocol's first version lacks, the nearest that it has.
var olderKinds = map[protocol.SymbolKind]protocol.SymbolKind{
	protocol.SymbolKindStruct: protocol.SymbolKindClass, protocol.SymbolKindEnumMember: protocol.SymbolKindConstant,
}

func (c *client) kindOf(symbol syntax.Symbol) protocol.SymbolKind {
	kind := symbols[symbol].kind
	if older, isNew := olderKinds[kind]; isNew && !slices.Contains(c.TextDocument.DocumentSymbol.Kinds.ValueSet, kind) {
		return older
	}
	return kind
}

// nestedSymbols takes two ranges for each entry: its own and its name's.
func (c *client) nestedSymbols(entries []assist.Entry, ranges []protocol.Range) protocol.DocumentSymbolSlice {
	top := []protocol.DocumentSymbol{}
	levels := []*[]protocol.DocumentSymbol{&top}
	for i, e := range entries {
		levels = levels[:min(e.Depth, maxNesting)+1]
		level := levels[len(levels)-1]
		*level = append(*level, protocol.DocumentSymbol{
			Name: e.Name, Kind: c.kindOf(e.Symbol), Range: ranges[2*i], SelectionRange: ranges[2*i+1],
		})
		levels = append(levels, &(*level)[len(*level)-1].Children)
	}
	return top
}

func (c *client) flatSymbols(f *File, entries []assist.Entry, ranges []protocol.Range) protocol.SymbolInformationSlice {
	flat := make([]protocol.SymbolInformation, len(entries))
	containers := []*string{nil}
	for i, e := range entries {
		flat[i].Name, flat[i].Kind, flat[i].ContainerName = e.Name, c.kindOf(e.Symbol), containers[e.Depth]
		flat[i].Location = protocol.Location{URI: f.URI, Range: ranges[2*i]}
		containers = append(containers[:e.Depth+1], &flat[i].Name)
	}
	return flat
}

// foldingRanges answers in whole lines, which every client takes.
func (s *Server) foldingRanges(_ context.Context, params *protocol.FoldingRangeParams) ([]protocol.FoldingRange, error) {
	f, err := s.File(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	folds := assist.Folds(f.Root())
	spans := make([]syntax.Span, len(folds))
	for i, fold := range folds {
		spans[i] = fold.Span
	}
	answer := []protocol.FoldingRange{}
	for i, r := range f.ranges(spans) {
		fold := protocol.FoldingRange{StartLine: r.Start.Line, EndLine: r.End.Line}
		switch folds[i].Role {
		case syntax.Open:
			fold.EndLine-- // the closing bracket stays in view
		case syntax.Statement:
			fold.Kind = protocol.FoldingRangeKindImports
		case syntax.Comment:
			fold.Kind = protocol.FoldingRangeKindComment
		}
		// A line starts one fold at most: the outermost.
		if fold.EndLine > fold.StartLine && (len(answer) == 0 || answer[len(answer)-1].StartLine < fold.StartLine) {
			answer = append(answer, fold)
		}
	}
	if limit := s.client.TextDocument.FoldingRange.Limit; limit != nil {
		answer = answer[:min(uint32(len(answer)), *limit)]
	}
	return answer, nil
}

func (s *Server) selectionRanges(_ context.Context, params *protocol.SelectionRangeParams) ([]protocol.SelectionRange, error) {
	f, err := s.File(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	answer := make([]protocol.SelectionRange, len(params.Positions))
	var (
		spans []syntax.Span
		links []*protocol.SelectionRange // one for each span
	)
	for i, position := range params.Positions {
		link := &answer[i]
		for depth, span := range selections(f.Root(), f.Offset(position)) {
			if depth > 0 {
				link.Parent = new(protocol.SelectionRange)
				link = link.Parent
			}
			spans, links = append(spans, span), append(links, link)
		}
	}
	for i, r := range f.ranges(spans) {
		links[i].Range = r
	}
	return answer, nil
}

// selections returns the innermost spans around an offset, and the whole text.
func selections(root red.Node, offset int) (spans []syntax.Span) {
	for span := range assist.Selections(root, syntax.Span{Start: offset, End: offset}) {
		if span == root.FullSpan() || len(spans) == maxNesting {
			break
		}
		spans = append(spans, span)
	}
	return append(spans, root.FullSpan())
}
