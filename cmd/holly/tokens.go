package main

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
)

func (a *app) tokensCommand() *cobra.Command {
	var (
		s      selector
		trivia bool
	)
	cmd := &cobra.Command{
		Use:   "tokens FILE",
		Short: "List the tokens of a file",
		Long:  "List the tokens of a file, one a line, with tabs between line:column, kind, quoted lexeme and value.",
		Args:  withUsage(cobra.ExactArgs(1)),
		RunE: func(_ *cobra.Command, args []string) error {
			in, err := a.open(&s, args[0])
			if err == nil {
				a.printTokens(in, trivia)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&trivia, "trivia", false, "list whitespace and comments too")
	s.addFlags(cmd)
	return cmd
}

func (a *app) printTokens(in *input, trivia bool) {
	var problems []syntax.Diagnostic
	for e := range in.lang.Lexer().Elements(in.text) {
		if e.Err != nil {
			problems = append(problems, syntax.Diagnostic{Span: e.Err.Span, Message: e.Err.Message})
		}
		if e.Trivia && !trivia {
			continue
		}
		fmt.Fprintf(a.stdout, "%v\t%s\t%s", e.Position, in.lang.Description().KindName(e.Kind), strconv.Quote(e.Text))
		if value, err := e.Value(); err == nil && value.Type() != lexer.None {
			fmt.Fprintf(a.stdout, "\t%v", value)
		}
		fmt.Fprintln(a.stdout)
	}
	if len(problems) > 0 {
		a.reportErrors(in, in.parse(), problems)
	}
}
