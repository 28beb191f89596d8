package rules

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/internal/ordered"
	"github.com/holly-syntax/holly/lang/yaml"
	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

// Folder is where a project keeps its rules.
const Folder = ".holly/rules"

// ProjectOf returns the nearest folder, from an absolute one up, that has a [Folder], or "".
func ProjectOf(folder string) string {
	for ; ; folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, Folder)); err == nil {
			return folder
		}
		if folder == filepath.Dir(folder) {
			return ""
		}
	}
}

// A Loader reads rule files.
type Loader struct {
	// Languages are those that a rule may name.
	Languages workspace.Languages

	// Grammar, if set, loads the .holly file that a rule names as its language. The path is
	// joined to the rule file's folder. It is called once for each.
	Grammar func(path string) (*workspace.Language, error)

	// Root is the folder in which the globs of "files" and "ignores" start. By default it is the working one.
	Root string

	mutex    sync.Mutex
	grammars map[string]*workspace.Language
}

// Load reads rule files, and those under folders that end in .yml or .yaml. Its error joins a [Mistake] for
// each one that it finds.
func (l *Loader) Load(paths ...string) (*Set, error) {
	var (
		all  []field
		errs []error
	)
	for _, path := range paths {
		visit := func(found string, entry fs.DirEntry, err error) error {
			isYAML := filepath.Ext(found) == ".yml" || filepath.Ext(found) == ".yaml"
			if err == nil && !entry.IsDir() && (isYAML || found == path) {
				documents, err := readDocuments(found)
				all, errs = append(all, documents...), append(errs, err)
			}
			return err
		}
		err := filepath.WalkDir(path+folderSuffix(path), visit)
		errs = append(errs, err)
	}
	return l.newSet(strings.Join(paths, ", "), all, errs...)
}

// folderSuffix makes a walk enter a link to a folder.
func folderSuffix(path string) string {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return string(filepath.Separator)
	}
	return ""
}

// Parse is Load for the text of one file.
func (l *Loader) Parse(path, text string) (*Set, error) {
	all, err := parseDocuments(path, text)
	return l.newSet(path, all, err)
}

// newSet reads a rule from each document. It does so on all cores, as patterns are slow to parse.
func (l *Loader) newSet(name string, documents []field, errs ...error) (*Set, error) {
	all := slices.Collect(ordered.Run(slices.Values(documents), func(f field, emit func(*Rule) bool) { emit(l.rule(f)) }))
	for _, f := range documents {
		errs = append(errs, f.mistakes...)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	if all == nil {
		return nil, fmt.Errorf("%s: there is no rule", name)
	}
	return newSet(all, l.Root)
}

func readDocuments(path string) ([]field, error) {
	text, err := workspace.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return parseDocuments(path, text)
}

// parseDocuments returns those that are not empty.
func parseDocuments(path, text string) (all []field, _ error) {
	root, err := yaml.Language.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if found := yaml.Check(root); len(found) > 0 {
		return nil, &Mistake{Location{path, root.Location(found[0].Span.Start)}, found[0].Message}
	}
	documents, _ := yaml.Decode(root) // Check has passed
	for _, document := range documents {
		if document.Kind == data.Null {
			continue
		}
		s := &source{path: path}
		s.rejectDuplicates(document)
		expanded, err := document.Expand()
		if err != nil {
			return nil, &Mistake{s.locate(document.Node), err.Error()}
		}
		all = append(all, field{s, expanded, "a rule", document.Node})
	}
	return all, nil
}

// A ruleReader reads one rule.
type ruleReader struct {
	*Rule
	utilities map[string]*condition
	patterns  []*pattern
	captures  map[string]int // how many patterns capture each variable
	uses      []field        // of "uses" with a variable
	inUtility bool
}

func (l *Loader) rule(f field) *Rule {
	o := f.object("id", "language", "message", "note", "severity", "url", "metadata", "labels", "files", "ignores",
		"rule", "constraints", "utils", "transform", "fix", "imports", "minVersion", "tests")
	before := len(f.mistakes)
	r := &ruleReader{captures: map[string]int{}, Rule: &Rule{
		runs: map[string]bool{}, inStrings: map[string]bool{},
		ID: o.need("id").text(), Where: f.locate(o.get("id").node()), Language: l.language(o.need("language")),
		Message: o.optional("message").text(), Note: o.optional("note").text(), URL: o.optional("url").text(),
		Severity: Severity(cmp.Or(o.get("severity").word("error", "warning", "info", "hint", "off"), "hint")),
		files:    globs(o.optional("files")), ignores: globs(o.optional("ignores")), Examples: examples(o.optional("tests")),
	}}
	if r.Language == nil {
		return r.Rule
	}
	if r.ID == "" && len(f.mistakes) == before || strings.ContainsAny(r.ID, ", \t\r\n") {
		o.get("id").fail("an id is one word, with no comma")
	}
	for _, each := range o.optional("imports").list() {
		r.imports = append(r.imports, each.text())
	}
	r.readVersion(o.get("minVersion"))
	r.readUtilities(o.optional("utils"))
	r.condition = r.readObject(o.need("rule"))
	r.readConstraints(o.optional("constraints"))
	if len(f.mistakes) == before { // or a variable may only seem to be missing
		r.finish(o)
	}
	return r.Rule
}

// finish reads what depends on all of the rule's patterns.
func (r *ruleReader) finish(o object) {
	if !r.condition.isPositive() {
		o.get("rule").fail(`a rule must say which nodes it is about, with "pattern" or "kind"`)
	}
	for _, p := range r.patterns {
		p.shared = slices.DeleteFunc(slices.Clone(p.variables), func(name string) bool { return r.captures[name] < 2 })
	}
	for _, f := range r.uses {
		r.variable(f, strings.TrimLeft(f.text(), "$"), r.variables)
	}
	r.main = r.condition.mainPatterns()
	r.readTransforms(o.optional("transform"))
	r.readFix(o.optional("fix"))
}

// variable reports a name that is none of those known.
func (r *ruleReader) variable(f field, name string, known []string) {
	if !slices.Contains(known, name) {
		f.fail("the rule has no variable $%s%s", name, suggestion(name, known))
	}
}

// aliases are ast-grep's other names for languages.
var aliases = map[string]string{
	"golang": "go", "py": "python", "js": "javascript", "jsx": "javascript", "ts": "typescript", "yml": "yaml",
	"rs": "rust", "cs": "csharp",
}

func (l *Loader) language(f field) *workspace.Language {
	name := f.text()
	if strings.HasSuffix(name, ".holly") && l.Grammar != nil {
		return l.grammar(f, filepath.Join(filepath.Dir(f.path), name))
	}
	found := cmp.Or(l.Languages.Named(name), l.Languages.Named(aliases[strings.ToLower(name)]))
	if found == nil && f.exists() {
		f.fail("the language %q is not supported; those that are: %s", name, strings.Join(l.Languages.Names(), ", "))
	}
	return found
}

func (l *Loader) grammar(f field, path string) *workspace.Language {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.grammars[path] != nil {
		return l.grammars[path]
	}
	language, err := l.Grammar(path)
	if err != nil {
		f.fail("%v", err)
		return nil
	}
	if l.grammars == nil {
		l.grammars = map[string]*workspace.Language{}
	}
	l.grammars[path] = language
	return language
}

func (r *ruleReader) readVersion(f field) {
	r.minVersion = f.text()
	if f.exists() && r.Language.IsAtLeast == nil {
		f.failAt(f.key, "minVersion is not supported for %s", r.Language.Name())
	} else if f.exists() {
		if _, err := r.Language.IsAtLeast(&workspace.File{Language: r.Language}, r.minVersion); err != nil {
			f.fail("%v", err)
		}
	}
}

func examples(f field) (all []Example) {
	o := f.object("valid", "invalid")
	for _, each := range o.get("valid").list() {
		all = append(all, Example{Code: each.text(), Where: f.locate(each.node())})
	}
	for _, each := range o.get("invalid").list() {
		example := Example{Matches: true, Where: f.locate(each.node())}
		if each.Kind == data.Map {
			pair := each.object("code", "fixed")
			example.Code = pair.need("code").text()
			if fixed := pair.get("fixed"); fixed.exists() {
				example.Fixed = new(fixed.text())
			}
		} else {
			example.Code = each.text()
		}
		all = append(all, example)
	}
	return all
}

// kindNames returns those of a language's nodes and tokens.
func kindNames(desc *syntax.Description) (names []string) {
	for _, info := range desc.Kinds {
		if info.Name != "" && !info.Role.Has(syntax.Whitespace|syntax.Comment) {
			names = append(names, info.Name)
		}
	}
	return names
}
