package parser

import (
	"iter"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// EditRules say what patterns and edits cannot learn from a language's description.
// Package rewrite reads them. Each may be left out.
type EditRules struct {
	// Indent is a level of indentation for a text that shows none.
	Indent string

	// Filler is a statement that does nothing. It takes the place of the last one in an
	// indented block, and of one that is the body of one of the kinds in Controls.
	Filler   string
	Controls []syntax.Kind

	// Terminated holds the statements whose last slot is for a ";" or "," that a line break
	// may stand for. It does not where the next line starts with one of the bytes in Joiners.
	Terminated []syntax.Kind
	Joiners    string

	// Values holds the lists that are one value, as a tuple is. One with a separator keeps
	// that after a single element.
	Values []syntax.Kind

	// Aligned holds the lists whose elements each take a line and stand in the column of the first,
	// which may follow other code, as in YAML's "- a: 1".
	Aligned []syntax.Kind

	// Empty holds, by kind of aligned list, what takes its place when it loses all its elements.
	Empty map[syntax.Kind]string

	// Sections holds the kinds that run up to the next one, as a table of TOML does. One that moves keeps
	// its indentation and the blank lines above it, and takes along the comment lines right below it.
	Sections []syntax.Kind

	// OneLine holds the lists that stay on one line unless a template itself breaks them.
	// TOML's inline tables are such, since TOML 1.0 allows no line break in them.
	OneLine []syntax.Kind

	// Texts holds the lists in which a space would be text.
	Texts []syntax.Kind

	// Quotes holds the quotes that mean the same around a string.
	Quotes string

	// Content returns what a token stands for if it has other spellings, as a key that may be in
	// quotes has. Tokens with the same content match, and one that moves must keep its content.
	// That of a token on one line must be a part of its text.
	Content func(token red.Node) (content string, ok bool)

	// Decorator is the kind that a pattern need not mention, in a list in the first slot of
	// a node. Decorated is a kind that only puts such a list before another kind's parts.
	Decorator, Decorated syntax.Kind

	// Expand returns what must go before other code in the place of a token that stands for
	// more than itself, as "a: " must in JavaScript's {a}, or "".
	Expand func(token red.Node) string

	// Changes says how code would mean something else by its place alone, or returns "". It is
	// asked about a node that moves or is replaced, and about a string beside a change. Where
	// parentheses around the new node make it return "", they are added.
	Changes func(old, now red.Node) string

	// References yields each token that stands for another, as YAML's alias does for an anchor, and
	// that other or the zero Node. A match that would part the two is skipped.
	References func(root red.Node) iter.Seq2[red.Node, red.Node]

	// Mistakes returns what the language rejects in a tree that has no syntax errors, such as a
	// constant with no value. A match that would add one is skipped.
	Mistakes func(root red.Node) []syntax.Diagnostic
}
