package lang

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/git-pkgs/gitignore"

	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/workspace"
)

// A prettier follows what a project has told prettier, for the languages that holly lays out as
// prettier does. It reads each folder's files once.
type prettier map[string]*prettierFolder // by absolute path

// A prettierFolder is what holds for the files in a folder.
type prettierFolder struct {
	settings *prettierSettings // the nearest, or nil
	ignores  []prettierIgnore  // all up to the top of the repository
}

// A prettierIgnore is one .prettierignore.
type prettierIgnore struct {
	path    string
	matcher *gitignore.Matcher
	err     error
}

func followPrettier() workspace.Conventions { return prettier{} }

// Apply implements workspace.Conventions.
func (p prettier) Apply(path string, o *format.Options) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	folder := p.folder(filepath.Dir(path))
	for _, ignore := range folder.ignores {
		if ignore.err != nil {
			return ignore.err // the file may be one that it protects
		}
		if ignore.matcher.MatchPath(below(ignore.path, path), false) {
			return fmt.Errorf("%w by %s", workspace.ErrIgnored, ignore.path)
		}
	}
	if folder.settings == nil {
		return nil
	}
	return folder.settings.apply(path, o)
}

// below returns a path as a file of settings names it: from the folder of that file, with slashes.
func below(settingsFile, path string) string {
	return strings.TrimPrefix(filepath.ToSlash(path[len(filepath.Dir(settingsFile)):]), "/")
}

func (p prettier) folder(path string) *prettierFolder {
	if known := p[path]; known != nil {
		return known
	}
	f := new(prettierFolder)
	if parent := filepath.Dir(path); parent != path {
		*f = *p.folder(parent)
	}
	if _, err := os.Lstat(filepath.Join(path, ".git")); err == nil {
		f.ignores = nil
	}
	ignore := prettierIgnore{path: filepath.Join(path, ".prettierignore"), matcher: gitignore.New("")}
	text, err := workspace.ReadFile(ignore.path)
	if !errors.Is(err, fs.ErrNotExist) {
		ignore.matcher.AddPatterns([]byte(text), "")
		ignore.err = err
		f.ignores = append([]prettierIgnore{ignore}, f.ignores...)
	}
	if own := prettierSettingsIn(path); own != nil {
		f.settings = own
	}
	p[path] = f
	return f
}
