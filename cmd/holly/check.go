package main

import (
	"github.com/spf13/cobra"

	"github.com/holly-syntax/holly/workspace"
)

func (a *app) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PATH...",
		Short: "Report syntax errors in files and folders",
		Long: `Report syntax errors in files and folders, at most 100 for a file.

A .json file is held to strict JSON, unless its name is one known to be JSONC,
such as tsconfig.json. A .holly grammar is also checked for undefined and unused
names, left recursion, choices that cannot be decided, and useless tokens.`,
		Args: withUsage(cobra.MinimumNArgs(1)),
		RunE: func(_ *cobra.Command, paths []string) error {
			return a.eachFile(a.workspace.Walk(paths...), func(f *workspace.File, r *report) {
				if mistakes := f.Check(); mistakes.Len() > 0 {
					r.stdout.WriteString(mistakes.Show(a.stdout.colour))
					r.status = findings
				}
			})
		},
	}
	a.addWalkFlags(cmd)
	return cmd
}
