package python

import (
	"cmp"
	"iter"
	"strings"

	"github.com/holly-syntax/holly/red"
)

// A Dependency is one thing that an import statement names.
type Dependency struct {
	Node red.Node // an ImportedModule, an ImportedName or a "*"

	Module string // with any dots in front, such as "os.path" or "..util"
	Name   string // what "from" takes out of the module, which may be "*"; otherwise ""
	Local  string // the name that it binds, which is "os" for "import os.path", and "" for "*"
}

// Dependencies yields what the file imports, at any depth and in order.
func (n File) Dependencies() iter.Seq[Dependency] { return dependencies(n.Node) }

func dependencies(n red.Node) iter.Seq[Dependency] {
	return func(yield func(Dependency) bool) {
		var from string // the module of the last "from"
		for c := n.Cursor(); c.Next(); {
			var d Dependency
			switch c.Kind() {
			case KindImportedModule:
				module := c.Node().Field("module")
				d = Dependency{c.Node(), spelling(module), "", module.FirstToken().Text()}
			case KindImportedName:
				name := c.Node().Field("name").Text()
				d = Dependency{c.Node(), from, name, name}
			case KindImportFrom:
				from = spelling(c.Node().Field("module"))
				if names := c.Node().Field("names"); names.Kind() == KindStar {
					d = Dependency{names, from, "*", ""}
				}
			}
			if !d.Node.Exists() {
				continue
			}
			d.Local = cmp.Or(d.Node.Field("alias").Text(), d.Local)
			if !yield(d) {
				return
			}
		}
	}
}

// spelling returns the text of a node without its trivia.
func spelling(n red.Node) string {
	var text strings.Builder
	for token := range n.Tokens() {
		text.WriteString(token.Text())
	}
	return text.String()
}
