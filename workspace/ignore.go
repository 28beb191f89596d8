package workspace

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"
)

// ignores are the rules that hold in one folder, in the syntax of .gitignore. They
// never change, so a folder shares those of its parent until it adds its own. All
// paths are absolute, hold no symbolic link, and lie in top.
type ignores struct {
	top        string
	ignoreCase bool
	lists      []ruleList // later ones win
	matcher    *gitignore.Matcher
}

// A ruleList is the text of one file of rules, and the folder that it is for.
type ruleList struct{ text, folder string }

// match reports whether the rules ignore a path.
func (r ignores) match(path string, isFolder bool) bool {
	return r.matcher != nil && path != r.top && r.matcher.MatchPath(r.relative(path), isFolder)
}

func (r ignores) relative(path string) string {
	return r.fold(strings.TrimPrefix(filepath.ToSlash(path[len(r.top):]), "/"))
}

func (r ignores) fold(text string) string {
	if r.ignoreCase {
		return strings.ToLower(text)
	}
	return text
}

func (r ignores) with(text, folder string) ignores {
	r.lists = append(slices.Clip(r.lists), ruleList{text, folder})
	r.matcher = gitignore.New("")
	for _, list := range r.lists {
		r.matcher.AddPatterns([]byte(r.fold(list.text)), r.relative(list.folder))
	}
	return r
}

// withFile adds the rules in a file, if stat finds it to be a regular one. Rules
// that cannot be read are an error, since a tool would go on to change the files
// that they protect.
func (r ignores) withFile(stat func(string) (fs.FileInfo, error), file, folder string) (ignores, error) {
	if info, err := stat(file); err != nil || !info.Mode().IsRegular() {
		return r, nil
	}
	text, err := os.ReadFile(file)
	return r.with(string(text), folder), fileError(file, err)
}

// withGitignore adds the .gitignore of a folder. As in git, a symbolic link is none.
func (r ignores) withGitignore(f folder) (ignores, error) {
	return r.withFile(os.Lstat, filepath.Join(f.path, ".gitignore"), f.resolved)
}

// withGitignoresAbove adds those from the top down to the parent of a folder.
func (r ignores) withGitignoresAbove(resolved string) (ignores, error) {
	if resolved == r.top {
		return r, nil
	}
	parent := filepath.Dir(resolved)
	r, err := r.withGitignoresAbove(parent)
	if err != nil {
		return r, err
	}
	return r.withGitignore(folder{parent, parent})
}

// excludesFor returns the rules that [Workspace.Exclude] makes for a folder that
// was named. Like git's, they do not hold against that folder itself.
func excludesFor(patterns []string, resolved string) (ignores, error) {
	if len(patterns) == 0 {
		return ignores{}, nil
	}
	text, working := "", resolve(".")
	for _, pattern := range patterns {
		if rest, ok := strings.CutPrefix(pattern, "./"); ok {
			pattern = "/" + rest // as a shell completes a path, which git would never match
		}
		text += pattern + "\n"
	}
	rules := ignores{top: working}.with(text, working)
	if bad := rules.matcher.Errors(); len(bad) > 0 {
		return ignores{}, fmt.Errorf("cannot exclude %q: %s", bad[0].Pattern, bad[0].Message)
	}
	if !isWithin(working, resolved) || rules.match(resolved, true) {
		rules = ignores{top: resolved}.with(text, resolved)
	}
	return rules, nil
}

func isWithin(folder, path string) bool {
	rel, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(rel)
}
