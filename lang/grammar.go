package lang

import (
	"errors"
	"fmt"
	"strings"

	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/parser/grammar"
	"github.com/holly-syntax/holly/workspace"
)

// Holly is the .holly grammar format.
var Holly = &workspace.Language{
	Parser:    grammar.Language,
	Files:     []string{"*.holly"},
	Check:     grammar.Check,
	Formatter: func(string) *format.Formatter { return format.FromHints(grammar.Language) },
}

// Load returns the language that a .holly file defines, with the formatter that
// its hints give. Unless the grammar says otherwise, its files end in a dot and
// its name. The error shows any mistakes in the grammar, with their lines.
func Load(path string) (*workspace.Language, error) {
	text, err := workspace.ReadFile(path)
	if err != nil {
		return nil, err
	}
	loaded, err := grammar.Load(text, grammar.Funcs{})
	if mistakes, ok := errors.AsType[*grammar.Error](err); ok {
		shown := workspace.NewDiagnostics(path, mistakes.Root, mistakes.Diagnostics).Show(false)
		return nil, fmt.Errorf("cannot load the grammar\n%s", strings.TrimSuffix(shown, "\n"))
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return Of(loaded), nil
}

// Of returns the language of a grammar that is loaded already.
func Of(loaded *grammar.Loaded) *workspace.Language {
	l := &workspace.Language{
		Parser:    loaded.Language,
		Files:     loaded.Files,
		Formatter: func(string) *format.Formatter { return format.FromHints(loaded.Language) },
	}
	if len(l.Files) == 0 {
		l.Files = []string{"*." + strings.ToLower(l.Name())}
	}
	return l
}
