// Package rules reads rule files, finds what they describe and fixes it.
//
// Rules are YAML, in ast-grep's form. A [Loader] checks them and parses their patterns. [Set.Scan]
// walks a file once for all rules: each becomes an ast.Query whose patterns are rewrite's, and is
// asked only at nodes that have its kind and its words. A [Checker] does so again after an edit.
// [Set.Fix] makes the fixes with all of the checks of a rewrite.
//
// The manual is docs/rules.md.
package rules
