package workspace

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// A Language is a parser, with all else that tools know of its language. Only
// the parser is required. It must not change once it is in use.
type Language struct {
	Parser *parser.Language

	// Files are globs for the names of its files, in any case of letters. One
	// with slashes, such as ".vscode/*.json", also names the nearest folders.
	Files []string

	// Generated are globs for those of its files that only programs write, such as lock files.
	Generated []string

	// EditorIDs are what editors call the language, if not by its name.
	EditorIDs []string

	// Family is shared by dialects, which count as one language.
	Family string

	// Lenient is the parser of a dialect that accepts more. Files are searched,
	// edited and formatted in that one, and checked with Parser.
	Lenient *parser.Language

	// Reject returns an error for a file that is in a similar format, which this
	// language's tools would damage. Such a file is not read even if the user
	// chose the language. editorID is as in [Workspace.LanguageOf].
	Reject func(path, editorID string) error

	// RejectFolder returns an error for a folder whose files, at any depth, only have the
	// names of this language's. A walk passes over it, and such a file is rejected.
	// The path is absolute.
	RejectFolder func(path string) error

	// TakesAnyPattern says that nearly any text reads as a pattern of the language. So
	// [Walk.ForPatterns] takes it only if it is chosen.
	TakesAnyPattern bool

	// Check returns the mistakes in a tree, its syntax errors among them.
	// Without it, those are the only mistakes.
	Check func(root red.Node) []syntax.Diagnostic

	// Formatter returns the formatter for a file. Without it, NoFormatter may
	// tell users what to run instead.
	Formatter   func(path string) *format.Formatter
	NoFormatter string

	// NewConventions, if set, is called once by each [Style] that formats files of the language.
	NewConventions func() Conventions

	// NewPattern takes the place of rewrite.NewPattern, for a language whose
	// patterns know more than syntax. path is that of the first file to be
	// searched, and imports are those of the [Search].
	NewPattern func(path, text string, imports []string) (Pattern, error)

	// ApplyAll goes with NewPattern, and makes the matches of several of its templates in one commit.
	ApplyAll func(path string, root red.Node, jobs []Job) (rewrite.Outcome, error)

	// NewTypechecker is for a language whose rewrites can be checked by its compiler.
	NewTypechecker func() Typechecker

	// NewTypes is for a language whose compiler knows the types of expressions. It is called
	// once for a run, and only if something asks for a type.
	NewTypes func() Types

	// IsAtLeast reports whether a file is written for a version of the language, or for a
	// later one. Its error says that the version is malformed.
	IsAtLeast func(f *File, version string) (bool, error)
}

// Types answers questions about an expression in a file, whose text may differ from that on disk. A type
// is written as in the language. It is safe for concurrent use. An error says why it cannot know.
type Types interface {
	Is(f *File, expression red.Node, typ string) (bool, error)
	Implements(f *File, expression red.Node, iface string) (bool, error)
}

// Name returns the parser's name for the language.
func (l *Language) Name() string { return l.Parser.Name() }

// Editing returns the parser for files that are searched, edited or formatted.
func (l *Language) Editing() *parser.Language { return cmp.Or(l.Lenient, l.Parser) }

// family returns the name that l shares with its dialects, and with no others.
func (l *Language) family() string { return cmp.Or(l.Family, l.Name()) }

// reject returns the error of Reject, or that of RejectFolder for a folder around the file.
func (l *Language) reject(path, editorID string) error {
	if l.Reject != nil {
		if err := l.Reject(path, editorID); err != nil {
			return err
		}
	}
	if l.RejectFolder == nil || path == "" {
		return nil
	}
	return Languages{l}.rejectWithin(resolve(filepath.Dir(path)))
}

// rejectFolder returns the first error that a language has for a folder.
func (ls Languages) rejectFolder(resolved string) error {
	for _, l := range ls {
		if l == nil || l.RejectFolder == nil {
			continue
		}
		if err := l.RejectFolder(resolved); err != nil {
			return err
		}
	}
	return nil
}

// rejectWithin is rejectFolder for a folder and all that it lies in.
func (ls Languages) rejectWithin(folder string) error {
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if err := ls.rejectFolder(folder); err != nil {
			return err
		}
	}
	return nil
}

// Languages is a set of languages. Where several take a file's name, the first wins.
type Languages []*Language

// Names returns the names of the languages, sorted.
func (ls Languages) Names() []string {
	names := make([]string, len(ls))
	for i, l := range ls {
		names[i] = l.Name()
	}
	slices.Sort(names)
	return names
}

// Named returns the language with a name, in any case of letters, or nil.
func (ls Languages) Named(name string) *Language {
	for _, l := range ls {
		if strings.EqualFold(l.Name(), name) {
			return l
		}
	}
	return nil
}

// forEditor returns the language that an editor means by an ID, or nil.
func (ls Languages) forEditor(id string) *Language {
	for _, l := range ls {
		if slices.Contains(l.EditorIDs, id) {
			return l
		}
	}
	return ls.Named(id)
}

// ForFile returns the language that a file's name belongs to, or nil.
func (ls Languages) ForFile(file string) *Language {
	name := newFileName(file)
	for _, l := range ls {
		if slices.ContainsFunc(l.Files, name.matches) {
			return l
		}
	}
	return nil
}

// A fileName is a path that is being compared with globs.
type fileName struct {
	path     string
	base     string   // in lower case
	elements []string // of the absolute path, in lower case; nil until a glob needs them
}

func newFileName(path string) *fileName {
	return &fileName{path: path, base: strings.ToLower(filepath.Base(path))}
}

func (n *fileName) matches(glob string) bool {
	if glob == "" || !mayMatchLast(glob[len(glob)-1], n.base[len(n.base)-1]) {
		return false
	}
	glob, tail := strings.ToLower(glob), n.base
	if folders := strings.Count(glob, "/"); folders > 0 {
		if n.elements == nil {
			abs, _ := filepath.Abs(n.path) // without a working folder, no folder matches
			n.elements = strings.Split(strings.ToLower(filepath.ToSlash(abs)), "/")
		}
		tail = strings.Join(n.elements[max(len(n.elements)-folders-1, 0):], "/")
	}
	ok, _ := path.Match(glob, tail) // a malformed glob matches nothing
	return ok
}

// mayMatchLast is false if a glob ends in one letter and a name in another. That
// settles most of the hundred globs that a walk tries on each file.
func mayMatchLast(glob, name byte) bool { return glob < 'a' || glob > 'z' || glob == name }
