package lsp

import (
	"context"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/holly-syntax/holly/syntax"
)

// A phase is how far the life of a server has come.
type phase uint8

const (
	starting phase = iota // until initialize
	running
	stopping // after shutdown
)

var encodings = map[protocol.PositionEncodingKind]syntax.Encoding{
	protocol.PositionEncodingKindUTF8:  syntax.UTF8,
	protocol.PositionEncodingKindUTF16: syntax.UTF16,
	protocol.PositionEncodingKindUTF32: syntax.UTF32,
}

func (s *Server) addLifecycle() {
	Handle(s, protocol.MethodInitialize, s.initialize)
	Handle(s, protocol.MethodShutdown, func(context.Context, *any) (any, error) {
		s.phase = stopping
		return nil, nil
	})
}

// admit returns the error for a request that is not allowed in this phase.
func (s *Server) admit(method string) error {
	switch first := method == protocol.MethodInitialize; {
	case s.phase == starting && !first:
		return jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the first request must be initialize")
	case s.phase == running && first:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is already initialized")
	case s.phase == stopping:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is shut down")
	}
	return nil
}

// client is the little of protocol.ClientCapabilities that the server reads. A
// flaw elsewhere in them, such as Lua's [] for an empty object, then does no harm.
type client struct {
	General struct {
		PositionEncodings []protocol.PositionEncodingKind `json:"positionEncodings"`
	} `json:"general"`
	TextDocument struct {
		DocumentSymbol struct {
			Nested bool `json:"hierarchicalDocumentSymbolSupport"`
			Kinds  struct {
				ValueSet []protocol.SymbolKind `json:"valueSet"`
			} `json:"symbolKind"`
		} `json:"documentSymbol"`
		Formatting      registrable `json:"formatting"`
		RangeFormatting registrable `json:"rangeFormatting"`
		FoldingRange    struct {
			Limit *uint32 `json:"rangeLimit"`
		} `json:"foldingRange"`
	} `json:"textDocument"`
}

type registrable struct {
	IsDynamic bool `json:"dynamicRegistration"`
}

type initializeParams struct {
	Capabilities client `json:"capabilities"`
}

func (s *Server) initialize(_ context.Context, params *initializeParams) (*protocol.InitializeResult, error) {
	// All encodings cost the same here, so the client's favourite wins.
	chosen := protocol.PositionEncodingKindUTF16
	for _, offered := range params.Capabilities.General.PositionEncodings {
		if _, ok := encodings[offered]; ok {
			chosen = offered
			break
		}
	}
	s.phase, s.client, s.encoding = running, params.Capabilities, encodings[chosen]
	s.Capabilities.PositionEncoding = chosen
	if s.client.TextDocument.Formatting.IsDynamic {
		s.Capabilities.DocumentFormattingProvider = nil // see offerFormatting
	}
	if s.client.TextDocument.RangeFormatting.IsDynamic {
		s.Capabilities.DocumentRangeFormattingProvider = nil
	}
	return &protocol.InitializeResult{Capabilities: s.Capabilities, ServerInfo: protocol.ServerInfo{Name: "holly"}}, nil
}

func (s *Server) exit() error {
	if s.phase != stopping {
		return ErrNoShutdown
	}
	return nil
}
