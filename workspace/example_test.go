package workspace_test

import (
	"fmt"
	"log"
	"path/filepath"

	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/lang/blocks"
	"github.com/holly-syntax/holly/workspace"
)

// This checks every file of a folder, as "holly check" does.
func Example() {
	w := workspace.Workspace{Languages: lang.All()}
	walk := w.Walk("../examples/testdata")
	check := func(f *workspace.File) (workspace.Diagnostics, error) { return f.Check(), nil }
	mistakes := 0
	for diagnostics, err := range workspace.Map(walk, check) {
		if err != nil {
			log.Fatal(err)
		}
		mistakes += diagnostics.Len()
	}
	fmt.Println(mistakes, "mistake in", walk.Files, "files")
	// Output: 1 mistake in 5 files
}

func ExampleDiagnostics_Show() {
	f := workspace.File{Path: "a.json", Language: lang.JSON, Text: "[1 true]"}
	fmt.Print(f.Check().Show(false))
	// Output:
	// a.json:1:4: expected "," or "]", found "true"
	//   1 | [1 true]
	//     |    ^^^^
}

func ExampleSearch_Find() {
	f := &workspace.File{Language: lang.Go, Text: `package p

func f() {
	defer a()
	for range 3 {
		defer b()
	}
}`}
	search := workspace.Search{Pattern: "defer $CALL", Inside: []string{"RangeStmt"}}
	found, err := search.Find(f)
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range found.Matches {
		fmt.Println(m.Position, m.Get("CALL").Text())
	}
	// Output: 6:3 b()
}

func ExampleRewrite_Plan() {
	w := workspace.Workspace{Languages: lang.All()}
	r := workspace.Rewrite{Search: workspace.Search{Pattern: "ioutil.ReadFile($F)"}, Template: "os.ReadFile($F)"}
	plan, err := r.Plan(w.Walk("../examples/testdata"))
	if err != nil {
		log.Fatal(err)
	}
	for _, result := range plan.Results {
		fmt.Println(filepath.Base(result.Change.Path), result.Rewritten, "of", result.Matches)
	}
	// Output: config.go 1 of 1
}

func ExampleStyle_Format() {
	var style workspace.Style
	if err := style.SetIndent("4"); err != nil {
		log.Fatal(err)
	}
	text, err := style.Format(&workspace.File{Path: "a.graphql", Language: lang.GraphQL, Text: "{a b}"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(text)
	// Output:
	// {
	//     a
	//     b
	// }
}

// A tool adds its own language to the built-in ones.
func ExampleLanguage() {
	proto := &workspace.Language{Parser: blocks.C, Files: []string{"*.proto"}}
	w := workspace.Workspace{Languages: append(lang.All(), proto)}
	l, err := w.LanguageOf("api/user.proto", "")
	fmt.Println(l == proto, err)
	// Output: true <nil>
}
