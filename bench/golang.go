package main

import (
	goparser "go/parser"
	"go/scanner"
	"go/token"
	"strings"
	"sync"

	"github.com/dave/dst/decorator"
	sittergo "github.com/smacker/go-tree-sitter/golang"

	"github.com/holly-syntax/holly/cache"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/parser"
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
		texts = append(texts, readAll(filesIn(goroot("src", tree), ".go"))...)
	}
	return texts, bytesOf(texts)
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
	row{"parse " + goTrees, "go/parser", 2}.faster(parsing(golang.Language, texts...), func() {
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

var goPairing = pairing{golang.Language, sittergo.GetLanguage()}

func goLosslessPeers() {
	texts, data := goSources()
	ours := parsing(golang.Language, texts...)
	goPairing.parse(goTrees, 6, texts)
	row{"parse " + goTrees, "dave/dst", 10}.faster(ours, func() {
		fset := token.NewFileSet()
		for _, src := range data {
			must(decorator.ParseFile(fset, "", src, withComments))
		}
	})
}

func goKeystrokes() {
	src := read(goroot("src", "cmd", "compile", "internal", "ssa", "rewriteAMD64.go"))
	goPairing.keystrokes("rewriteAMD64.go", src, key{"x", 50, 20}, key{"{", 99, 10}, key{`"`, 99, 10})
}
