package workspace

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A foundPath is what a walk has met: a file that is not yet read, a folder that
// it leaves out, or an error.
type foundPath struct {
	path     string
	language *Language // nil for a file that the user named
	leftOut  bool
	err      error
}

// A folder has the path that is shown to the user, and the resolved one.
type folder struct{ path, resolved string }

// A walker lists the files of one walk. Its methods report whether to go on.
type walker struct {
	*Workspace
	yield func(foundPath) bool

	// These go by resolved path, so that a file with two names is not written twice.
	named, seen  map[string]bool
	repositories map[string]ignores // by top folder

	languages Languages // with the chosen one, which may be nil

	excludes ignores // for the named folder that is being walked
}

// list yields what the paths stand for, in a fixed order and each file once.
func (w *Workspace) list(paths []string) iter.Seq[foundPath] {
	return func(yield func(foundPath) bool) {
		k := walker{
			Workspace: w, yield: yield, languages: append(Languages{w.Chosen}, w.Languages...),
			named: map[string]bool{}, seen: map[string]bool{}, repositories: map[string]ignores{},
		}
		named := make([]folder, len(paths))
		for i, path := range paths {
			named[i] = folder{path, path}
			if !w.isStdin(path) {
				path = withoutDots(path)
				named[i] = folder{path, resolve(path)}
			}
			k.named[named[i].resolved] = true
		}
		for _, n := range named {
			if !k.visitNamed(n) {
				return
			}
		}
	}
}

// withoutDots returns the folder that a path such as "./..." means to the go command.
func withoutDots(path string) string {
	if filepath.Base(path) == "..." {
		return filepath.Dir(strings.TrimRight(path, "/"))
	}
	return path
}

// resolve returns the absolute path with no symbolic link in it, or failing
// that the path as it is.
func resolve(path string) string {
	abs, _ := filepath.Abs(path)
	if resolved, err := filepath.EvalSymlinks(abs); err == nil {
		return resolved
	}
	return path
}

func (k *walker) isNew(resolved string) bool {
	known := k.seen[resolved]
	k.seen[resolved] = true
	return !known
}

func (k *walker) visitNamed(f folder) bool {
	if info, err := os.Stat(f.path); k.isStdin(f.path) || err != nil || !info.IsDir() {
		return !k.isNew(f.resolved) || k.yield(foundPath{path: f.path})
	}
	if err := k.languages.rejectWithin(f.resolved); err != nil {
		return k.yield(foundPath{err: fileError(f.path, err)})
	}
	rules, err := k.inherited(f.resolved)
	if err == nil {
		k.excludes, err = excludesFor(k.Exclude, f.resolved)
	}
	if err != nil {
		return k.yield(foundPath{err: fileError(f.path, err)})
	}
	return k.visitFolder(f, rules)
}

// inherited returns the rules that a folder has from the repository it is in. A
// folder that they ignore was named on purpose, so it inherits none.
func (k *walker) inherited(resolved string) (ignores, error) {
	none := ignores{top: resolved}
	top := repositoryAbove(resolved)
	if top == "" {
		return none, nil
	}
	rules, err := k.repository(top)
	if err == nil {
		rules, err = rules.withGitignoresAbove(resolved)
	}
	if rules.match(resolved, true) {
		return none, err
	}
	return rules, err
}

func (k *walker) repository(top string) (rules ignores, err error) {
	rules, known := k.repositories[top]
	if known {
		return rules, nil
	}
	if rules, err = repositoryIgnores(top); err == nil {
		k.repositories[top] = rules
	}
	return rules, err
}

func (k *walker) visitFolder(f folder, inherited ignores) bool {
	entries, rules, err := k.readFolder(f, inherited)
	if err != nil {
		return k.yield(foundPath{err: err})
	}
	for _, entry := range entries {
		if !k.visitEntry(f, entry, rules) {
			return false
		}
	}
	return true
}

// readFolder returns the entries of a folder, and the rules that hold for them.
func (k *walker) readFolder(f folder, rules ignores) ([]fs.DirEntry, ignores, error) {
	entries, err := os.ReadDir(f.path)
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == name })
	}
	if err == nil && has(".git") {
		rules, err = k.repository(f.resolved) // the rules of an outer one end here
	}
	if err != nil {
		return nil, rules, fileError(f.path, err)
	}
	if has(".gitignore") {
		rules, err = rules.withGitignore(f)
	}
	return entries, rules, err
}

func (k *walker) visitEntry(in folder, entry fs.DirEntry, rules ignores) bool {
	name, isFolder := entry.Name(), entry.IsDir()
	path := filepath.Join(in.path, name)
	var language *Language
	if entry.Type().IsRegular() {
		language = k.walkedLanguage(path)
	}
	if language == nil && !isFolder || name == ".git" {
		return true
	}
	resolved := filepath.Join(in.resolved, name)
	switch {
	case rules.match(resolved, isFolder) || k.excludes.match(resolved, isFolder):
		return true
	case !isFolder:
		if k.named[resolved] {
			language = nil
		}
		if path == StdinPath {
			path = "./" + path
		}
		return !k.isNew(resolved) || k.yield(foundPath{path: path, language: language})
	case k.languages.rejectFolder(resolved) != nil:
		return true
	case k.All || k.named[resolved] || !slices.Contains(leftOutFolders, name):
		return k.visitFolder(folder{path, resolved}, rules)
	default:
		return !k.isNew(resolved) || k.yield(foundPath{path: path, leftOut: true})
	}
}
