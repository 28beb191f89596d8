package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/holly-syntax/holly/internal/codegen"
	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/parser/grammar"
	"github.com/holly-syntax/holly/workspace"
)

func (a *app) genCommand() *cobra.Command {
	var pkg string
	cmd := &cobra.Command{
		Use:   "gen GRAMMAR",
		Short: "Write Go source for a .holly grammar",
		Long: `Write Go source for a .holly grammar, into the grammar's folder: kinds, typed
nodes, lexer tables with a test that proves them, and the parser. A language
that is @handwritten gets only kinds and typed nodes.`,
		Args: withUsage(cobra.ExactArgs(1)),
		RunE: func(_ *cobra.Command, args []string) error {
			a.workspace.Chosen = lang.Holly
			f, err := a.workspace.Open(args[0])
			if err != nil {
				return err
			}
			err = codegen.Write(f, pkg)
			if mistakes, ok := errors.AsType[*grammar.Error](err); ok {
				a.reportErrors(workspace.NewDiagnostics(f.Name(), mistakes.Root, mistakes.Diagnostics))
				return nil
			}
			return err
		},
	}
	cmd.Flags().StringVar(&pkg, "package", "",
		"the package's name; by default that of the folder's Go files, or else the language's")
	return cmd
}
