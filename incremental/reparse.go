package incremental

import (
	"github.com/holly-syntax/holly/internal/private"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// Reparse returns the tree of root's text with the edits made, for a program
// that wants to see their result without a Document or before it changes one.
// The root must be that of a whole text, parsed by lang. Reparse fails as
// Document.Edit does.
//
// It does not use a shared cache that lang has. The new nodes point at those of
// root, so the cache would keep root's whole tree and source alive.
func Reparse(lang *parser.Language, root red.Node, edits ...syntax.Edit) (red.Node, error) {
	edits, err := syntax.SortEdits(root.FullSpan().End, edits)
	if err != nil || len(edits) == 0 {
		return root, err
	}
	var source reuseSource
	source.reset(lang, (*stored.Node)(root.Green()), edits)
	root, _ = private.Get(lang).EmptySession().Reparse(&source)
	return root, nil
}
