//go:build !(386 || arm || mips || mipsle || wasm)

package intern

import (
	"github.com/dolthub/swiss"

	"github.com/holly-syntax/holly/internal/stored"
)

// A table maps hashes to nodes. The zero value is empty.
type table struct {
	nodes *swiss.Map[uint64, *stored.Node]
	room  int // how many entries to expect
}

func (t *table) get(hash uint64) *stored.Node {
	if t.nodes == nil {
		return nil
	}
	n, _ := t.nodes.Get(hash)
	return n
}

func (t *table) put(hash uint64, n *stored.Node) {
	if t.nodes == nil {
		t.nodes = swiss.NewMap[uint64, *stored.Node](uint32(max(t.room, 16)))
	}
	t.nodes.Put(hash, n)
}
