package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/lsp"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

func (a *app) lspCommand() *cobra.Command {
	var s selector
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Run a language server on standard input and output",
		Long: `Run a language server on standard input and output.

The language of a file comes from a flag, or else from its name, or else from the
editor's name for it. The exit code is 1 if the editor leaves without a shutdown.`,
		Args: withUsage(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			server := lsp.NewServer(s.opened)
			server.Check = s.beyondSyntax
			server.AddFormatting(s.formatterOf)
			err := server.Serve(cmd.Context(), a.stdin, unbuffered{a.stdout})
			if errors.Is(err, lsp.ErrNoShutdown) {
				fmt.Fprintf(a.stderr, "holly: %v\n", err)
				a.worsen(findings)
				return nil
			}
			return err
		},
	}
	cmd.Flags().Bool("stdio", false, "accepted for editors that pass it; there is no other transport")
	s.addFlags(cmd)
	return cmd
}

// opened returns the language of a file that an editor opened, or nil. The editor
// may know that a .json file is JSONC where its name does not say so.
func (s *selector) opened(path, id string) *parser.Language {
	l, _ := s.named(path) // without a language, the editor's name for it decides
	if byID := languageNamed(id); byID != nil && s.chosen == nil {
		if l == nil || l.Language == json.Language && byID.family == l.family {
			l = byID
		}
	}
	if l == nil || l.family == "json" && isJSONLines(path, id) {
		return nil
	}
	return l.Language
}

// beyondSyntax returns what "holly check" finds in a file without syntax errors.
func (s *selector) beyondSyntax(f *lsp.File) []syntax.Diagnostic {
	if l := cmp.Or(s.chosen, languageNamed(f.Language().Name())); l.check != nil && !f.Root().HasErrors() {
		return l.check(f.Root())
	}
	return nil
}

// unbuffered sends each write on at once.
type unbuffered struct{ stream }

func (u unbuffered) Write(p []byte) (int, error) {
	n, _ := u.stream.Write(p) // Flush returns the same error
	return n, u.Flush()
}
