package main

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

func (a *app) tokensCommand() *cobra.Command {
	var trivia bool
	cmd := &cobra.Command{
		Use:   "tokens FILE",
		Short: "List the tokens of a file",
		Long:  "List the tokens of a file, one a line, with tabs between line:column, kind, quoted lexeme and value.",
		Args:  withUsage(cobra.ExactArgs(1)),
		RunE: func(_ *cobra.Command, args []string) error {
			f, err := a.workspace.Open(args[0])
			if err == nil {
				a.printTokens(f, trivia)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&trivia, "trivia", false, "list whitespace and comments too")
	a.addLanguageFlags(cmd)
	return cmd
}

func (a *app) printTokens(f *workspace.File, trivia bool) {
	var problems []syntax.Diagnostic
	for e := range f.Language.Parser.Lexer().Elements(f.Text) {
		if e.Err != nil {
			problems = append(problems, syntax.Diagnostic{Span: e.Err.Span, Message: e.Err.Message})
		}
		if e.Trivia && !trivia {
			continue
		}
		fmt.Fprintf(a.stdout, "%v\t%s\t%s", e.Position, f.Language.Parser.Description().KindName(e.Kind),
			strconv.Quote(e.Text))
		if value, err := e.Value(); err == nil && value.Type() != lexer.None {
			fmt.Fprintf(a.stdout, "\t%v", value)
		}
		fmt.Fprintln(a.stdout)
	}
	if len(problems) > 0 {
		a.reportErrors(workspace.NewDiagnostics(f.Name(), f.Root(), problems))
	}
}
