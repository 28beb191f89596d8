// Package yaml is YAML 1.2, with values by its core schema.
//
// The lexer knows nothing of indentation, and reads no token past the end of its line. The
// parser compares margins, and has a scalar that goes on over several lines read again, as
// one token. So line breaks, indentation and comments are all trivia.
//
// [Decode] returns the values of a tree, and package yamledit changes them.
package yaml

import "github.com/holly-syntax/holly/parser"

//go:generate go run github.com/holly-syntax/holly/cmd/holly gen yaml.holly

// Language parses a stream of documents.
var Language = newLanguage()

var description = describe()

func newLanguage() *parser.Language {
	g := newGrammar()
	return parser.New(parser.Config{
		Description:      description,
		Lexer:            newLexer,
		Root:             KindStream,
		Parse:            g.stream,
		Rereads:          true,
		QuietUntilResume: true,
		Fragments:        []parser.Fragment{{Name: "value", Parse: g.fragment}},
		Edits:            editRules(),
	})
}
