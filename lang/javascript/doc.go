// Package javascript parses JavaScript and TypeScript into lossless trees, and recovers from the
// errors in half-typed code.
//
// [Language] is ECMAScript with JSX, [TypeScript] is for .ts files and [TSX] for .tsx files. They
// come from one grammar, javascript.holly, and have the same kinds and typed views. A file may be
// a script or a module. The manual is docs/javascript.md.
package javascript

//go:generate go run github.com/holly-syntax/holly/cmd/holly gen javascript.holly
