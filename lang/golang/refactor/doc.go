// Package refactor is package rewrite's patterns and templates with a knowledge
// of Go's packages.
//
// In a pattern, the "errors" of errors.New($X) means that package, under
// whatever name a file imports it, and not a local name that hides it. A
// template adds the imports that it needs, and removes those that it leaves
// unused. It checks names against the other files of the package and the version
// of Go, and keeps a file as gofmt would have it. All of this is decided from
// syntax, so code need not compile.
//
// A qualifier means the first of these that there is:
//
//   - a package of that name among those given to [NewPattern];
//   - one of the standard library that has the selected name;
//   - a package of that name that the file imports;
//   - itself, as any other name does.
//
// The names of a dot import are not followed. The manual is docs/refactoring.md.
package refactor
