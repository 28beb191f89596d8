package main

// #include <malloc.h>
import "C"

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"time"

	sitter "github.com/smacker/go-tree-sitter"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// A pairing is one language in holly and in tree-sitter.
type pairing struct {
	ours   *parser.Language
	theirs *sitter.Language
}

func (l pairing) newSitter() *sitter.Parser {
	p := sitter.NewParser()
	p.SetLanguage(l.theirs)
	return p
}

func bytesOf(texts []string) (data [][]byte) {
	for _, text := range texts {
		data = append(data, []byte(text))
	}
	return data
}

func (l pairing) parse(name string, goal float64, texts []string) {
	peer, data := l.newSitter(), bytesOf(texts)
	defer peer.Close()
	row{"parse " + name, "tree-sitter", goal}.faster(parsing(l.ours, texts...), func() {
		for _, src := range data {
			must(peer.ParseCtx(context.Background(), nil, src)).Close()
		}
	})
}

// memory counts the text on holly's side, though tree-sitter's trees do not hold it.
func (l pairing) memory(name string, goal float64, texts []string) {
	ours := kept(func() any {
		var trees []any
		for _, src := range texts {
			trees = append(trees, must(l.ours.Parse(strings.Clone(src))))
		}
		return trees
	})
	peer, before := l.newSitter(), allocatedInC()
	defer peer.Close()
	for _, src := range bytesOf(texts) {
		defer must(peer.ParseCtx(context.Background(), nil, src)).Close()
	}
	row{"keep the trees of " + name, "tree-sitter", goal}.sizes(ours, allocatedInC()-before)
}

func allocatedInC() int {
	info := C.mallinfo2()
	return int(info.uordblks + info.hblkhd)
}

// A key is what is typed, and the percentile of its times that is compared.
type key struct {
	text    string
	percent int
	goal    float64
}

var keysInTurn = flag.Int("keys", 100, "how many keystrokes holly and tree-sitter each take in a turn")

// keystrokes types one character at the same random places for both sides, each time into the clean file.
// As in race, the sides take turns.
func (l pairing) keystrokes(name, src string, keys ...key) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	doc, peer := must(incremental.Open(l.ours, src)), l.newSitter()
	defer peer.Close()
	tree := must(peer.ParseCtx(context.Background(), nil, []byte(src)))
	defer tree.Close()
	var text []byte // the peer's; a new one for each keystroke would keep the collector running
	for _, k := range keys {
		var ours, theirs []time.Duration
		const leastSamples = 300
		r, start := rand.New(rand.NewPCG(1, 2)), time.Now()
		for time.Since(start) < *budget || len(ours) < leastSamples {
			edits := make([]syntax.Edit, *keysInTurn)
			for i := range edits {
				edits[i] = syntax.Edit{Span: syntax.Span{}.Shift(r.IntN(len(src))), Text: k.text}
				ours = append(ours, timedEdit(doc, edits[i]))
				doc.Undo()
			}
			for _, e := range edits {
				at := e.Span.Start
				text = append(append(append(text[:0], src[:at]...), k.text...), src[at:]...)
				theirs = append(theirs, timedSitterEdit(peer, tree, text, e, doc.Root().Position(at, syntax.UTF8)))
			}
		}
		work := fmt.Sprintf("type `%s` in %s (%d KB), %dth percentile", k.text, name, len(src)/1000, k.percent)
		row{work, "tree-sitter's incremental parse", k.goal}.
			times(percentile(ours, k.percent), percentile(theirs, k.percent))
	}
}

// timedSitterEdit returns how long tree-sitter takes over an insertion. It reads
// the new text in pieces, because its other entry copies the whole of it.
func timedSitterEdit(peer *sitter.Parser, tree *sitter.Tree, text []byte, e syntax.Edit, pos syntax.Position) time.Duration {
	const piece = 1024
	old := tree.Copy()
	defer old.Close()
	at, point := uint32(e.Span.Start), sitter.Point{Row: uint32(pos.Line), Column: uint32(pos.Column)}

	start := time.Now()
	old.Edit(sitter.EditInput{
		StartIndex: at, OldEndIndex: at, NewEndIndex: at + uint32(len(e.Text)),
		StartPoint: point, OldEndPoint: point, NewEndPoint: sitter.Point{Row: point.Row, Column: point.Column + uint32(len(e.Text))},
	})
	edited := must(peer.ParseInputCtx(context.Background(), old, sitter.Input{Read: func(offset uint32, _ sitter.Point) []byte {
		rest := text[min(int(offset), len(text)):]
		return rest[:min(len(rest), piece)]
	}}))
	defer edited.Close()
	return time.Since(start)
}
