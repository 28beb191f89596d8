package python

import (
	"slices"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

var editRules = parser.EditRules{
	Indent: "    ",
	Filler: "pass",
	Values: []syntax.Kind{
		KindTuple, KindNamedTuple, KindIndexTuple, KindTargetList, KindPatternList, KindConcatenation,
	},
	Texts:     []syntax.Kind{KindPartList},
	Quotes:    `'"`,
	Decorator: KindDecorator,
	Decorated: KindDecorated,
	Changes:   changeByPlace,
}

func changeByPlace(old, now red.Node) string {
	switch was, is := isInDocstring(old), isInDocstring(now); {
	case was && !is:
		return "a docstring would become a plain string"
	case is && !was && old.Text() == now.Text():
		return "a string would become a docstring"
	case now.Kind() == KindGenerator && now.Parent().IsList() && now.Parent().Green().NumChildren() > 1:
		return "a generator among other arguments needs parentheses"
	case now.Parent().Kind() == KindStarred && isLoose(now) && !takesAnyStarred(now.Parent().Parent()):
		return `the operand of "*" needs parentheses`
	case isPrinted(now) && old.Text() != now.Text():
		return `the f-string prints the text of the code before "="`
	default:
		return ""
	}
}

// isLoose reports whether an expression binds less tightly than "|".
func isLoose(n red.Node) bool {
	return slices.Contains([]syntax.Kind{KindLambda, KindIfExp, KindBoolOp, KindNot, KindCompare}, n.Kind())
}

func takesAnyStarred(n red.Node) bool {
	return n.Parent().Kind() == KindArguments || n.Kind() == KindSubscript || n.Kind() == KindIndexTuple
}

// isInDocstring reports whether n is a docstring, or a part of one.
func isInDocstring(n red.Node) bool {
	if n.Kind() == KindExprStmt {
		n = n.FirstChild()
	}
	if n.Kind() == KindConcatenation {
		n = n.FirstChild()
	}
	if n.Kind() != KindString {
		return false
	}
	for n = n.Parent(); n.Kind() == KindConcatenation || n.Kind() == KindParen; {
		n = n.Parent()
	}
	owner := n.Parent().Parent().Kind()
	return n.Kind() == KindExprStmt && !n.PrevSibling().Exists() &&
		(owner == KindFile || owner == KindFunctionDef || owner == KindClassDef)
}

// isPrinted reports whether n lies in a field such as that of f"{a + b = }".
func isPrinted(n red.Node) bool {
	const deepest = 64 // so that each link of a long chain does not cost the chain's length
	for range deepest {
		parent := n.Parent()
		if parent.Kind() == KindField && n.NextSibling().Kind() == KindEqual {
			return true
		}
		if n = parent; !n.Exists() || n.Kind() == KindBlock {
			break
		}
	}
	return false
}
