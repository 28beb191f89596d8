//go:build regioncheck

package region

import (
	"cmp"
	"fmt"
	"slices"
	"unsafe"
)

// Checked reports whether the build tag regioncheck is set.
const Checked = true

// extents are the addresses of all that a region keeps alive, in order and apart.
type extents []extent

type extent struct{ start, end uintptr }

// after returns the index of the first extent that ends after the address.
func (e extents) after(address uintptr) int {
	i, _ := slices.BinarySearchFunc(e, address+1, func(x extent, end uintptr) int { return cmp.Compare(x.end, end) })
	return i
}

func (e *extents) add(p unsafe.Pointer, size uintptr) {
	if start := uintptr(p); size > 0 {
		*e = slices.Insert(*e, e.after(start), extent{start, start + size})
	}
}

// Check panics unless p may be stored in the region: it must be nil, or point into
// the region, its source or what was passed to Keep. The message names p as what.
func (r *Region) Check(p unsafe.Pointer, what string) {
	i := r.extents.after(uintptr(p))
	if p != nil && (i == len(r.extents) || uintptr(p) < r.extents[i].start) {
		panic(fmt.Sprintf("region: %s points at memory that the region does not keep alive", what))
	}
}
