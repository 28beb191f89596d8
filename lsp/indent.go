package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/incremental/assist"
	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/syntax"
)

func (s *Server) addIndentation() {
	s.Capabilities.DocumentOnTypeFormattingProvider = protocol.DocumentOnTypeFormattingOptions{
		FirstTriggerCharacter: "\n",
	}
	Handle(s, protocol.MethodTextDocumentOnTypeFormatting, s.indentNewLine)
}

// indentNewLine answers when a line break was typed. Blanks within a token are its text, and stay.
func (s *Server) indentNewLine(
	_ context.Context, p *protocol.DocumentOnTypeFormattingParams,
) ([]protocol.TextEdit, error) {
	f, err := s.File(p.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	root, unit := f.Root(), "\t"
	if p.Options.InsertSpaces {
		unit = strings.Repeat(" ", int(min(p.Options.TabSize, format.MaxIndent)))
	}
	number := root.Position(f.Offset(p.Position), syntax.UTF8).Line
	line := root.Line(number)
	token, text := root.TokenAt(line.Start).Span(), root.Slice(line)
	if number == 0 || token.Start < line.Start && line.Start < token.End {
		return f.TextEdits()
	}
	blanks := layout.Indentation(text)
	edit := syntax.Edit{Span: syntax.Span{End: len(blanks)}.Shift(line.Start)}
	if blanks == text {
		edit.Text = assist.Indentation(root, root.Line(number-1).End, unit)
	} else {
		edit.Text = assist.Indentation(root, edit.Span.End, unit)
	}
	if edit.Text == blanks {
		return f.TextEdits()
	}
	return f.TextEdits(edit)
}
