package main

import (
	"cmp"
	"errors"
	"io/fs"
	"iter"
	"strings"
	"time"

	"github.com/rivo/uniseg"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/incremental/assist"
	"github.com/holly-syntax/holly/lang/blocks"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

const (
	historyLimit = 10_000

	// maxCluster is how many bytes are read to find one character on screen.
	maxCluster = 64

	// maxMargin is how many bytes are read to see whether a key starts its line.
	maxMargin = 1024
)

// A buffer is a file's document and the selection in it, with no screen.
type buffer struct {
	path, onDisk  string
	doc           *incremental.Document
	caret, anchor *incremental.Mark // the two ends of the selection
	isPlain       bool              // the text is in no language: its brackets match, and it has no mistakes

	// New lines are written as the file's are.
	lineBreak, indent string

	// What the last reparse cost.
	work parser.Work
	took time.Duration
}

func openBuffer(path, grammar string) (*buffer, error) {
	language, err := languageOf(path, grammar)
	isPlain := language == nil
	if err == nil && isPlain {
		language, err = blocks.New("text", blocks.Config{})
	}
	if err != nil {
		return nil, err
	}
	text, err := readFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	doc, err := incremental.Open(language, text)
	if err != nil {
		return nil, err
	}
	doc.SetHistoryLimit(historyLimit)
	b := &buffer{path: path, doc: doc, caret: doc.Mark(0, incremental.Right), anchor: doc.Mark(0, incremental.Right)}
	b.isPlain = isPlain
	b.loaded(text)
	return b, nil
}

func (b *buffer) mistakesIn(span syntax.Span) iter.Seq[syntax.Diagnostic] {
	if b.isPlain {
		return func(func(syntax.Diagnostic) bool) {}
	}
	return b.doc.Root().DiagnosticsIn(span)
}

// loaded records that the document holds text, fresh from the disk.
func (b *buffer) loaded(text string) {
	root := b.doc.Root()
	b.onDisk, b.indent = text, indentUnit(text)
	b.lineBreak = cmp.Or(text[root.Line(0).End:root.Line(1).Start], "\n")
	b.doc.SetSaved()

	// A change of line ends or a new byte order mark can leave the caret where
	// no key could have put it.
	b.moveTo(root.Offset(root.Position(b.caret.Offset(), syntax.UTF32), syntax.UTF32), false)
}

// indentUnit returns the first indentation in a text, or else a tab. One space is
// none: it lines up the stars of a comment.
func indentUnit(text string) string {
	for line := range strings.Lines(text) {
		blanks := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		if blanks != "" && blanks != " " && strings.TrimSpace(line) != "" {
			return blanks
		}
	}
	return "\t"
}

func (b *buffer) selection() syntax.Span {
	caret, anchor := b.caret.Offset(), b.anchor.Offset()
	return syntax.Span{Start: min(caret, anchor), End: max(caret, anchor)}
}

// moveTo moves the caret, and the anchor with it unless the selection is to grow.
func (b *buffer) moveTo(offset int, extend bool) {
	if b.doc.Root().Slice(syntax.Span{End: len(bom)}) == bom {
		offset = max(offset, len(bom))
	}
	if b.caret.Move(offset); !extend {
		b.anchor.Move(offset)
	}
}

// next returns the end of the character after offset. A CRLF is one character.
func (b *buffer) next(offset int) int {
	cluster, _, _, _ := uniseg.FirstGraphemeClusterInString(b.doc.Root().Slice(syntax.Span{Start: offset, End: offset + maxCluster}), -1)
	return offset + len(cluster)
}

// previous returns the start of the character before offset.
func (b *buffer) previous(offset int) int {
	last := ""
	for g := uniseg.NewGraphemes(b.doc.Root().Slice(syntax.Span{Start: offset - maxCluster, End: offset})); g.Next(); {
		last = g.Str()
	}
	if last == bom && offset == len(bom) {
		return offset
	}
	return offset - len(last)
}

// replace puts text in place of span as a keystroke, and the caret after it.
func (b *buffer) replace(span syntax.Span, text string) error {
	start := time.Now()
	change, err := b.doc.Type(syntax.Edit{Span: span, Text: text})
	if len(change.Edits) > 0 {
		b.work, b.took = change.Work, time.Since(start)
		b.moveTo(span.Start+len(text), false)
	}
	return err
}

func (b *buffer) insert(text string) error { return b.replace(b.selection(), text) }

// typeKey inserts a character. If that ends a closing bracket, an "else:" or a "case 1:" that
// starts its line, the line steps back in the same keystroke.
func (b *buffer) typeKey(key string) error {
	root, span := b.doc.Root(), b.selection()
	start := span.Start - root.Position(span.Start, syntax.UTF8).Column
	if !strings.Contains(")]}:", key) || span.Start-start > maxMargin {
		return b.insert(key)
	}
	before := root.Slice(syntax.Span{Start: start, End: span.Start})
	if key != ":" && strings.Trim(before, " \t") != "" {
		return b.insert(key)
	}
	typed, err := incremental.Reparse(b.doc.Language(), root, syntax.Edit{Span: span, Text: key})
	if err != nil {
		return err
	}
	e := assist.Reindent(b.doc.Language(), typed, span.Start, b.indent)
	if key == ":" && len(e.Text) >= e.Span.Len() || e.Span.Len()+len(e.Text) == 0 || e.Span.End > span.Start {
		return b.insert(key)
	}
	return b.replace(syntax.Span{Start: e.Span.Start, End: span.End}, e.Text+before[e.Span.End-start:]+key)
}

// shift indents the lines of the selection by one level, or takes one away.
func (b *buffer) shift(isBack bool) error {
	var edits []syntax.Edit
	for _, line := range assist.Lines(b.doc.Root(), b.selection()) {
		margin := syntax.Span{End: len(b.indent)}.Shift(line.Start)
		if !isBack {
			edits = append(edits, syntax.Edit{Span: syntax.Span{}.Shift(line.Start), Text: b.indent})
		} else if b.doc.Root().Slice(margin) == b.indent {
			edits = append(edits, syntax.Edit{Span: margin})
		}
	}
	_, err := b.doc.Edit(edits...)
	return err
}

func (b *buffer) toggleComments() error {
	_, err := b.doc.Edit(assist.ToggleComments(b.doc.Language(), b.doc.Root(), b.selection())...)
	return err
}

// paste inserts text as a step of its own, with the file's line breaks.
func (b *buffer) paste(text string) error {
	b.doc.EndTyping()
	defer b.doc.EndTyping()
	return b.insert(strings.NewReplacer("\r\n", b.lineBreak, "\r", b.lineBreak, "\n", b.lineBreak).Replace(text))
}

func (b *buffer) breakLine() error {
	return b.insert(b.lineBreak + assist.Indentation(b.doc.Root(), b.selection().Start, b.indent))
}

// erase deletes the selection, or else the character that step passes.
func (b *buffer) erase(step func(int) int) error {
	span := b.selection()
	if other := step(span.Start); span.Len() == 0 {
		span = syntax.Span{Start: min(span.Start, other), End: max(span.Start, other)}
	}
	return b.replace(span, "")
}

// travel undoes or redoes, and puts the caret where that changed the text.
func (b *buffer) travel(move func() (incremental.Change, bool)) {
	if change, _ := move(); len(change.Edits) > 0 {
		b.moveTo(change.Edits[0].Span.Start+len(change.Edits[0].Text), false)
	}
}

func (b *buffer) expandSelection() {
	for span := range assist.Selections(b.doc.Root(), b.selection()) {
		b.moveTo(span.Start, false)
		b.moveTo(span.End, true)
		break
	}
}
