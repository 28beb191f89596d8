// Package json is JSON (RFC 8259) and its dialects JSONC and JSON5.
//
// The three share their kinds, so a program written for one reads the trees of
// the others.
//
//	Document = Value .
//	Value    = Object | Array | String | Number | "true" | "false" | "null" .
//	Object   = "{" [ Member { "," Member } ] "}" .
//	Member   = String ":" Value .
//	Array    = "[" [ Value { "," Value } ] "]" .
//
// JSONC adds comments and trailing commas. JSON5 adds those, keys without
// quotes, single quotes, and the numbers, escapes and spaces of ECMAScript 5.
package json

import (
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

//go:generate go run github.com/holly-syntax/holly/cmd/holly gen json.holly

// The three dialects.
var (
	Language = newLanguage(strict)
	JSONC    = newLanguage(jsonc)
	JSON5    = newLanguage(json5)
)

// A dialect is known by the name of its language.
type dialect string

const (
	strict dialect = "json"
	jsonc  dialect = "jsonc"
	json5  dialect = "json5"
)

var sharedKinds = describe()

func (d dialect) describe() *syntax.Description {
	desc := describe()
	desc.Name, desc.DialectOf = string(d), sharedKinds
	desc.Kinds[KindMemberList].Trailing = d != strict
	desc.Kinds[KindElementList].Trailing = d != strict
	return desc
}

func newLanguage(d dialect) *parser.Language {
	g := newGrammar(d)
	return parser.New(parser.Config{
		Description: d.describe(),
		Lexer:       d.lexer,
		Root:        KindDocument,
		Parse:       g.value,
		Fragments:   []parser.Fragment{{Name: "value", Parse: g.value}, {Name: "member", Parse: g.member}},
	})
}
