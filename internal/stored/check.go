package stored

import (
	"unsafe"

	"github.com/holly-syntax/holly/internal/region"
)

// The checks of this file run only under the build tag regioncheck.

// check panics if n is in a region and holds a pointer that the region does not keep
// alive. Every function that stores a pointer in a node calls it afterwards.
func (a *Arena) check(n *Node) {
	if region.Checked && a.region != nil {
		a.region.Check(n.data, "a node's data")
		r := n.rare()
		a.region.Check(r.data, "a node's text or parts")
		a.region.Check(unsafe.Pointer(unsafe.StringData(r.trivia)), "a token's trivia")
		a.region.Check(unsafe.Pointer(r.heapData), "a node's heap data")
		for _, part := range n.parts() {
			a.region.Check(unsafe.Pointer(part), "a part of a branch")
		}
	}
}

// checkPut panics if Put would hide a node of the heap from a running collection.
func (a *Arena) checkPut(old, n *Node) {
	if a.region != nil {
		a.region.Check(unsafe.Pointer(old), "the value that Put replaces")
		a.region.Check(unsafe.Pointer(n), "the value that Put stores")
	}
}
