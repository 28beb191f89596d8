// Package refactor is package rewrite's patterns and templates with a knowledge
// of Python's imports.
//
// In a pattern, os.path.join($A, $B) means that function, under whatever name a file
// imports it or its module, and not a local name that hides it. A template names each
// module as the file does, and imports one that the file lacks. No import is removed,
// since it may have effects. All of this is decided from syntax.
//
// A name means the first of these that there is:
//
//   - what an import that was given to [NewPattern] says;
//   - the standard module, if a dot follows and the module has the name after it;
//   - itself. If it is that of a standard module, which may have lost a name or have it
//     on another system, it also means that module.
//
// The names of "import *" are not followed. The manual is docs/refactoring.md.
package refactor
