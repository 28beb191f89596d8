//go:build regioncheck

package stored

import (
	"reflect"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"

	"github.com/holly-syntax/holly/internal/region"
)

func assertCaught(t *testing.T, what string, store func()) {
	t.Helper()
	assert.PanicsWithValue(t, "region: "+what+" points at memory that the region does not keep alive", store)
}

func TestANodeFromElsewhereIsCaught(t *testing.T) {
	arena, other := ArenaIn(region.New("")), ArenaIn(region.New(""))
	own := arena.Token(&Token{Kind: wordKind, Text: "own"})
	assert.Equal(t, "ownown", arena.Branch(Branch{Kind: listKind}, []*Node{own, nil, own}).Text())
	for _, foreign := range []*Node{token("heap"), other.Token(&Token{Kind: wordKind, Text: "other"})} {
		assertCaught(t, "a part of a branch", func() { arena.Branch(Branch{Kind: listKind}, []*Node{own, foreign}) })
		assertCaught(t, "the value that Put stores", func() { arena.Put(new(*Node), foreign) })
		assertCaught(t, "the value that Put replaces", func() { arena.Put(&foreign, own) })
	}
}

func TestEveryPointerOfANodeIsChecked(t *testing.T) {
	heap := new(rare)
	spoilers := map[string]struct {
		what  string
		spoil func(*Node)
	}{
		"Node.data":     {"a node's data", func(n *Node) { n.data = unsafe.Pointer(heap) }},
		"rare.data":     {"a node's text or parts", func(n *Node) { n.rare().data = unsafe.Pointer(heap) }},
		"rare.trivia":   {"a token's trivia", func(n *Node) { n.rare().trivia = "elsewhere" }},
		"rare.heapData": {"a node's heap data", func(n *Node) { n.rare().heapData = &noHeapData }},
	}
	for _, inRegion := range []reflect.Type{reflect.TypeFor[Node](), reflect.TypeFor[rare]()} {
		for field := range inRegion.Fields() {
			if field.Type.Kind() <= reflect.Uint64 {
				continue // a boolean or an integer
			}
			name := inRegion.Name() + "." + field.Name
			if assert.Contains(t, spoilers, name, "a new pointer needs a check") {
				arena := ArenaIn(region.New(""))
				n := arena.Token(&Token{Kind: wordKind, Text: "é"})
				spoilers[name].spoil(n)
				assertCaught(t, spoilers[name].what, func() { arena.check(n) })
			}
		}
	}
}
