package incremental

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/cache"
	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/internal/private"
	"github.com/holly-syntax/holly/internal/reuse"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/internal/textdiff"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A Document is a text, its tree, its history and its marks. It is not safe for
// concurrent use, but every tree that it returns is.
type Document struct {
	lang    *parser.Language
	session session
	source  reuseSource

	root     *stored.Node
	snapshot red.Node // of root; it keeps the indexes that it builds
	parsed   parsedText
	history  history
	marks    marks

	// What the open transactions have done since the current version, in
	// order. Outside a transaction, all three are zero.
	transactions int
	pending      []splice
	work         parser.Work
}

// A parsedText is the tree that the last edit made, and its text if that took a fresh parse. The next
// edit is then likely to take one too.
type parsedText struct {
	root *stored.Node
	text string
}

// A session parses the versions of one text, and shares equal nodes among them.
type session interface {
	Update(reuse.WholeSource) (red.Node, parser.Work)
	CacheStats() cache.Stats
}

// Open parses src. The only error is syntax.ErrTooLarge.
func Open(lang *parser.Language, src string) (*Document, error) {
	session, root, err := private.Get(lang).NewSession(src)
	if err != nil {
		return nil, err
	}
	d := &Document{lang: lang, session: session, root: (*stored.Node)(root.Green()), snapshot: root}
	d.history.start(d.root)
	return d, nil
}

// Language returns the language that the document was opened with.
func (d *Document) Language() *parser.Language { return d.lang }

// Root returns the tree of the current text. Later edits do not change it, so
// it is a snapshot that any goroutine may read.
func (d *Document) Root() red.Node { return d.snapshot }

func (d *Document) setRoot(root *stored.Node) {
	d.root, d.snapshot = root, red.NewRoot((*green.Node)(root), d.lang.Description())
}

// CacheStats returns the counts of the document's own cache of nodes, or of the
// shared one if its language has one.
func (d *Document) CacheStats() cache.Stats { return d.session.CacheStats() }

// Edit makes the edits as one step of the history. All of their spans count in
// the current text. If one is out of range, two overlap or the text would grow
// past syntax.MaxSize, it returns an error and changes nothing. Edits that
// replace nothing with nothing leave the tree and the history as they are.
func (d *Document) Edit(edits ...syntax.Edit) (Change, error) {
	change, err := d.apply(edits)
	d.commit()
	return change, err
}

// SetText is Edit with the smallest edits that lead to text, so that a reload from
// disk keeps the marks in place and most of the tree. It reads all of both texts.
func (d *Document) SetText(text string) (Change, error) {
	if len(text) > syntax.MaxSize {
		return Change{}, syntax.ErrTooLarge
	}
	return d.Edit(textdiff.Edits(0, d.root.Text(), text)...)
}

// apply makes the edits, and leaves them pending.
func (d *Document) apply(edits []syntax.Edit) (Change, error) {
	edits, err := syntax.SortEdits(d.root.Width(), edits)
	if err != nil || len(edits) == 0 {
		return Change{}, err
	}
	before, splices := d.root, make([]splice, len(edits))
	work := d.reparse(edits, func(i int, removed string) {
		splices[i] = splice{at: edits[i].Span.Start, removed: removed, added: strings.Clone(edits[i].Text)}
	})
	d.work = d.work.Plus(work)

	// From the last to the first, each edit finds its offset still right.
	d.pending = slices.Grow(d.pending, len(edits))
	for _, s := range slices.Backward(splices) {
		d.pending = append(d.pending, d.marks.follow(s))
	}
	return d.changeSince(before, edits, work), nil
}

// reparse makes the edits, which are sorted, to the tree. It tells removed what each takes away.
func (d *Document) reparse(edits []syntax.Edit, removed func(index int, text string)) parser.Work {
	source := &d.source
	source.reset(d.lang, d.root, edits)
	defer source.release()
	if d.parsed.root == d.root {
		source.allText = d.parsed.text
	}
	root, work := d.session.Update(source)
	for i, e := range edits {
		removed(i, source.oldText(e.Span))
	}
	d.root, work.Visited = (*stored.Node)(root.Green()), source.nodes.visited+source.text.visited
	d.snapshot, d.parsed = root, parsedText{d.root, source.newText}
	return work
}

// commit makes a step of what is pending, unless a transaction is open.
func (d *Document) commit() {
	if d.transactions > 0 {
		return
	}
	if len(d.pending) > 0 {
		d.history.add(d.pending, d.root, d.work)
	}
	d.pending, d.work = nil, parser.Work{}
}

// Transact makes all that edit does to the document one step of the history.
// Each of its edits sees the text and the tree that the one before left. If it
// returns an error or panics, the text, the history and the marks are as they
// were. Transactions nest, and moving through the history inside one panics.
func (d *Document) Transact(edit func() error) (Change, error) {
	before, first, outer := d.root, len(d.pending), d.work
	d.transactions++
	d.work = parser.Work{}
	failed := true
	defer func() {
		if failed {
			d.marks.replay(d.pending[first:], backward)
			d.setRoot(before)
			d.pending = slices.Delete(d.pending, first, len(d.pending))
		}
		d.work = d.work.Plus(outer)
		d.transactions--
		d.commit()
	}()
	if err := edit(); err != nil {
		return Change{}, err
	}
	failed = false
	return d.changeSince(before, flatten(d.pending[first:]), d.work), nil
}
