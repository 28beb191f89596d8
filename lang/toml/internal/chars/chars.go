// Package chars has what the reader and the writer of TOML both must know of characters.
package chars

// IsControl reports whether r is one of those that a comment or a string on one line cannot hold. A tab is not.
func IsControl(r rune) bool { return r < ' ' && r != '\t' || r == 0x7f }
