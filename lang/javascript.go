package lang

import (
	"github.com/holly-syntax/holly/lang/javascript"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/workspace"
)

// The dialects of JavaScript, which count as one language.
var (
	JavaScript = dialectOfJavaScript(javascript.Language, "javascriptreact", "*.js", "*.jsx", "*.mjs", "*.cjs")
	TypeScript = dialectOfJavaScript(javascript.TypeScript, "typescript", "*.ts", "*.mts", "*.cts")
	TSX        = dialectOfJavaScript(javascript.TSX, "typescriptreact", "*.tsx")
)

func dialectOfJavaScript(p *parser.Language, editorID string, files ...string) *workspace.Language {
	return &workspace.Language{
		Parser:      p,
		Files:       files,
		EditorIDs:   []string{editorID},
		Family:      javascript.Language.Name(),
		Check:       javascript.Check,
		NoFormatter: "JavaScript and TypeScript have prettier and Biome",
	}
}
