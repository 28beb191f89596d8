// Package incremental keeps a tree up to date as its text is edited, and is all
// that an editor needs as its buffer.
//
// A [Document] holds no copy of its source: the tree is the text. An edit
// re-lexes the few tokens that it can have changed, from a window read out of
// the old tree, and the parser reuses all else in whole subtrees and runs of
// list elements. The result always equals a fresh parse. Nearly every version shares all
// but a few nodes with the one before, so undo only changes the root. Where an edit
// could reuse little, the document parses its text afresh instead.
//
// The root is also the snapshot: [Document.Root] returns a value that other
// goroutines may read while editing goes on, and lines, positions and ranges of
// the text are its methods. A [Mark] follows a place through edits, a [Handle]
// follows a node, and a [Change] says what to repaint. Package assist adds
// highlighting, folding and the like.
package incremental
