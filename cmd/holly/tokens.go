package main

import (
	"strconv"

	"github.com/spf13/cobra"

	"github.com/holly-syntax/holly/internal/ascii"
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
		if _, err := a.stdout.Write(appendToken(a.stdout.AvailableBuffer(), f.Language.Parser.Description(), e)); err != nil {
			break // flush reports it
		}
	}
	if len(problems) > 0 {
		a.reportErrors(f.Diagnostics(problems...))
	}
}

func appendToken(line []byte, desc *syntax.Description, e lexer.Element) []byte {
	line = append(strconv.AppendInt(line, int64(e.Position.Line+1), 10), ':')
	line = append(strconv.AppendInt(line, int64(e.Position.Column+1), 10), '\t')
	line = ascii.AppendQuote(append(append(line, desc.KindName(e.Kind)...), '\t'), e.Text)
	if value, err := e.Value(); err == nil && value.Type() != lexer.None {
		line = value.Append(append(line, '\t'))
	}
	return append(line, '\n')
}
