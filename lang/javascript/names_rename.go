package javascript

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/holly-syntax/holly/red"
)

// checkRename looks for the ways in which a name may reach further than its scope says.
func checkRename(declaration, scope red.Node, to string) string {
	name := declaration.Text()
	if to == "eval" || to == "arguments" {
		return "strict code cannot declare " + to
	}
	if why := checkSpelling(declaration, to); why != "" {
		return why
	}
	if name == "arguments" {
		return "a function has declared arguments already"
	}
	if declaration.Parent().Kind() == KindTypeParam && hasOtherPart(scope) {
		return "each part of " + scope.Field("name").Text() + " must have the same type parameters"
	}
	var spelled []red.Node
	for token := range scope.Root().Tokens() {
		switch text := token.Text(); {
		case token.Kind() == KindName && (text == name || text == to):
			spelled = append(spelled, token)
		case to == "React" && token.Parent().Kind() == KindElement && scope.Span().Contains(token.Span()):
			return describeUse(token, usesReact)
		}
	}
	for _, token := range spelled {
		if why := reachesFurther(token, spelled); why != "" {
			return describeUse(token, why)
		}
	}
	return ""
}

const usesReact = "starts a tag, which may use React"

// spelledUse says how a token may use the spelling of a name of its scope, or returns "".
func spelledUse(token, declaration, _ red.Node) string {
	switch {
	case token.Kind() == KindName && isDirectEval(token):
		return "may look it up by its name"
	case token.Parent().Kind() == KindElement && declaration.Text() == "React":
		return usesReact
	default:
		return ""
	}
}

// isShared is true at the top level of a script, and in a module for what has "export" or "declare" before
// it. A list of exports has names of its own.
func isShared(declaration red.Node, isTopLevel bool) bool {
	if !isTopLevel {
		return false
	}
	for n := range declaration.Ancestors() {
		if kind := n.Kind(); kind == KindExport || kind == KindExportClass || kind == KindAmbient {
			return true
		}
	}
	root, kind := declaration.Root(), declaration.Parent().Kind()
	return !isModule(root) || (kind == KindInterface || kind == KindTypeAlias) && mayBeDeclarationFile(root)
}

// mayBeDeclarationFile is true if a file has no block of statements. A .d.ts file exports all of its types.
func mayBeDeclarationFile(root red.Node) bool {
	for c := root.Cursor(); c.Next(); {
		if c.Kind() == KindBlock {
			return false
		}
	}
	return true
}

var ownTypes = strings.Fields("any bigint boolean never number object string symbol undefined unknown")

// checkSpelling looks for a reason in the new name itself, or in a comment that tells a compiler the old one.
func checkSpelling(declaration red.Node, to string) string {
	switch declaration.Parent().Kind() {
	case KindTypeParam, KindTypeAlias, KindInterface, KindClassDecl, KindEnum:
		if slices.Contains(ownTypes, to) {
			return to + " is one of TypeScript's own types"
		}
	}
	for comment := range declaration.Root().Comments() {
		if strings.Contains(comment.Text, "@jsx") && strings.Contains(comment.Text, " "+declaration.Text()) {
			return "a @jsx comment may name " + declaration.Text()
		}
	}
	return ""
}

// hasOtherPart reports whether n is a class or an interface, and its file has another of that name.
func hasOtherPart(n red.Node) bool {
	mayMerge := func(n red.Node) bool { return n.Kind() == KindClassDecl || n.Kind() == KindInterface }
	for other := range n.Root().Descendants() {
		if mayMerge(other) && !other.Is(n) && other.Field("name").Text() == n.Field("name").Text() {
			return mayMerge(n)
		}
	}
	return false
}

func describeUse(token red.Node, what string) string {
	return fmt.Sprintf("%s at %v %s", token.Text(), token.Location(token.Span().Start), what)
}

// reachesFurther says why a token declares a name that the others, which are in order, may mean though
// they lie outside its scope. It returns "" if there is no such reason.
func reachesFurther(token red.Node, others []red.Node) string {
	owner := token.Parent()
	hasAll := func(n red.Node) bool {
		return n.Span().Contains(others[0].Span()) && n.Span().Contains(others[len(others)-1].Span())
	}
	switch {
	case owner.Kind() == KindEnumMember && token.FieldName() == "key" && !hasAll(owner.Parent()):
		return "is in sight in each part of its enum"
	case owner.Kind() == KindInferType && token.FieldName() == "name" && isInBranch(owner):
		return "belongs to an outer condition"
	case owner.Kind() == KindInferType && hasAny(owner.Field("constraint"), others):
		return "is in sight of its own constraint"
	case owner.Kind() == KindQualifiedName && isNamespaceName(owner), isExportOfNamespace(token):
		return "is a member of its namespace"
	case owner.Kind() == KindFunctionDecl && token.FieldName() == "name":
		block := owner.Parent().Parent()
		if block.Kind() == KindCase {
			block = block.Parent()
		}
		if isInnerBlock(block) && !hasAll(block) && !isModule(token.Root()) {
			return "is in sight outside its block too, unless the code is strict"
		}
	}
	return ""
}

// hasAny reports whether n has one of some tokens, which are in order.
func hasAny(n red.Node, tokens []red.Node) bool {
	i := sort.Search(len(tokens), func(i int) bool { return tokens[i].Span().Start >= n.Span().Start })
	return i < len(tokens) && n.Span().Contains(tokens[i].Span())
}

// isInBranch reports whether the true branch of another conditional type lies between an infer type and its own.
func isInBranch(infer red.Node) bool {
	own := conditionOf(infer)
	for n := infer; n.Exists() && !n.Is(own); n = n.Parent() {
		if n.FieldName() == "then" {
			return true
		}
	}
	return false
}

func isNamespaceName(qualified red.Node) bool {
	for qualified.Kind() == KindQualifiedName {
		qualified = qualified.Parent()
	}
	return qualified.Kind() == KindNamespace
}

// isExportOfNamespace reports whether a token declares a name that a namespace exports. One that is only
// declared, as all are in a .d.ts file, needs no "export" for that.
func isExportOfNamespace(token red.Node) bool {
	if field := token.FieldName(); field != "name" && field != "target" {
		return false
	}
	for n := token.Parent(); ; n = n.Parent() {
		switch n.Kind() {
		case KindExport:
			return n.Parent().Parent().Kind() == KindModuleBlock
		case KindModuleBlock:
			return isAmbient(n)
		case KindFunctionDecl, KindClassDecl, KindInterface, KindTypeAlias, KindEnum, KindNamespace, KindImportAlias,
			KindDeclarator, KindDeclaratorList, KindVarDecl, KindVarStmt, KindAmbient, KindItemList,
			KindObjectPattern, KindPropertyPatternList, KindKeyedPattern, KindShorthandPattern, KindRestPattern,
			KindArrayPattern, KindElementPatternList, KindValuePattern:
		default:
			return false
		}
	}
}

func isAmbient(n red.Node) bool {
	for each := range n.Ancestors() {
		if each.Kind() == KindAmbient {
			return true
		}
	}
	return false
}

// isInnerBlock reports whether n is a block that is no function's body, or the cases of a switch.
func isInnerBlock(n red.Node) bool {
	naming := n.Parent().Info().Naming
	isBody := naming != nil && naming.Scope != nil && naming.Scope.Function
	return n.Kind() == KindCaseList || n.Kind() == KindBlock && !isBody
}

func isModule(root red.Node) bool {
	for item := range root.Field("body").Elements() {
		if item.Kind() == KindImport || item.FirstToken().Kind() == KindExportKeyword {
			return true
		}
	}
	return false
}
