// Package jsonedit reads and changes JSON, JSONC and JSON5 by JSON Pointer
// (RFC 6901), and leaves the rest of the text as it is. [Format] is for package config,
// which also takes Go values and several changes at once. [Get], [Set] and [Remove] are short for it.
//
// Keys compare by value, however they are spelled, and of duplicates the last
// counts. A key with half of a surrogate pair, such as "\udc00", equals only
// itself, and no pointer can name it.
//
// A tree with syntax errors is refused with [rewrite.ErrBroken], since a pointer
// may lead elsewhere once they are fixed. A tree of another language, or of
// another dialect than the one given, is refused with [rewrite.ErrInvalid].
package jsonedit

import (
	"fmt"

	"github.com/holly-syntax/holly/config"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
)

// The errors of this package, besides those of a rewrite.Batch.
var (
	ErrPointer    = config.ErrPointer
	ErrValue      = config.ErrValue
	ErrNotFound   = config.ErrNotFound
	ErrOutOfRange = config.ErrOutOfRange
)

// Format returns the format for a dialect of JSON.
func Format(lang *parser.Language) *config.Format {
	return &config.Format{
		Language: lang, Read: readDocument, NewWriter: newWriter, Whole: isTakenAsTyped, Seed: seed,
		NoAnchors: true, LoneSurrogates: true, KeepsSpelling: true,
	}
}

// Get returns the value that pointer leads to.
func Get(root red.Node, pointer string) (red.Node, error) {
	lang := json.Language
	for _, dialect := range []*parser.Language{json.JSONC, json.JSON5} {
		if root.Exists() && root.Description() == dialect.Description() {
			lang = dialect
		}
	}
	doc, err := open(lang, root)
	if err != nil {
		return red.Node{}, err
	}
	v, err := doc.Get(pointer)
	if err != nil {
		return red.Node{}, err
	}
	return v.Node, nil
}

// Set makes pointer lead to value, which is a text for [ParseValue]. The step "-" appends to an
// array. Missing parents are created: an array where the next step is "-", and otherwise an object.
// A text that is empty or only comments gets its outermost object or array in the same way.
//
// The comments around an old value stay. An object or array is changed entry by entry, so a
// comment is removed only with the member or element that it belongs to.
func Set(lang *parser.Language, root red.Node, pointer, value string) (rewrite.Result, error) {
	doc, err := open(lang, root)
	if err != nil {
		return rewrite.Result{}, err
	}
	v, err := ParseValue(lang, value)
	if err != nil {
		return rewrite.Result{}, err
	}
	return doc.Edit(config.Set(pointer, v))
}

// Remove takes out the element or member that pointer leads to, with its own
// comments. Other members with the same key are removed too, since the pointer
// would otherwise lead to one of them.
func Remove(lang *parser.Language, root red.Node, pointer string) (rewrite.Result, error) {
	doc, err := open(lang, root)
	if err != nil {
		return rewrite.Result{}, err
	}
	return doc.Edit(config.Remove(pointer))
}

func open(lang *parser.Language, root red.Node) (*config.Document, error) {
	if root.Exists() && !isJSON(root) {
		return nil, fmt.Errorf("%w: the tree is %s, not JSON", rewrite.ErrInvalid, root.Description().Name)
	}
	return config.Open(Format(lang), root)
}

// isJSON reports whether n is of a tree in some dialect of JSON.
func isJSON(n red.Node) bool {
	return n.Exists() && json.Language.Description().SameKinds(n.Description())
}

func isJSON5(n red.Node) bool { return n.Description() == json.JSON5.Description() }
