// Package scope says what each name in a file means, in any language.
//
// It reads the language's description, which says which nodes open scopes, which
// tokens declare and which refer. A jump, such as "break", is a name too: it refers
// to the construct that it leaves. Package rewrite compares these answers before and
// after each match.
//
// The work is done on demand. A question resolves the one top-level declaration that
// it is about, in time linear in that, and reads only the names of the others. Broken
// code is resolved as far as it parsed.
//
// The manual is docs/names.md.
package scope
