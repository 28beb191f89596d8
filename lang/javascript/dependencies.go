package javascript

import (
	"iter"

	"github.com/holly-syntax/holly/red"
)

// Dependencies yields the modules that the file names, each with the literal that does so: in
// "import", "export … from", and "import(…)" or "require(…)" with a constant. It does not ask
// whether "require" has been declared as something else.
func (n File) Dependencies() iter.Seq2[red.Node, string] {
	return func(yield func(red.Node, string) bool) {
		for c := n.Cursor(); c.Next(); {
			var source red.Node
			switch c.Kind() {
			case KindImport, KindExportNames, KindExportAll, KindRequire, KindImportType:
				source = c.Node().Field("source")
			case KindImportCall, KindCall:
				callee := c.Green().At(0)
				if callee.Kind() == KindImportKeyword || callee.Kind() == KindName && callee.Lexeme() == "require" {
					source = c.Node().Field("arguments").Slot(inBrackets).FirstChild()
				}
			default:
				continue
			}
			value, _ := Constant(source) // what is no constant has no text
			if path, ok := value.Text(); ok && !yield(source, path) {
				return
			}
		}
	}
}
