//go:build 386 || arm || mips || mipsle || wasm

package intern

import "github.com/holly-syntax/holly/internal/stored"

// A table maps hashes to nodes. The zero value is empty.
//
// swiss needs a hash of 64 bits from the runtime. Here the runtime's has 32,
// and all keys would crowd into one corner, so Go's own map stands in.
type table struct {
	nodes map[uint64]*stored.Node
	room  int // how many entries to expect
}

func (t *table) get(hash uint64) *stored.Node { return t.nodes[hash] }

func (t *table) put(hash uint64, n *stored.Node) {
	if t.nodes == nil {
		t.nodes = make(map[uint64]*stored.Node, t.room)
	}
	t.nodes[hash] = n
}
