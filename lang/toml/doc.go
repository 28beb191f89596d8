// Package toml parses TOML 1.1 into lossless trees, and recovers from mistakes line by line.
//
// The tree has the lines as they are written: pairs, and sections that each hold a header and the
// pairs under it. Line breaks are trivia. [Decode] puts the tables together, and [Check] finds the
// keys and tables that are defined twice. All other mistakes are diagnostics of the tree.
// Package tomledit changes values by pointer. The manual is docs/toml.md.
package toml

//go:generate go run github.com/holly-syntax/holly/cmd/holly gen toml.holly
