package workspace

import (
	"regexp"
	"slices"
	"strings"
)

// LeftOut counts what a walk passed over because people do not edit it. It is
// what [Workspace.All] would take, so what git ignores or Exclude names is no part
// of it.
type LeftOut struct {
	// Generated counts the files that have the line "Code generated … DO NOT
	// EDIT." in a comment before their first token, and those that
	// [Language.Generated] names.
	Generated int

	// Folders counts, by name, the folders vendor, node_modules and testdata,
	// and those of version control. Git's own is never taken, nor counted.
	Folders map[string]int
}

// Total returns the number of files and folders.
func (l LeftOut) Total() int {
	total := l.Generated
	for _, count := range l.Folders {
		total += count
	}
	return total
}

var leftOutFolders = []string{
	"vendor", "node_modules", "testdata",
	".hg", ".svn", ".bzr", ".jj", ".sl", ".pijul", "_darcs", "CVS",
}

var generatedLine = regexp.MustCompile(`(?m)^\W*Code generated .*DO NOT EDIT\.\W*$`)

// isGenerated looks only at comments, since a generator has the line in a string.
func (f *File) isGenerated() bool {
	if slices.ContainsFunc(f.Language.Generated, newFileName(f.Path).matches) {
		return true
	}
	for token := range f.Language.Editing().Tokenizer(f.Text).All() {
		if !token.Trivia && !strings.HasPrefix(token.Text, "#!") {
			break
		}
		if strings.Contains(token.Text, "DO NOT EDIT.") && generatedLine.MatchString(token.Text) {
			return true
		}
	}
	return false
}
