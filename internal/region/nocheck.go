//go:build !regioncheck

package region

import "unsafe"

// Checked reports whether the build tag regioncheck is set.
const Checked = false

type extents struct{}

func (*extents) add(unsafe.Pointer, uintptr) {}

// Check does nothing without the build tag regioncheck.
func (*Region) Check(unsafe.Pointer, string) {}
