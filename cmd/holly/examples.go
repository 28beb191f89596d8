package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holly-syntax/holly/workspace"
)

func (a *app) testCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "test [PATH...]",
		Short: "Run the examples in rule files",
		Long: `Run the examples in rule files, by default those in .holly/rules.

Each rule's "tests" hold code that is "valid" and must have no finding, and code
that is "invalid" and must have one, and may give the text after the fix. The exit
code is 1 if an example fails, or if there is none.`,
		RunE: func(_ *cobra.Command, paths []string) error {
			set, err := a.loadRules(paths)
			if err != nil {
				return err
			}
			var examples, failed, untested int
			for _, r := range set.Rules {
				if len(r.Examples) == 0 {
					untested++
				}
				for _, e := range r.Examples {
					examples++
					if err := set.Test(r, e); err != nil {
						failed++
						for line := range strings.SplitSeq(err.Error(), "\n") {
							fmt.Fprintln(a.stdout, workspace.Printable(line))
						}
					}
				}
			}
			if failed > 0 || examples == 0 {
				a.worsen(findings)
			}
			fmt.Fprintf(a.stderr, "%s, %d failed, %s without any\n",
				counted(examples, "example", "examples"), failed, counted(untested, "rule", "rules"))
			return nil
		},
	}
}
