// Package lang is the table of holly's built-in languages, for package workspace:
// their names, files, parsers, formatters, checks and patterns.
//
// It links every language. A program that needs only one parser imports that
// language's package, such as lang/json.
package lang

import (
	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/lang/blocks"
	"github.com/holly-syntax/holly/lang/graphql"
	"github.com/holly-syntax/holly/lang/graphql/graphqlfmt"
	"github.com/holly-syntax/holly/workspace"
)

// All returns the built-in languages, in a new slice that a tool may add to.
func All() workspace.Languages {
	parsed := workspace.Languages{JSONC, JSON, JSON5, GraphQL, Holly, Go, Python, JavaScript, TypeScript, TSX, TOML, YAML}
	return append(parsed, bracketsOnly...)
}

// GraphQL is GraphQL's queries and schemas.
var GraphQL = &workspace.Language{
	Parser:         graphql.Language,
	Files:          []string{"*.graphql", "*.graphqls", "*.gql"},
	Formatter:      func(string) *format.Formatter { return graphqlfmt.New() },
	NewConventions: followPrettier,
}

var bracketsOnly = workspace.Languages{
	{Parser: blocks.C, Files: []string{"*.c", "*.h"}},
	{Parser: blocks.Java, Files: []string{"*.java"}},
	{Parser: blocks.CSharp, Files: []string{"*.cs", "*.csx"}},
	{Parser: blocks.Rust, Files: []string{"*.rs"}},
	{Parser: blocks.SQL, Files: []string{"*.sql"}},
}
