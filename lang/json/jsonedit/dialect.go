package jsonedit

import (
	"fmt"

	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
)

// checkJSON returns an error unless n is of a tree in some dialect of JSON.
func checkJSON(n red.Node) error {
	switch {
	case !n.Exists():
		return fmt.Errorf("%w: there is no tree", rewrite.ErrInvalid)
	case !json.Language.Description().SameKinds(n.Description()):
		return fmt.Errorf("%w: the tree is %s, not JSON", rewrite.ErrInvalid, n.Description().Name)
	default:
		return nil
	}
}

// checkDocument returns an error unless root is a whole JSON text that lang parsed.
func checkDocument(lang *parser.Language, root red.Node) error {
	switch err := checkJSON(root); {
	case err != nil:
		return err
	case root.Description() != lang.Description():
		return fmt.Errorf("%w: the tree was parsed as %s, and cannot be edited as %s",
			rewrite.ErrInvalid, root.Description().Name, lang.Name())
	case root.Kind() != json.KindDocument:
		return notADocument(root)
	default:
		return nil
	}
}

func notADocument(n red.Node) error {
	return fmt.Errorf("%w: a pointer starts at the Document, not at %s", rewrite.ErrInvalid, n.KindName())
}
