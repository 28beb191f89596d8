package format

import (
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A Doc describes the layout of a piece of text. It is one of the constants, or a
// handle that a [Builder] made, which is valid only in the result of the call of
// Layout that made it.
type Doc int32

// The documents that have no parts. Line breaks in a row count as one, and no
// space is printed at either end of a line.
const (
	// Nothing prints nothing.
	Nothing Doc = iota

	// Space is a space. If a comment breaks the line there, what follows is
	// indented as a continuation.
	Space

	// Tie is a space too, but what follows a comment is not indented. It
	// suits the brace that opens a body, or an else.
	Tie

	// Line is a line break if its group is broken, and otherwise a space.
	Line

	// SoftLine is a line break if its group is broken, and otherwise nothing.
	SoftLine

	// HardLine is a line break. It breaks every group around it.
	HardLine

	// BlankLine is a HardLine followed by an empty line.
	BlankLine

	// KeepBlank turns the line beside it into a BlankLine if the source has an
	// empty line between the same two tokens.
	KeepBlank

	// KeepBlankIfBroken is like KeepBlank, but breaks no group to do so.
	KeepBlankIfBroken

	// Break prints nothing, and breaks every group around it.
	Break

	// closeBlock says that the next token ends a block, as a closing bracket would.
	closeBlock

	firstCell
)

// A Builder makes documents. It reuses their memory once the node that Layout was
// called for has been laid out, so documents cost no allocation.
type Builder struct {
	cells []cell
	parts []Doc
	nodes []red.Node
	lists []list
	texts []string // never dropped: operations point into it

	source   *source
	optional syntax.KindSet
	hints    syntax.Hint // all that the language uses
}

// A cell is a document with parts. Its kind says what from and to index.
type cell struct {
	kind     cellKind
	from, to int32
}

type cellKind uint8

const (
	nodeCell    cellKind = iota // nodes[from]
	textCell                    // texts[from]
	listCell                    // lists[from]
	respellCell                 // parts[from:to]: a nodeCell, then a textCell for each line
	concatCell                  // parts[from:to], as are the rest
	groupCell
	unbrokenCell
	indentCell
	brokenCell
	flatCell
	suffixCell
)

// A size is how much a builder holds.
type size struct{ cells, parts, nodes, lists int32 }

func (b *Builder) size() size {
	return size{int32(len(b.cells)), int32(len(b.parts)), int32(len(b.nodes)), int32(len(b.lists))}
}

func (b *Builder) truncate(s size) {
	b.cells, b.parts, b.nodes, b.lists = b.cells[:s.cells], b.parts[:s.parts], b.nodes[:s.nodes], b.lists[:s.lists]
}

func (b *Builder) add(kind cellKind, from, to int) Doc {
	b.cells = append(b.cells, cell{kind, int32(from), int32(to)})
	return firstCell + Doc(len(b.cells)-1)
}

func (b *Builder) wrap(kind cellKind, parts ...Doc) Doc {
	b.parts = append(b.parts, parts...)
	return b.add(kind, len(b.parts)-len(parts), len(b.parts))
}

// Node is a token as the source spells it, or a node as Layout will lay it out
// in a later call. A node that is absent or holds no token is Nothing. Tokens
// must be printed in source order; the comments of one that is left out are not
// lost.
func (b *Builder) Node(n red.Node) Doc {
	if !n.Green().HasTokens() {
		return Nothing
	}
	b.nodes = append(b.nodes, n)
	return b.add(nodeCell, len(b.nodes)-1, 0)
}

// Slots returns the slots of a node that is not a list, with the zero Node for an
// empty one. It is cheaper than a call of Slot for each, and its result is valid
// for as long as a Doc is.
func (b *Builder) Slots(n red.Node) []red.Node {
	if !n.Exists() {
		return nil
	}
	from, g := len(b.nodes), (*stored.Node)(n.Green())
	slots := g.NumSlots()
	if slots == g.NumParts() {
		b.nodes = append(b.nodes, make([]red.Node, slots)...)
		slot := 0
		for child := range n.Children() {
			for g.Part(slot) == nil {
				slot++
			}
			b.nodes[from+slot] = child
			slot++
		}
	} else {
		for slot := range slots {
			b.nodes = append(b.nodes, n.Slot(slot))
		}
	}
	return b.nodes[from:len(b.nodes):len(b.nodes)]
}

// Text is text that does not come from the source, such as an optional token
// that the formatter adds. It must hold no line break.
func (b *Builder) Text(text string) Doc {
	b.texts = append(b.texts, text)
	return b.add(textCell, len(b.texts)-1, 0)
}

// Respell is a token in another spelling, which [Formatter.SameValue] must
// accept. The lines after the first are indented, unless they are empty.
func (b *Builder) Respell(token red.Node, lines ...string) Doc {
	from := len(b.parts)
	b.parts = append(b.parts, b.Node(token))
	for _, line := range lines {
		b.parts = append(b.parts, b.Text(line))
	}
	return b.add(respellCell, from, len(b.parts))
}

// Concat is its parts, one after another.
func (b *Builder) Concat(parts ...Doc) Doc { return b.wrap(concatCell, parts...) }

// Group is its parts on one line, if they fit there with all that follows them
// up to the next possible break. Otherwise the group is broken: each of its own
// lines breaks, and the groups inside decide for themselves.
func (b *Builder) Group(parts ...Doc) Doc { return b.wrap(groupCell, parts...) }

// Unbroken is a group that is not broken to make it fit, and nor is any within it.
func (b *Builder) Unbroken(parts ...Doc) Doc { return b.wrap(unbrokenCell, parts...) }

// Indent is its parts, with one more level of indentation after each line break.
func (b *Builder) Indent(parts ...Doc) Doc { return b.wrap(indentCell, parts...) }

// IfBroken prints its first document if the group around it is broken, and
// otherwise its second. Both may hold only text, tokens, spaces and lines.
func (b *Builder) IfBroken(broken, flat Doc) Doc {
	return b.Concat(b.wrap(brokenCell, broken), b.wrap(flatCell, flat))
}

// LineSuffix is its parts, put off until the end of the line, where they take
// no width. They may be only text, tokens and spaces.
func (b *Builder) LineSuffix(parts ...Doc) Doc { return b.wrap(suffixCell, parts...) }

// Prefixed is prefix and then n, or Nothing if n is absent or holds no token.
func (b *Builder) Prefixed(prefix Doc, n red.Node) Doc {
	if !n.Green().HasTokens() {
		return Nothing
	}
	return b.Concat(prefix, b.Node(n))
}

// Enclose is a group of inside between two brackets. If the group is broken,
// inside is indented on lines of its own; pad is the line, such as SoftLine,
// between inside and each bracket.
func (b *Builder) Enclose(opening red.Node, pad, inside Doc, closing red.Node) Doc {
	return b.Group(b.Node(opening), b.Indent(pad, inside), pad, b.Node(closing))
}

// SpansLines reports whether the source has a line break in span.
func (b *Builder) SpansLines(span syntax.Span) bool {
	spans := hasBreak(b.source.slice(span))
	if !spans {
		b.source.dependsOn(span)
	}
	return spans
}
