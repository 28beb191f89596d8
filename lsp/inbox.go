package lsp

import (
	"bufio"
	"context"
	"errors"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// An inbox reads messages ahead of their handling, so that it hears when one is cancelled.
type inbox struct {
	deliveries chan *delivery

	mutex   sync.Mutex
	pending map[jsonrpc2.ID]*delivery // the requests that have no answer yet
}

// A delivery is a message or an error, as readMessage returns them.
type delivery struct {
	message jsonrpc2.Message
	err     error
	ctx     context.Context // of a request: done once that is cancelled
	cancel  context.CancelFunc
}

// readAhead is how many messages may wait.
const readAhead = 64

// newInbox reads until an exit, an error of the transport, or the first message after ctx is done.
func newInbox(ctx context.Context, in *bufio.Reader) *inbox {
	box := &inbox{deliveries: make(chan *delivery, readAhead), pending: map[jsonrpc2.ID]*delivery{}}
	go func() {
		for isLast := false; !isLast; {
			d := &delivery{ctx: ctx}
			d.message, d.err = readMessage(in)
			isLast = box.note(d)
			select {
			case box.deliveries <- d:
			case <-ctx.Done():
				return
			}
		}
	}()
	return box
}

// note makes a request one that can be cancelled, or cancels one. It reports whether nothing can follow.
func (box *inbox) note(d *delivery) (isLast bool) {
	switch m := d.message.(type) {
	case *jsonrpc2.Call:
		box.mutex.Lock()
		defer box.mutex.Unlock()
		d.ctx, d.cancel = context.WithCancel(d.ctx)
		box.pending[m.ID()] = d
	case *jsonrpc2.Notification:
		if m.Method() == protocol.MethodCancelRequest {
			box.cancel(idIn(m.Params()))
		}
		return m.Method() == protocol.MethodExit
	}
	_, isOfMessage := errors.AsType[*jsonrpc2.Error](d.err)
	return d.err != nil && !isOfMessage
}

// idIn returns the request that a cancellation names, or the zero ID.
func idIn(params jsonrpc2.RawMessage) jsonrpc2.ID {
	var (
		number struct {
			ID int64 `json:"id"`
		}
		text struct {
			ID string `json:"id"`
		}
	)
	switch {
	case protocol.Unmarshal(params, &number) == nil:
		return jsonrpc2.NewNumberID(number.ID)
	case protocol.Unmarshal(params, &text) == nil:
		return jsonrpc2.NewStringID(text.ID)
	default:
		return jsonrpc2.ID{}
	}
}

func (box *inbox) cancel(id jsonrpc2.ID) {
	box.mutex.Lock()
	defer box.mutex.Unlock()
	if d := box.pending[id]; d != nil {
		d.cancel()
	}
}

// finish forgets a request that has its answer.
func (box *inbox) finish(id jsonrpc2.ID, d *delivery) {
	box.mutex.Lock()
	defer box.mutex.Unlock()
	d.cancel()
	if box.pending[id] == d { // a client may have used the id again
		delete(box.pending, id)
	}
}
