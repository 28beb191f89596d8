package main

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holly-syntax/holly/lang/blocks"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/graphql"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/parser/grammar"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A language is a row of the command's table.
type language struct {
	*parser.Language

	// files are globs, in lower case, for the names of its files. One with a
	// slash takes in the name of the folder.
	files []string

	// family is shared by dialects, which a walk counts as one language.
	family string

	// check, if set, finds more mistakes in a tree than its syntax errors.
	check func(red.Node) []syntax.Diagnostic
}

// languages is the table. The first row that matches a file's name wins.
var languages = []*language{
	{Language: json.JSONC, family: "json", files: []string{
		"*.jsonc", "tsconfig*.json", "jsconfig.json", ".vscode/*.json",
		"devcontainer.json", ".devcontainer.json", ".eslintrc.json", "*.code-workspace",
	}},
	{Language: json.Language, family: "json", files: []string{"*.json"}},
	{Language: json.JSON5, family: "json", files: []string{"*.json5"}},
	{Language: graphql.Language, files: []string{"*.graphql", "*.graphqls", "*.gql"}},
	{Language: grammar.Language, files: []string{"*.holly"}, check: grammar.Check},
	{Language: golang.Language, family: "go", files: []string{"*.go"}},
	{Language: blocks.C, files: []string{"*.c", "*.h"}},
	{Language: blocks.Java, files: []string{"*.java"}},
	{Language: blocks.CSharp, files: []string{"*.cs", "*.csx"}},
	{Language: blocks.Rust, files: []string{"*.rs"}},
	{Language: blocks.JavaScript, files: []string{"*.js", "*.mjs", "*.cjs"}},
	{Language: blocks.Python, files: []string{"*.py", "*.pyi", "*.pyw"}},
	{Language: blocks.SQL, files: []string{"*.sql"}},
}

func languageNames() (names []string) {
	for _, l := range languages {
		names = append(names, l.Name())
	}
	slices.Sort(names)
	return names
}

func languageNamed(name string) *language {
	for _, l := range languages {
		if strings.EqualFold(l.Name(), name) {
			return l
		}
	}
	return nil
}

// languageOf returns the language that a file's name belongs to, or nil.
func languageOf(file string) *language {
	for _, l := range languages {
		if l.owns(file) {
			return l
		}
	}
	return nil
}

func (l *language) owns(file string) bool {
	base := strings.ToLower(filepath.Base(file))
	return slices.ContainsFunc(l.files, func(glob string) bool {
		folder, glob := path.Split(glob)
		if ok, _ := path.Match(glob, base); !ok || folder == "" {
			return ok
		}
		abs, _ := filepath.Abs(file)
		return strings.EqualFold(filepath.Base(filepath.Dir(abs))+"/", folder)
	})
}

var errJSONLines = errors.New("the file is JSON Lines, which holly does not read")

// isJSONLines reports whether a file's name, or an editor's name for its
// language, says that it holds one JSON value on each line.
func isJSONLines(file, id string) bool {
	names := []string{"jsonl", "jsonlines", "ndjson", "ldjson"}
	extension := strings.TrimPrefix(filepath.Ext(file), ".")
	return slices.Contains(names, strings.ToLower(extension)) || slices.Contains(names, strings.ToLower(id))
}

// A selector decides the language of each file, from the flags and its name.
type selector struct {
	// lenient reads JSON as JSONC, as the commands that edit or format do.
	lenient bool

	name    string
	grammar string
	chosen  *language // by a flag
}

// addFlags gives cmd the flags that choose a language, which are read before it
// runs.
func (s *selector) addFlags(cmd *cobra.Command) {
	names := languageNames()
	cmd.Flags().StringVar(&s.name, "lang", "", "the language, in place of what the file's name says: "+strings.Join(names, ", "))
	_ = cmd.RegisterFlagCompletionFunc("lang", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
	cmd.Flags().StringVar(&s.grammar, "grammar", "", "a .holly file that defines the language")
	_ = cmd.MarkFlagFilename("grammar", "holly") // the flag exists
	cmd.MarkFlagsMutuallyExclusive("lang", "grammar")
	cmd.PreRunE = func(*cobra.Command, []string) error { return s.choose() }
}

func (s *selector) choose() (err error) {
	if s.name == "" {
		if s.grammar != "" {
			s.chosen, err = loadGrammar(s.grammar)
		}
		return err
	}
	if s.chosen = languageNamed(s.name); s.chosen == nil {
		return fmt.Errorf("unknown language %q; the languages are %s", s.name, strings.Join(languageNames(), ", "))
	}
	return nil
}

// named returns the language of a file that the user named.
func (s *selector) named(file string) (*language, error) {
	l := s.chosen
	if l == nil {
		l = languageOf(file)
	}
	switch {
	case (l == nil || l.family == "json") && isJSONLines(file, ""):
		return nil, fmt.Errorf("%s: %w", file, errJSONLines)
	case l == nil && file == stdinPath:
		return nil, fmt.Errorf("standard input has no name to tell its language by; give --lang")
	case l == nil:
		return nil, fmt.Errorf("%s: cannot tell the language from the name; give --lang", file)
	case s.lenient && l.Language == json.Language:
		return languageNamed(json.JSONC.Name()), nil
	default:
		return l, nil
	}
}

// takes reports whether a walk takes the file.
func (s *selector) takes(file string) bool {
	l := languageOf(file)
	if s.chosen == nil {
		return l != nil
	}
	return s.chosen.owns(file) || l != nil && l.family != "" && l.family == s.chosen.family
}
