package format

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// ErrRefused is wrapped by the error for a text that cannot be formatted
// safely. The rest of the message says why.
var ErrRefused = errors.New("refusing to format")

// A Formatter formats one language. It is safe for concurrent use. The first
// two fields are required.
type Formatter struct {
	Language *parser.Language

	// Layout returns the document of a node, in terms of its children. It is not
	// called for a token, for a node that holds none, for one that follows an ignore
	// comment, or for one whose own slots have a syntax error, though a slot may be
	// empty where one error hid the next. If Layout depends on a line break in the
	// source, as with SpansLines, it must decide the same for its own output, or
	// formatting twice gives two results. It may be called twice for a node, and must
	// return the same document.
	Layout func(b *Builder, n red.Node) Doc

	// Optional holds the tokens that Layout may leave out or add, where that
	// changes no node and makes no syntax error.
	Optional syntax.KindSet

	// SameValue, if set, reports whether two spellings of a token mean the same.
	// Without it, a token whose text spans lines keeps its own line ends.
	SameValue func(kind syntax.Kind, before, after string) bool

	guardsGaps bool // Layout may put a blank where it is no trivia
}

// Options says how text is laid out. The zero value gives the defaults.
type Options struct {
	Width   int    // of a line, in columns; by default 80
	Indent  int    // the columns of one level of indentation; by default 2
	Tabs    bool   // indent with a tab for each level
	LineEnd string // "\n", "\r\n" or "\r"; by default the first in the source
}

// MaxIndent is the largest Options.Indent.
const MaxIndent = 256

func (o Options) resolve(text string) (Options, error) {
	switch {
	case o.Width < 0:
		return o, fmt.Errorf("the line width %d is negative", o.Width)
	case o.Indent < 0 || o.Indent > MaxIndent:
		return o, fmt.Errorf("the indentation %d is not between 1 and %d", o.Indent, MaxIndent)
	case o.LineEnd == "":
		o.LineEnd = layout.LineEnd(text)
	case o.LineEnd != "\n" && o.LineEnd != "\r\n" && o.LineEnd != "\r":
		return o, fmt.Errorf("the line end %q is not LF, CRLF or CR", o.LineEnd)
	}
	o.Width, o.Indent = cmp.Or(o.Width, 80), cmp.Or(o.Indent, 2)
	return o, nil
}

// Text returns the formatted text of the tree that root belongs to. Parts with
// syntax errors stay as they are. The result has been parsed, and has the same
// nodes, tokens and comments; if it would not, the error wraps [ErrRefused].
func (f *Formatter) Text(root red.Node, o Options) (string, error) {
	r, err := f.run(root.Root(), o, false)
	return r.text, err
}

// A result is a checked text, and where its pieces came from.
type result struct {
	source  *source
	text    string
	anchors []anchor
}

func (f *Formatter) run(root red.Node, o Options, track bool) (result, error) {
	if !root.Exists() {
		return result{}, errors.New("there is no tree to format")
	}
	if !f.Language.Description().SameKinds(root.Description()) {
		return result{}, fmt.Errorf("%w: the tree is not in %s, the formatter's language", ErrRefused, f.Language.Name())
	}
	src := f.read(root)
	o, err := o.resolve(src.text)
	if err != nil {
		return result{}, err
	}
	src.width = o.Width
	for cautious := false; ; cautious = true {
		w := weaver{Builder: Builder{source: src, optional: f.Optional}, formatter: f, desc: root.Description(), cautious: cautious}
		p := newPrinter(src, o, track)
		w.weave(root, p)
		text, err := p.finish(w.endsLine && !src.endsUnclosed())
		if err == nil {
			err = f.check(root, src, text)
		}
		if err == nil {
			return result{src, text, p.anchors}, nil
		}
		// A parser may recover differently in the new layout. Then leave more alone.
		if cautious || !root.HasErrors() {
			return result{}, err
		}
	}
}
