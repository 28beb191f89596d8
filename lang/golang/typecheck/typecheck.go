// Package typecheck finds the type errors that changes to Go files would add, without
// writing them. It loads packages with go/packages, and so runs the go command, in the
// caller's environment.
package typecheck

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/holly-syntax/holly/files"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/workspace"
)

// New returns a checker. It checks the packages of the files that it is first given, with
// their tests. If more changes than the bodies of functions, it also checks the packages
// of the same module that import them.
func New() workspace.Typechecker { return (&checker{modules: map[string]*module{}}).check }

type checker struct {
	modules map[string]*module // by folder
}

// A module is the packages that one run of the go command loads.
type module struct {
	folder   string
	patterns []string
	before   []problem
	seen     map[string]bool // the files that are part of the build
}

// A problem is an error, and what tells it from others while lines move.
type problem struct {
	workspace.TypeError
	line string
}

func (c *checker) check(changes []files.Change) (added []workspace.TypeError, unchecked []string, err error) {
	byModule, given := map[string][]files.Change{}, map[string]string{}
	for _, change := range changes {
		path := change.Path
		if change.Path, err = resolve(path); err != nil {
			return nil, nil, err
		}
		folder := moduleOf(filepath.Dir(change.Path))
		if folder == "" {
			return nil, nil, fmt.Errorf("%s is in no module: there is no go.mod above it", path)
		}
		byModule[folder], given[change.Path] = append(byModule[folder], change), path
	}
	for _, folder := range slices.Sorted(maps.Keys(byModule)) {
		if c.modules[folder] == nil {
			if c.modules[folder], err = newModule(folder, byModule[folder]); err != nil {
				return nil, nil, err
			}
		}
		m := c.modules[folder]
		after, err := m.load(byModule[folder])
		if err != nil {
			return nil, nil, err
		}
		for _, p := range without(after, m.before) {
			if path, ok := given[p.Path]; ok {
				p.Path = path
			}
			added = append(added, p.TypeError)
		}
		for _, change := range byModule[folder] {
			if !m.seen[change.Path] && change.New != change.Old {
				unchecked = append(unchecked, given[change.Path])
			}
		}
	}
	return added, unchecked, nil
}

// resolve returns a path as the go command has it, given a folder with no symbolic links.
func resolve(path string) (string, error) {
	abs, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	folder, err := filepath.EvalSymlinks(filepath.Dir(abs))
	return filepath.Join(folder, filepath.Base(abs)), err
}

// moduleOf returns the nearest folder with a go.mod, or "".
func moduleOf(folder string) string {
	for ; ; folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			return folder
		}
		if folder == filepath.Dir(folder) {
			return ""
		}
	}
}

func newModule(folder string, changes []files.Change) (m *module, err error) {
	checked, imported := map[string]bool{}, map[string]bool{}
	for _, change := range changes {
		dir := filepath.Dir(change.Path)
		checked[dir] = true
		imported[dir] = imported[dir] || !slices.Equal(outline(change.Old), outline(change.New))
	}
	maps.DeleteFunc(imported, func(_ string, changesOutline bool) bool { return !changesOutline })
	if len(imported) > 0 {
		if err := addImporters(checked, folder, imported); err != nil {
			return nil, err
		}
	}
	m = &module{folder: folder, patterns: slices.Sorted(maps.Keys(checked)), seen: map[string]bool{}}
	m.before, err = m.load(nil)
	return m, err
}

// outline returns the tokens of a file's declarations, without the bodies of functions.
func outline(src string) (tokens []string) {
	root, _ := golang.Language.Parse(src) // it has been parsed before
	for c := root.Field("decls").Cursor(); c.Next(); {
		if c.Kind() == golang.KindBlockStmt {
			c.SkipChildren()
		} else if c.Green().IsToken() {
			tokens = append(tokens, c.Green().Lexeme())
		}
	}
	return tokens
}

// addImporters adds the folders of a module's packages that depend on some of them.
func addImporters(checked map[string]bool, module string, imported map[string]bool) error {
	mode := packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps
	all, err := packages.Load(&packages.Config{Dir: module, Mode: mode, Tests: true}, "./...")
	depends := map[*packages.Package]bool{}
	for p := range packages.Postorder(all) {
		depends[p] = imported[p.Dir]
		for _, each := range p.Imports {
			depends[p] = depends[p] || depends[each]
		}
	}
	for _, p := range all {
		if depends[p] && p.Dir != "" {
			checked[p.Dir] = true
		}
	}
	return err
}

// load returns the errors that the packages have with the changes.
func (m *module) load(changes []files.Change) (problems []problem, _ error) {
	config := packages.Config{
		Dir: m.folder, Tests: true, Overlay: map[string][]byte{},
		Mode: packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedTypes,
	}
	for _, change := range changes {
		config.Overlay[change.Path] = []byte(change.New)
	}
	all, err := packages.Load(&config, m.patterns...)
	if err != nil {
		return nil, err
	}
	texts, known := maps.Clone(config.Overlay), map[string]bool{}
	for _, p := range all {
		for _, file := range p.GoFiles {
			m.seen[file] = true
		}
		for _, e := range p.Errors {
			// A package is checked again with its tests, and a line with a tab goes on with an error.
			if !known[e.Error()] && !strings.HasPrefix(e.Msg, "\t") {
				known[e.Error()], problems = true, append(problems, m.locate(e, p, texts))
			}
		}
	}
	return problems, nil
}

// locate finds an error in its file. One with no position stands at the start of its package.
func (m *module) locate(e packages.Error, p *packages.Package, texts map[string][]byte) problem {
	found := problem{TypeError: workspace.TypeError{Message: e.Msg}}
	var line, column int
	if at := position.FindStringSubmatch(e.Pos); at != nil {
		found.Path = at[1]
		line, _ = strconv.Atoi(at[2]) // they are digits
		column, _ = strconv.Atoi(at[3])
	} else if len(p.GoFiles) > 0 {
		found.Path = p.GoFiles[0]
	}
	if !filepath.IsAbs(found.Path) {
		found.Path = filepath.Join(m.folder, found.Path)
	}
	if texts[found.Path] == nil {
		texts[found.Path], _ = os.ReadFile(found.Path) // without it, the error is at the start
	}
	for text := range bytes.Lines(texts[found.Path]) {
		if line <= 1 {
			found.Offset, found.line = found.Offset+max(column-1, 0), string(text)
			break
		}
		found.Offset, line = found.Offset+len(text), line-1
	}
	return found
}

var position = regexp.MustCompile(`^(.+?):(\d+)(?::(\d+))?$`)

// without returns the problems that are new. It pairs those on equal lines first, and
// then those with the same message in the same file.
func without(after, before []problem) []problem {
	for _, byLine := range []bool{true, false} {
		keyOf := func(p problem) problem {
			p.Offset = 0
			if !byLine {
				p.line = ""
			}
			return p
		}
		after, before = unpaired(after, before, keyOf), unpaired(before, after, keyOf)
	}
	return after
}

// unpaired returns those of some problems for which the others have no partner.
func unpaired(some, others []problem, keyOf func(problem) problem) (left []problem) {
	partners := map[problem]int{}
	for _, p := range others {
		partners[keyOf(p)]++
	}
	for _, p := range some {
		partners[keyOf(p)]--
		if partners[keyOf(p)] < 0 {
			left = append(left, p)
		}
	}
	return left
}
