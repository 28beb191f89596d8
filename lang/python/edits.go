package python

import (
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
	Mistakes:  mistakesOfEdit,
}

func changeByPlace(old, now red.Node) string {
	switch was, is := isInDocstring(old), isInDocstring(now); {
	case was && !is:
		return "a docstring would become a plain string"
	case is && !was && old.Text() == now.Text():
		return "a string would become a docstring"
	case now.Kind() == KindGenerator && now.Parent().IsList() && now.Parent().Green().NumChildren() > 1:
		return "a generator among other arguments needs parentheses"
	case becomesCapture(old, now):
		return "in a case, a name with no dot would capture any value and not compare with it"
	default:
		return changeInField(old, now)
	}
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

// changeInField is for new text in a field such as that of f"{a + b = }".
func changeInField(old, now red.Node) string {
	if now.Green().LexState().Stack.Len() == 0 { // it is in no f-string
		return ""
	}
	const deepest, longest = 1000, 1000 // so that each link of a long chain does not cost the chain's length
	how, depth := "", 0
	for n := now; how == "" && n.Exists() && n.Kind() != KindBlock; n, depth = n.Parent(), depth+1 {
		if n.Parent().Kind() == KindField && n.NextSibling().Kind() == KindEqual {
			how = `the f-string prints the text of the code before "="`
		} else if depth == deepest {
			how = "the code is nested too deeply to tell whether an f-string prints it"
		}
	}
	if size := now.Span().Len(); how != "" && size <= longest && size == old.Span().Len() && old.Text() == now.Text() {
		return ""
	}
	return how
}

// becomesCapture reports whether a value has become, or given way to, a pattern that binds a name.
func becomesCapture(old, now red.Node) bool {
	if now.Kind() == KindName {
		return isCapture(now) && !isCapture(old) && (old.Text() == now.Text() || isComparedWith(old))
	}
	if !isComparedWith(old) {
		return false
	}
	for token := range now.Tokens() {
		if isCapture(token) {
			return true
		}
	}
	return false
}

func isCapture(n red.Node) bool {
	return n.Kind() == KindName && n.Parent().Kind() == KindNamePattern && n.Text() != "_"
}

// isComparedWith reports whether n is a constant or a dotted name, as a case may compare its subject with.
func isComparedWith(n red.Node) bool {
	return n.Kind() == KindQualified || Literal{}.Accepts(n.Kind())
}
