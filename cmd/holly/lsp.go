package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/holly-syntax/holly/lsp"
)

func (a *app) lspCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Run a language server on standard input and output",
		Long: `Run a language server on standard input and output.

The language of a file comes from a flag, or else from its name, or else from the
editor's name for it. The exit code is 1 if the editor leaves without a shutdown.`,
		Args: withUsage(cobra.NoArgs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			server := lsp.NewWorkspaceServer(&a.workspace)
			addRules(server, &a.workspace)
			err := server.Serve(cmd.Context(), a.workspace.Stdin, unbuffered{a.stdout})
			if errors.Is(err, lsp.ErrNoShutdown) {
				fmt.Fprintf(a.stderr, "holly: %v\n", err)
				a.worsen(findings)
				return nil
			}
			return err
		},
	}
	cmd.Flags().Bool("stdio", false, "accepted for editors that pass it; there is no other transport")
	cmd.Flags().Int("clientProcessId", 0, "accepted for editors that pass it; the server ends with its input")
	a.addLanguageFlags(cmd)
	return cmd
}

// unbuffered sends each write on at once.
type unbuffered struct{ stream }

func (u unbuffered) Write(p []byte) (int, error) {
	n, _ := u.stream.Write(p) // Flush returns the same error
	return n, u.Flush()
}
