package javascript

import (
	"strings"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// nameHooks complete what javascript.holly says of names.
var nameHooks = parser.NameHooks{
	Bind: bind, IsPure: isPure, IsPlaced: isPlaced, IsRespelled: hasEscape,
	SpelledUse: spelledUse, CheckRename: checkRename,
	Obstacle: obstacle, IsShared: isShared,
	Order: map[syntax.Kind]string{KindIf: "then|else", KindConditional: "then|else"},
}

// The namespaces of javascript.holly that share their names, since a class or an import is both.
const (
	valueNames = "value"
	typeNames  = "type"
)

// The sorts of a name. A reference asks for some of the first three.
const (
	sortValue = 1 << iota
	sortType
	sortNamespace
	sortOnlyValue // no other value of the scope may have its name
	sortOnlyType  // nor any other type
	sortParameter
	sortTypeImport    // a type may use it as a value, and yet a value may have its name
	sortNoConstructor // a function that "new" cannot call

	anySort = sortValue | sortType | sortNamespace
)

func bind(token red.Node, b *parser.Binding) {
	if hasEscape(b.Name) {
		b.Name = unescape(b.Name)
	}
	switch kind := token.Kind(); {
	case kind == KindPrivateName:
		bindPrivate(token, b)
	case kind != KindName:
		bindKeyword(token, b)
	case b.Namespace == syntax.Jumps:
		b.Merges = b.Action.IsDeclaration() // so none may lie within another of its name
	case b.Action == syntax.Member:
	case b.Action.IsDeclaration():
		bindDeclared(token, b)
	default:
		bindReference(token, b)
	}
}

func bindPrivate(token red.Node, b *parser.Binding) {
	b.Action, b.Namespace = syntax.Refers, "private"
	if token.FieldName() != "key" {
		return
	}
	b.Action, b.Merges, b.Sorts, b.Excludes = syntax.Hoists, true, sortValue, sortOnlyValue
	if token.Parent().Kind() == KindField { // getters, setters and overloads share a name
		b.Sorts, b.Excludes = sortValue|sortOnlyValue, sortValue
	}
}

func bindKeyword(token red.Node, b *parser.Binding) {
	switch parent := token.Parent(); token.Kind() {
	case KindWithKeyword:
		b.Action, b.Wildcard, b.TakenAs, b.Namespace = syntax.NoName, true, b.Namespace, valueNames
	case KindBreakKeyword, KindContinueKeyword:
		if parent.Field("label").Exists() {
			b.Action = syntax.NoName // the label says where it goes
		}
	case KindNewKeyword:
		b.Name = "new.target"
	case KindImportKeyword:
		b.Action = syntax.NoName
	case KindThisKeyword:
		if kind := parent.Kind(); kind == KindTypeRef || kind == KindParam && token.FieldName() == "target" {
			b.Action = syntax.NoName
		}
	}
}

// bindDeclared gives a declaration its sorts, and says with which others it can merge.
func bindDeclared(token red.Node, b *parser.Binding) {
	owner := b.Holder
	if !owner.Exists() {
		owner = token.Parent()
	}
	b.SharedWith, b.Merges, b.Assigns = valueNames, true, true
	b.Sorts, b.Excludes = sortValue, sortOnlyValue
	switch owner.Kind() {
	case KindVarDecl:
		bindVariable(token, owner.Field("keyword").Kind(), b)
		b.Holds = heldIn(token, owner)
	case KindResource:
		bindVariable(token, KindConstKeyword, b)
	case KindCatch:
		b.Sorts, b.Excludes = sortValue|sortOnlyValue, sortValue
	case KindParam, KindArrow:
		b.Sorts, b.Excludes = sortValue|sortParameter, sortParameter
		b.Fixed = hasAccess(owner)
	case KindClassDecl, KindClassExpr:
		b.Sorts, b.Excludes = sortValue|sortType|sortOnlyValue, sortValue|sortOnlyType
		if owner.Parent().Kind() == KindAmbient { // a declared class may be callable
			b.Sorts, b.Excludes = sortValue|sortType, sortOnlyValue|sortOnlyType
		}
	case KindEnum:
		b.Sorts, b.Excludes = anySort, sortOnlyValue|sortOnlyType
	case KindEnumMember:
		b.Fixed = true
	case KindNamespace:
		b.Sorts, b.Excludes = sortNamespace, 0
		if hasValues(owner.Field("body")) {
			b.Sorts |= sortValue
		}
	case KindInterface:
		b.Sorts, b.Excludes = sortType, sortOnlyType
	case KindTypeAlias, KindTypeParam, KindMappedMember:
		b.Sorts, b.Excludes = sortType|sortOnlyType, sortType
	case KindInferType:
		b.TakenAs, b.Namespace, b.Sorts, b.Excludes = b.Namespace, typeNames, sortType, 0
		b.From = conditionOf(owner).Field("then").Span().Start
	case KindImportSpecifier, KindImportClause, KindNamespaceImport, KindImportAlias:
		b.Sorts, b.Excludes, b.Constant = anySort|sortOnlyValue, sortValue, true
		if importsOnlyTypes(owner) {
			b.Sorts, b.Excludes, b.Constant = sortType|sortNamespace|sortTypeImport, sortTypeImport, false
		}
		if owner.Kind() == KindImportSpecifier && !owner.Field("imported").Exists() {
			b.Before = token.Text() + " as "
		}
	}
	if isNoConstructor(token) {
		b.Sorts |= sortNoConstructor
	}
	if token.Parent().Kind() == KindShorthandPattern {
		b.Before = token.Text() + ": "
	}
}

func bindVariable(token red.Node, keyword syntax.Kind, b *parser.Binding) {
	if keyword == KindVarKeyword {
		b.TakenAs = "var"
		return
	}
	b.Sorts, b.Excludes, b.Constant = sortValue|sortOnlyValue, sortValue, keyword == KindConstKeyword
	b.ValueFrom = token.Span().End
	if kind := token.Parent().Kind(); kind == KindDeclarator || kind == KindResource {
		b.ValueFrom = token.Parent().Span().End
	}
}

// heldIn returns the code that runs only once a declaration has given a name its value, if it can tell.
func heldIn(token, declaration red.Node) syntax.Span {
	declarator, around := token.Parent(), declaration.Parent()
	for declarator.Kind() != KindDeclarator && !declarator.Is(declaration) && declarator.Exists() {
		declarator = declarator.Parent() // out of a pattern
	}
	switch kind := around.Kind(); {
	case kind == KindForIn || kind == KindForOf:
		return around.Field("body").Span()
	case declarator.Kind() != KindDeclarator || !declarator.Field("value").Exists():
	case kind == KindFor:
		return syntax.Span{Start: declarator.Span().End, End: around.Span().End}
	case kind == KindVarStmt && around.Parent().IsList():
		return syntax.Span{Start: declarator.Span().End, End: around.Parent().Span().End}
	}
	return syntax.Span{}
}

// conditionOf returns the conditional type whose "extends" has an infer type, or the zero Node.
func conditionOf(infer red.Node) red.Node {
	for n := infer; n.Exists(); n = n.Parent() {
		if n.Parent().Kind() == KindConditionalType && n.FieldName() == "extends" {
			return n.Parent()
		}
	}
	return red.Node{}
}

// hasValues reports whether the body of a namespace declares more than types.
func hasValues(body red.Node) bool {
	for c := body.Cursor(); c.Next(); {
		switch kind := c.Kind(); {
		case kind == KindInterface || kind == KindTypeAlias:
			c.SkipChildren()
		case kind == KindExport || kind == KindAmbient || kind == KindNamespace || kind == KindItemList:
		case body.Description().Info(kind).Role.Has(syntax.Statement):
			return true
		}
	}
	return false
}

// importsOnlyTypes reports whether a part of an import, or the whole, says "type".
func importsOnlyTypes(part red.Node) bool {
	for ; part.Exists() && part.Kind() != KindItemList; part = part.Parent() {
		if part.Field("type").Exists() || part.Field("phase").Kind() == KindTypeKeyword {
			return true
		}
	}
	return false
}

// isPlaced knows that an arrow shares its scope with a block, but with no function or class that is its body.
func isPlaced(part red.Node) bool {
	return part.Parent().Kind() != KindArrow || part.Kind() == KindBlock
}

// hasAccess reports whether a parameter is also a property, as in "constructor(private a)".
func hasAccess(param red.Node) bool {
	for modifier := range param.Field("modifiers").Elements() {
		if modifier.IsToken() {
			return true
		}
	}
	return false
}

func bindReference(token red.Node, b *parser.Binding) {
	b.SharedWith, b.Sorts = valueNames, sortValue|sortTypeImport
	if b.Namespace == typeNames {
		b.Sorts = sortType
	}
	switch b.Holder.Kind() {
	case KindAssign, KindForIn, KindForOf, KindPrefixUpdate, KindPostfixUpdate:
		b.Assigns = true
	case KindImportAlias:
		b.Sorts = sortNamespace
	}
	switch parent := token.Parent(); parent.Kind() {
	case KindQualifiedName:
		if b.Namespace == typeNames {
			b.Sorts = sortNamespace
		}
	case KindShorthand:
		if token.FieldName() == "name" {
			b.Before = token.Text() + ": "
		}
	case KindExportDefault, KindExportAssignment:
		b.Sorts = anySort
	case KindExportSpecifier:
		b.Sorts = anySort
		if parent.Parent().Parent().Field("source").Exists() {
			b.Action = syntax.Member
		} else if !parent.Field("exported").Exists() {
			b.After = " as " + token.Text()
		}
	case KindElement:
		if isStringTag(token) {
			b.Action = syntax.Member
		}
	case KindCall:
		b.Wildcard, b.TakenAs = isDirectEval(token), "var"
	}
}

// isDirectEval reports whether a token is the name in eval(code), whose code sees the scope around it.
func isDirectEval(token red.Node) bool {
	call := token.Parent()
	return token.Text() == "eval" && call.Kind() == KindCall && !call.Field("optional").Exists()
}

// isNoConstructor reports whether a token declares an arrow function or an async one.
func isNoConstructor(declaration red.Node) bool {
	function := declaration.Parent()
	switch {
	case function.Kind() == KindDeclarator && declaration.SlotIndex() == slotDeclaratorTarget:
		function = withoutParens(function.Slot(slotDeclaratorValue))
	case function.Kind() != KindFunctionDecl:
		return false
	}
	return function.Kind() == KindArrow || function.Field("async").Exists() && !function.Field("star").Exists()
}

// obstacle knows the uses of a name that need a constructor.
func obstacle(use, declaration red.Node) string {
	switch parent := use.Parent(); {
	case use.Kind() != KindName:
		return ""
	case parent.Kind() == KindNew, parent.Kind() == KindExtends:
	case parent.Kind() == KindMember && parent.Field("name").Text() == "prototype":
	case parent.Kind() == KindBinary && use.PrevSibling().Kind() == KindInstanceofKeyword:
	default:
		return ""
	}
	if !isNoConstructor(declaration) {
		return ""
	}
	return use.Text() + " is used as a constructor, which an arrow or an async function is not"
}

func hasEscape(name string) bool { return strings.Contains(name, `\`) }

// pure holds the builtin functions that only compute, but for those of Math.
const pure = " Array.isArray BigInt Boolean Number Number.isFinite Number.isInteger Number.isNaN Object.hasOwn " +
	"Object.is String isFinite isNaN parseFloat parseInt "

func isPure(n red.Node, isBuiltin func(red.Node) bool) bool {
	if n.Kind() == KindField { // only a static one gets its value at once
		for modifier := range n.Field("modifiers").Elements() {
			if modifier.Kind() == KindStaticKeyword {
				return false
			}
		}
		return true
	}
	if n.Kind() != KindCall {
		return n.Kind() == KindUnary && n.Field("operator").Kind() != KindDeleteKeyword
	}
	global, member := n.Field("callee"), ""
	if global.Kind() == KindMember {
		global, member = global.Field("object"), "."+global.Field("name").Text()
	}
	if global.Kind() != KindName {
		return false
	}
	isMath := global.Text() == "Math" && member != ".random"
	return (isMath || strings.Contains(pure, " "+global.Text()+member+" ")) && isBuiltin(global)
}
