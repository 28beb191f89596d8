// Package python parses Python 3.14 into lossless trees, and recovers from the errors in
// half-typed code.
//
// It accepts what CPython's ast.parse accepts, and each statement and expression there has a node
// of the same span here. A name or a plain literal is a token with no node around it. Line breaks
// and indentation are trivia. The manual is docs/python.md.
package python

//go:generate go run github.com/holly-syntax/holly/cmd/holly gen python.holly
