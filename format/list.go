package format

import (
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// longList is the number of children past which the document of a list is made
// only as it is woven, a part at a time, and so takes no room.
const longList = 64

// Join is the children of n, with between before each but the first. In a list,
// each separator stays with the element before it, and one that trails is left
// out of an unbroken group if its kind is in [Formatter.Optional].
func (b *Builder) Join(n red.Node, between Doc) Doc { return b.JoinFunc(n, between, (*Builder).Node) }

// JoinFunc is like Join, with what item returns in the place of each child. For
// a long list, item is called after Layout has returned.
func (b *Builder) JoinFunc(n red.Node, between Doc, item func(b *Builder, child red.Node) Doc) Doc {
	return b.list(list{n, between, item})
}

// Fill is like Join, but puts as many elements on each line as fit. A line in
// between breaks only if the next element does not fit.
func (b *Builder) Fill(n red.Node, between Doc) Doc {
	b.source.dependsOn(n.FullSpan())
	return b.list(list{n, between, nil})
}

// A list is a call of JoinFunc or, with no item, of Fill.
type list struct {
	red.Node
	between Doc
	item    func(*Builder, red.Node) Doc
}

func (b *Builder) list(l list) Doc {
	if l.Exists() && l.Green().NumChildren() > longList {
		b.lists = append(b.lists, l)
		return b.add(listCell, len(b.lists)-1, 0)
	}
	parts := make([]Doc, 0, 2*longList)
	l.parts(b, func(d Doc) { parts = append(parts, d) })
	return b.Concat(parts...)
}

// list weaves a long list. It recurses, but only as deep as such lists nest.
func (w *weaver) list(l list) {
	if w.scopes.Len() > 0 {
		w.scopes.Top().busy = true
	}
	before, frames := w.size(), w.frames.Len()
	l.parts(&w.Builder, func(d Doc) {
		w.doc(d)
		w.finish(frames)
		w.truncate(before)
	})
}

// parts makes the parts of the list's document. It keeps none that it has made
// across a call of put, which may drop them.
func (l list) parts(b *Builder, put func(Doc)) {
	if l.item != nil {
		l.join(b, put)
	} else {
		l.fill(b, put)
	}
}

func (l list) join(b *Builder, put func(Doc)) {
	var last red.Node // waits, in case it trails
	separator := l.Info().Separator
	for child := range l.Children() {
		if !child.Green().HasTokens() {
			continue
		}
		if last.Exists() {
			put(l.item(b, last))
			touches := child.Kind() == separator || child.IsToken() && child.Info().Hint.Has(syntax.NoSpaceBefore)
			if !touches {
				put(l.between)
			}
		}
		last = child
	}
	if last.Exists() {
		put(l.last(b, last, l.item(b, last)))
	}
}

func (l list) fill(b *Builder, put func(Doc)) {
	var element, separator red.Node // wait for the next element
	kind, first := l.Info().Separator, true
	flush := func(separator red.Node) {
		item := b.Group(b.Node(element), b.Node(separator))
		if !first {
			item = b.Group(l.between, item)
		}
		put(item)
		element, first = red.Node{}, false
	}
	for child := range l.Children() {
		if separator.Exists() || element.Green().HasTokens() && child.Kind() != kind {
			flush(separator)
			separator = red.Node{}
		}
		if child.Kind() == kind {
			separator = child
		} else {
			element = child
		}
	}
	flush(red.Node{})
	put(l.last(b, separator, b.Node(separator)))
}

// last returns the document of the last child, which is only for a broken group
// if that is an optional separator.
func (l list) last(b *Builder, child red.Node, d Doc) Doc {
	if kind := child.Kind(); child.Exists() && kind == l.Info().Separator && b.optional.Has(kind) && !l.HasErrors() {
		return b.wrap(brokenCell, d)
	}
	return d
}
