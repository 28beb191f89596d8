package python

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/red"
)

// checkRename looks for the ways in which a program may use a name other than by referring to it.
func checkRename(declaration, scope red.Node, to string) string {
	name, isTopLevel := declaration.Text(), scope.Kind() == KindFile
	isBuiltin := scope.Description().IsBuiltin
	switch {
	case scope.Kind() == KindClassDef && declaration.Parent().Kind() != KindTypeParam:
		return name + " is an attribute of its class"
	case isTopLevel && (isSpecial(name) || isSpecial(to)), to == "__debug__":
		return "Python has its own use for names between double underscores"
	case isTopLevel && isBuiltin("value", name) && !isUnconditional(declaration):
		return name + " is the builtin until it has a value"
	}
	keyword := keywordParam(declaration)
	if !keyword.Exists() {
		return ""
	}
	if isKeywordOnly(keyword) {
		return name + " can only be passed by its name"
	}
	for token := range scope.Root().Tokens() {
		if why := keywordUse(token, name, to, scope); why != "" {
			return fmt.Sprintf("%s at %v %s", token.Text(), scope.Location(token.Span().Start), why)
		}
	}
	return ""
}

// isShared is also true of a parameter that a caller in another file may pass by its name. Nobody so passes "self".
func isShared(declaration red.Node, isTopLevel bool) bool {
	param := keywordParam(declaration)
	if isTopLevel || param.Kind() != KindParam || declaration.Text() == "self" || declaration.Text() == "cls" {
		return isTopLevel
	}
	functions := 0
	for n := range param.Ancestors() {
		if n.Kind() == KindFunctionDef {
			functions++
		}
	}
	return functions == 1
}

func isSpecial(name string) bool { return strings.HasPrefix(name, "__") && !isPrivate(name) }

// isUnconditional reports whether a token is the name of a function or a class that its file always defines.
func isUnconditional(token red.Node) bool {
	statement := token.Parent()
	if statement.Kind() != KindFunctionDef && statement.Kind() != KindClassDef {
		return false
	}
	for earlier := range statement.Root().Tokens() {
		if earlier.Text() == token.Text() {
			return earlier.Is(token) && statement.Parent().Parent().Kind() == KindFile &&
				!strings.Contains(statement.Field("arguments").Text()+statement.Field("params").Text(), token.Text())
		}
	}
	return false
}

// spelledUse says how a token may use the spelling of a name of its scope, or returns "".
func spelledUse(token, declaration, scope red.Node) string {
	name, isTopLevel := declaration.Text(), scope.Kind() == KindFile
	switch text := token.Text(); {
	case token.Kind() == KindName && isCalled(token) && looksUpNames(text, token.Parent(), isTopLevel):
		return "may look it up by its name"
	case token.Kind() == KindEqual && token.Parent().Kind() == KindField && hasWord(token.Parent().Text(), name):
		return "prints its name"
	case token.Kind() == KindString && hasWord(text, name) && isInAnnotation(token):
		return "may refer to it"
	case token.Kind() == KindString && isTopLevel && spells(text, name):
		return "may name it, as in __all__"
	}
	return ""
}

func looksUpNames(function string, call red.Node, isTopLevel bool) bool {
	switch function {
	case "eval", "exec", "locals":
		return true
	case "vars", "dir":
		return call.Field("arguments").Field("list").Span().Len() == 0
	}
	return function == "globals" && isTopLevel
}

func isCalled(n red.Node) bool { return n.Parent().Kind() == KindCall && n.FieldName() == "function" }

func isInAnnotation(n red.Node) bool {
	for ; n.Exists() && n.Kind() != KindBlock; n = n.Parent() {
		if field := n.FieldName(); field == "annotation" || field == "returns" {
			return true
		}
	}
	return false
}

// spells reports whether a string holds a name and no more.
func spells(literal, name string) bool {
	return strings.Trim(strings.TrimLeft(literal, "rRuU"), `"'`) == name
}

func hasWord(text, word string) bool {
	return slices.Contains(strings.FieldsFunc(text, func(r rune) bool {
		return r < 0x80 && r != '_' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	}), word)
}

// keywordParam returns the parameter that a token declares, if a keyword argument can name it.
func keywordParam(token red.Node) red.Node {
	param := token.Parent()
	if param.Kind() != KindParam && param.Kind() != KindLambdaParam || param.Field("mark").Exists() {
		return red.Node{}
	}
	for other := range param.Parent().Elements() {
		if other.Field("mark").Kind() == KindSlash && other.Span().Start > param.Span().Start {
			return red.Node{}
		}
	}
	return param
}

func isKeywordOnly(param red.Node) bool {
	for other := range param.Parent().Elements() {
		if other.Field("mark").Kind() == KindStar {
			return other.Span().Start < param.Span().Start
		}
	}
	return false
}

// keywordUse says how a token may pass an argument by one of two names to a function, or returns "".
func keywordUse(token red.Node, name, to string, function red.Node) string {
	switch text, parent := token.Text(), token.Parent(); {
	case token.Kind() == KindName && parent.Kind() == KindKeyword && token.Is(parent.FirstToken()) &&
		(text == name || text == to):
		return "may name the parameter"
	case token.Kind() == KindString && (spells(text, name) || spells(text, to)):
		return "may name the parameter"
	case token.Kind() == KindStarStar && parent.Parent().Parent().Kind() == KindArguments:
		callee := parent.Parent().Parent().Parent().Field("function").LastToken().Text()
		if own := function.Field("name").Text(); callee == own || own == "" || isSpecial(own) {
			return "may pass the parameter by its name"
		}
	}
	return ""
}
