package main

import (
	"context"
	goparser "go/parser"
	"go/scanner"
	"go/token"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/dave/dst/decorator"
	sitter "github.com/smacker/go-tree-sitter"
	sittergo "github.com/smacker/go-tree-sitter/golang"

	"github.com/holly-syntax/holly/cache"
	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

func init() {
	suites["go-tokens"] = goTokens
	suites["go-parse"] = goParse
	suites["go-memory"] = goMemory
	suites["go-lossless"] = goLosslessPeers
	suites["go-keystroke"] = goKeystrokes
}

const goTrees = "Go's net, go and encoding"

// goSources returns the Go files of three trees of the standard library, less
// their test data, in both of the forms that parsers take.
var goSources = sync.OnceValues(func() (texts []string, data [][]byte) {
	for _, tree := range []string{"net", "go", "encoding"} {
		check(filepath.WalkDir(goroot("src", tree), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Name() == "testdata" {
				return fs.SkipDir
			}
			if err == nil && !entry.IsDir() && filepath.Ext(path) == ".go" {
				text := read(path)
				texts, data = append(texts, text), append(data, []byte(text))
			}
			return err
		}))
	}
	return texts, data
})

func goTokens() {
	texts, data := goSources()
	row{"tokenize " + goTrees, "go/scanner", 2.5}.faster(tokenizing(golang.Language, texts...), func() {
		fset := token.NewFileSet()
		for _, src := range data {
			var s scanner.Scanner
			s.Init(fset.AddFile("", -1, len(src)), src, nil, scanner.ScanComments)
			for kind := token.ILLEGAL; kind != token.EOF; {
				_, kind, _ = s.Scan()
			}
		}
	})
}

const withComments = goparser.ParseComments | goparser.SkipObjectResolution

func goParse() {
	texts, data := goSources()
	row{"parse " + goTrees, "go/parser", 1.5}.faster(parsing(golang.Language, texts...), func() {
		fset := token.NewFileSet()
		for _, src := range data {
			must(goparser.ParseFile(fset, "", src, withComments))
		}
	})
}

func goMemory() {
	texts, data := goSources()
	ours := func(lang *parser.Language) (trees []any) {
		for _, src := range texts {
			trees = append(trees, must(lang.Parse(strings.Clone(src))))
		}
		return trees
	}
	theirs := func() any {
		fset := token.NewFileSet()
		trees := []any{fset}
		for _, src := range data {
			trees = append(trees, must(goparser.ParseFile(fset, "", src, withComments)))
		}
		return trees
	}
	row{"keep the trees of " + goTrees, "go/ast", 0.8}.smaller(func() any { return ours(golang.Language) }, theirs)
	row{"keep the same, parsed with a shared cache", "go/ast", 0.65}.smaller(func() any {
		return ours(golang.Language.WithCache(cache.New(256 << 20)))
	}, theirs)
	row{"keep the same, and that cache too", "go/ast", 0}.smaller(func() any {
		shared := cache.New(256 << 20)
		return append(ours(golang.Language.WithCache(shared)), shared)
	}, theirs)
}

func newSitter() *sitter.Parser {
	p := sitter.NewParser()
	p.SetLanguage(sittergo.GetLanguage())
	return p
}

func goLosslessPeers() {
	texts, data := goSources()
	ours, peer := parsing(golang.Language, texts...), newSitter()
	defer peer.Close()
	row{"parse " + goTrees, "tree-sitter", 6}.faster(ours, func() {
		for _, src := range data {
			must(peer.ParseCtx(context.Background(), nil, src)).Close()
		}
	})
	row{"parse " + goTrees, "dave/dst", 10}.faster(ours, func() {
		fset := token.NewFileSet()
		for _, src := range data {
			must(decorator.ParseFile(fset, "", src, withComments))
		}
	})
}

// goKeystrokes types one character at the same random places for both sides,
// each time into the clean file.
func goKeystrokes() {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	src := read(goroot("src", "cmd", "compile", "internal", "ssa", "rewriteAMD64.go"))
	doc, peer := must(incremental.Open(golang.Language, src)), newSitter()
	defer peer.Close()
	tree := must(peer.ParseCtx(context.Background(), nil, []byte(src)))
	defer tree.Close()
	var text []byte // the peer's; a new one for each keystroke would keep the collector running
	for _, c := range []struct {
		text, work string
		percent    int
		goal       float64
	}{
		{"x", "type a letter in rewriteAMD64.go, median", 50, 20},
		{"{", "type `{` there, 99th percentile", 99, 10},
		{`"`, "type `\"` there, 99th percentile", 99, 10},
	} {
		var ours, theirs []time.Duration
		const leastSamples = 300
		for r, start := rand.New(rand.NewPCG(1, 2)), time.Now(); time.Since(start) < *budget || len(ours) < leastSamples; {
			at := r.IntN(len(src))
			e := syntax.Edit{Span: syntax.Span{Start: at, End: at}, Text: c.text}
			ours = append(ours, timedEdit(doc, e))
			doc.Undo()
			text = append(append(append(text[:0], src[:at]...), c.text...), src[at:]...)
			theirs = append(theirs, timedSitterEdit(peer, tree, text, e, doc.Root().Position(at, syntax.UTF8)))
		}
		row{c.work, "tree-sitter's incremental parse", c.goal}.times(percentile(ours, c.percent), percentile(theirs, c.percent))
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
