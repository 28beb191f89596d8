package refactor

import (
	"cmp"
	"go/build"
	goparser "go/parser"
	"go/token"
	"iter"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/mod/modfile"
	gomodule "golang.org/x/mod/module"

	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/scope"
	"github.com/holly-syntax/holly/syntax"
)

// sources answers questions about the Go code on disk, each once. It runs no program and
// fetches nothing, and what it cannot read is not at hand. It is safe for concurrent use.
type sources struct {
	modules  memo[string, *module]  // by folder
	located  memo[importIn, string] // the folder of each import
	names    memo[string, string]   // by folder: the name of its package
	declared memo[nameIn, []string] // the files of a folder that declare a name
	tops     memo[string, topLevel] // by file
	reached  memo[importIn, map[string]bool]
}

type importIn struct {
	module *module
	path   string
}

type nameIn struct{ folder, pkg, name string }

type topLevel struct {
	pkg   string
	names map[string]bool
}

type memo[K comparable, V any] struct{ known sync.Map }

func (m *memo[K, V]) get(key K, compute func() V) V {
	answer, ok := m.known.Load(key)
	if !ok {
		answer, _ = m.known.LoadOrStore(key, sync.OnceValue(compute))
	}
	return answer.(func() V)()
}

// A module is a go.mod file. The nil module is that of code outside any.
type module struct {
	folder string
	*modfile.File
}

// moduleOf returns the module that an absolute folder lies in.
func (s *sources) moduleOf(folder string) *module {
	return s.modules.get(folder, func() *module {
		if text, ok := readSource(filepath.Join(folder, "go.mod")); ok {
			file, err := modfile.Parse("go.mod", []byte(text), nil)
			if err != nil { // it may be of a later Go, with directives that are not known
				file, err = modfile.ParseLax("go.mod", []byte(text), nil)
			}
			if err != nil || file.Module == nil {
				return nil
			}
			return &module{folder, file}
		}
		if parent := filepath.Dir(folder); parent != folder {
			return s.moduleOf(parent)
		}
		return nil
	})
}

// goVersion returns the module's, such as "go1.21", or "" if there is no module.
func (m *module) goVersion() string {
	switch {
	case m == nil:
		return ""
	case m.Go == nil:
		return "go1.16" // as the go command supposes
	default:
		return "go" + m.Go.Version
	}
}

// pathOf returns the import path of one of the module's folders.
func (m *module) pathOf(folder string) string {
	if m == nil {
		return ""
	}
	below, _ := filepath.Rel(m.folder, folder) // both are absolute
	return strings.TrimPrefix(path.Join(m.Module.Mod.Path, filepath.ToSlash(below)), "std/")
}

// folderOf returns where the source of a package is, or "".
func (s *sources) folderOf(m *module, importPath string) string {
	return s.located.get(importIn{m, importPath}, func() string {
		for _, folder := range m.candidates(importPath) {
			if gomodule.CheckImportPath(importPath) == nil && s.nameOf(folder) != "" {
				return folder
			}
		}
		return ""
	})
}

// candidates returns the folders in which the go command would look for a package.
func (m *module) candidates(importPath string) (folders []string) {
	if _, isStd := stdPackageAt(importPath); isStd && build.Default.GOROOT != "" {
		return []string{filepath.Join(build.Default.GOROOT, "src", importPath)}
	}
	if m == nil {
		return nil
	}
	add := func(modulePath, folder string) {
		if below, ok := strings.CutPrefix(importPath+"/", modulePath+"/"); ok {
			folders = append(folders, filepath.Join(folder, below))
		}
	}
	add(m.Module.Mod.Path, m.folder)
	folders = append(folders, filepath.Join(m.folder, "vendor", importPath))
	for _, r := range m.Replace {
		add(r.Old.Path, m.folderOfVersion(r.New))
	}
	for _, r := range m.Require {
		add(r.Mod.Path, m.folderOfVersion(r.Mod))
	}
	return folders
}

// folderOfVersion returns where a module that m depends on would be.
func (m *module) folderOfVersion(v gomodule.Version) string {
	switch {
	case v.Version == "" && filepath.IsAbs(v.Path):
		return v.Path
	case v.Version == "":
		return filepath.Join(m.folder, v.Path)
	}
	gopath, _, _ := strings.Cut(build.Default.GOPATH, string(filepath.ListSeparator))
	escapedPath, _ := gomodule.EscapePath(v.Path) // one that is malformed leads to no folder
	escapedVersion, _ := gomodule.EscapeVersion(v.Version)
	cache := cmp.Or(os.Getenv("GOMODCACHE"), filepath.Join(gopath, "pkg", "mod"))
	return filepath.Join(cache, escapedPath+"@"+escapedVersion)
}

// packageName returns the name in a package's source or, without that, what goimports supposes.
func (s *sources) packageName(m *module, importPath string) string {
	if _, isStd := stdPackageAt(importPath); !isStd {
		if folder := s.folderOf(m, importPath); folder != "" {
			return s.nameOf(folder)
		}
	}
	return golang.AssumedName(importPath)
}

// nameOf returns the name of the package in a folder that can be imported, or "".
func (s *sources) nameOf(folder string) string {
	return s.names.get(folder, func() string {
		for file, text := range goFiles(folder) {
			clause, err := goparser.ParseFile(token.NewFileSet(), "", text, goparser.PackageClauseOnly)
			if err == nil && !isTest(file) && clause.Name.Name != "main" && !strings.Contains(text, "//go:build ignore") {
				return clause.Name.Name
			}
		}
		return ""
	})
}

// declarers returns the files of a package that declare a name at the top level.
func (s *sources) declarers(q nameIn) []string {
	return s.declared.get(q, func() (files []string) {
		for file, text := range goFiles(q.folder) {
			if !mayDeclare(text, q.name) {
				continue
			}
			top := s.tops.get(file, func() topLevel { return readTopLevel(text) })
			if top.pkg == q.pkg && top.names[q.name] {
				files = append(files, file)
			}
		}
		return files
	})
}

// dependencies returns the paths that a package of the module imports, also through others
// of the module.
func (s *sources) dependencies(start importIn) map[string]bool {
	return s.reached.get(start, func() map[string]bool {
		reached := map[string]bool{}
		for todo := []string{start.path}; len(todo) > 0; todo = todo[1:] {
			folder := s.folderOf(start.module, todo[0])
			if folder == "" || s.moduleOf(folder) != start.module {
				continue
			}
			pkg, _ := build.ImportDir(folder, 0) // after an error it has what could be read
			for _, path := range pkg.Imports {
				if !reached[path] {
					reached[path], todo = true, append(todo, path)
				}
			}
		}
		return reached
	})
}

// mayDeclare is false only if a text has a name nowhere that a declaration could: at the
// start of a line or behind a keyword, with at most other names and commas between. That
// spares the parse of most files, even for a name such as nil.
func mayDeclare(text, name string) bool {
	isWord := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	for start, end := 0, 0; ; {
		at := strings.Index(text[end:], name)
		if at < 0 {
			return false
		}
		before := text[start : end+at]
		end += at + len(name)
		last, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(text[end:])
		if isWord(last) || isWord(next) || next == '.' {
			continue
		}
		before = strings.TrimRight(before, " \t")
		for strings.HasSuffix(before, ",") {
			before = strings.TrimRight(strings.TrimRightFunc(strings.TrimRight(before, ", \t"), isWord), " \t")
		}
		before = strings.TrimRight(strings.TrimSuffix(before, "("), " \t")
		for _, opening := range []string{"\n", "\r", ";", "*/", "func", "type", "var", "const"} {
			if strings.HasSuffix(before, opening) {
				return true
			}
		}
		start = end // a list that has this one is no declaration
	}
}

func readTopLevel(text string) topLevel {
	root, _ := golang.Language.Parse(text) // it is not too large
	top := topLevel{strings.Clone(packageOf(root)), map[string]bool{}}
	for _, d := range scope.New(golang.Language, root).TopLevel() {
		if !isImport(d) {
			top.names[strings.Clone(d.Name)] = true
		}
	}
	return top
}

func isTest(file string) bool { return strings.HasSuffix(file, "_test.go") }

// goFiles yields the path and the text of each Go file in a folder.
func goFiles(folder string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			if name := entry.Name(); filepath.Ext(name) == ".go" && name[0] != '_' && name[0] != '.' {
				file := filepath.Join(folder, name)
				if text, ok := readSource(file); ok && !yield(file, text) {
					return
				}
			}
		}
	}
}

func readSource(file string) (text string, ok bool) {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || info.Size() > syntax.MaxSize {
		return "", false
	}
	bytes, err := os.ReadFile(file)
	return string(bytes), err == nil
}
