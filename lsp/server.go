package lsp

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// ErrNoShutdown is the error for a client that left without asking for a
// shutdown first. The protocol wants exit code 1 then.
var ErrNoShutdown = errors.New("the client left without a shutdown request")

// A Server serves one client. Set it up before Serve; after that, only its
// handlers may use it.
type Server struct {
	// Capabilities is what the server announces. Whoever adds a handler turns
	// on its capability here.
	Capabilities protocol.ServerCapabilities

	// Check, if set, finds mistakes in a file beyond those of its syntax. It
	// runs after every change, whether or not the syntax is right.
	Check func(*File) []syntax.Diagnostic

	// Lint, if set, adds diagnostics of any severity after those. It also runs after a save.
	// Only the first 100 are shown.
	Lint func(*File) []protocol.Diagnostic

	languageOf func(path, id string) *parser.Language
	requests   map[string]handler
	listeners  map[string][]handler

	out      io.Writer
	phase    phase
	client   client
	encoding syntax.Encoding
	files    map[uri.URI]*File // nil for an open file in no known language

	tokenResults int // how many have been sent
}

type handler func(context.Context, jsonrpc2.RawMessage) (jsonrpc2.RawMessage, error)

// NewServer returns a server with the built-in handlers. It asks languageOf about
// each file that is opened, with the file's path and the client's name for its
// language, and leaves the file alone if the answer is nil.
func NewServer(languageOf func(path, id string) *parser.Language) *Server {
	s := &Server{
		languageOf: languageOf,
		requests:   map[string]handler{},
		listeners:  map[string][]handler{},
		files:      map[uri.URI]*File{},
	}
	s.addLifecycle()
	s.addSync()
	s.addTokens()
	s.addIndentation()
	s.addStructure()
	s.addNames()
	s.addCompletion()
	return s
}

// Handle answers the requests of a method with h, in place of any handler that
// the method had. P and R are usually types of package protocol. An error that
// is no *jsonrpc2.Error reaches the client as RequestFailed.
func Handle[P, R any](s *Server, method string, h func(context.Context, *P) (R, error)) {
	s.requests[method] = adapt(h)
}

// Listen calls h for each notification of a method, after the listeners that the
// method already has. An error goes to the client's log, and stops the rest.
func Listen[P any](s *Server, method string, h func(context.Context, *P) error) {
	s.listeners[method] = append(s.listeners[method], adapt(func(ctx context.Context, params *P) (any, error) {
		return nil, h(ctx, params)
	}))
}

// adapt puts decoding and encoding around a handler, and keeps its panic from
// ending the server.
func adapt[P, R any](h func(context.Context, *P) (R, error)) handler {
	return func(ctx context.Context, raw jsonrpc2.RawMessage) (_ jsonrpc2.RawMessage, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = jsonrpc2.Errorf(jsonrpc2.InternalError, "the handler panicked: %v", cause)
			}
		}()
		var params P
		if len(raw) > 0 {
			if err := protocol.Unmarshal(raw, &params); err != nil {
				return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "bad parameters: %v", err)
			}
		}
		result, err := h(ctx, &params)
		if err != nil {
			return nil, err
		}
		return protocol.Marshal(result)
	}
}

// Serve reads messages from in and writes to out until the client sends exit or
// closes in. It returns nil if a shutdown request came first, and otherwise
// ErrNoShutdown or the error of the transport. Handlers get ctx, and once that is
// done no further message is handled. A request's context is also done once the client cancels it.
func (s *Server) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	s.out = out
	reading, stop := context.WithCancel(ctx)
	defer stop()
	box := newInbox(reading, bufio.NewReader(in))
	for ctx.Err() == nil {
		select {
		case d := <-box.deliveries:
			if err := s.handle(box, d); errors.Is(err, io.EOF) {
				return s.exit()
			} else if err != nil {
				return err
			}
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// handle returns io.EOF if the client has left, or else an error of the transport.
func (s *Server) handle(box *inbox, d *delivery) error {
	if bad, ok := errors.AsType[*jsonrpc2.Error](d.err); ok {
		return writeMessage(s.out, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, bad))
	}
	switch m := d.message.(type) {
	case *jsonrpc2.Call:
		result, failure := s.answer(d.ctx, m)
		box.finish(m.ID(), d)
		return writeMessage(s.out, jsonrpc2.NewResponse(m.ID(), result, withCode(failure)))
	case *jsonrpc2.Notification:
		if m.Method() == protocol.MethodExit {
			return io.EOF
		}
		return s.hear(d.ctx, m)
	}
	return d.err
}

func (s *Server) answer(ctx context.Context, call *jsonrpc2.Call) (jsonrpc2.RawMessage, error) {
	if err := s.admit(call.Method()); err != nil {
		return nil, err
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	h := s.requests[call.Method()]
	if h == nil {
		return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "unknown method %q", call.Method())
	}
	result, err := h(ctx, call.Params())
	if errors.Is(err, errNoLanguage) {
		return jsonrpc2.RawMessage("null"), nil
	}
	return result, err
}

// hear runs the listeners of a notification. Only the transport can fail it.
func (s *Server) hear(ctx context.Context, n *jsonrpc2.Notification) error {
	if s.phase != running {
		return nil
	}
	for _, h := range s.listeners[n.Method()] {
		if _, err := h(ctx, n.Params()); errors.Is(err, errNoLanguage) {
			break
		} else if err != nil {
			return s.Notify(protocol.MethodWindowLogMessage, &protocol.LogMessageParams{
				Type:    protocol.MessageTypeError,
				Message: fmt.Sprintf("%s: %v", n.Method(), err),
			})
		}
	}
	return nil
}

func withCode(err error) error {
	if _, ok := errors.AsType[*jsonrpc2.Error](err); ok || err == nil {
		return err
	}
	if errors.Is(err, context.Canceled) {
		return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestCancelled), "the request was cancelled")
	}
	return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), err.Error())
}

// Notify sends the client a notification.
func (s *Server) Notify(method string, params any) error {
	raw, err := protocol.Marshal(params)
	if err != nil {
		return err
	}
	return writeMessage(s.out, jsonrpc2.NewNotification(method, raw))
}
