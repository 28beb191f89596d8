package javascript

import (
	"strconv"
	"strings"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// This file has the early errors of expressions and tokens.

func (c *checker) visitExpression(n *green.Node) {
	switch n.Kind() {
	case KindAssign:
		c.visitTarget(c.cursor.Node().Slot(slotAssignTarget))
	case KindPrefixUpdate, KindPostfixUpdate:
		c.visitTarget(c.cursor.Node().Field("operand"))
	case KindObject:
		c.checkObject(n)
	case KindUnary:
		if n.At(slotUnaryOperator).Kind() == KindDeleteKeyword {
			c.checkDelete(withoutParens(c.cursor.Node().Slot(slotUnaryOperand)))
		}
	case KindTagged:
		if tag := n.At(slotTaggedTag); isOptionalChain(tag) {
			c.report(c.cursor.Node().Slot(slotTaggedTemplate).FirstToken(), `the tag of a template cannot have "?."`)
		}
	case KindImportCall:
		c.checkImportCall(c.cursor.Node())
	case KindOptionalMember, KindCall, KindIndex:
		operand := n.At(slotMemberObject)
		if operand.Kind() == KindNew && operand.At(slotNewArguments) == nil && isOptional(c.cursor.Node()) {
			c.report(c.cursor.Node().Slot(slotIndexOptional), `"new" needs its arguments before "?."`)
		}
	case KindMetaProperty:
		c.checkMetaProperty(c.cursor.Node())
	case KindAwait, KindYield:
		c.checkSuspension()
	}
}

func (c *checker) checkImportCall(n red.Node) {
	count := 0
	for argument := range n.Field("arguments").Slot(inBrackets).Elements() {
		count++
		if argument.Kind() == KindSpread {
			c.report(argument, `an argument of "import" cannot have "..."`)
		}
	}
	if count != 1 && count != 2 {
		c.report(n, `"import" takes one or two arguments`)
	}
}

func withoutParens(n red.Node) red.Node {
	for n.Kind() == KindParen {
		n = n.Slot(slotParenValue)
	}
	return n
}

// isOptionalChain reports whether n ends a chain with "?." in it, after any template.
func isOptionalChain(n *green.Node) bool {
	for {
		switch n.Kind() {
		case KindOptionalMember:
			return true
		case KindCall, KindIndex, KindMember:
			if n.At(slotIndexOptional).Kind() == KindQuestionDot { // a call has it in the same slot
				return true
			}
			n = n.At(slotMemberObject)
		default:
			return false
		}
	}
}

// visitTarget checks what is assigned to, and notes the objects in it that are patterns.
func (c *checker) visitTarget(n red.Node) {
	switch n = withoutParens(n); n.Kind() {
	case KindName:
		c.checkAssignedName(n)
	case KindShorthand:
		c.checkAssignedName(n.Slot(slotShorthandName))
	case KindPair, KindSpread:
		c.visitTarget(n.Field("value"))
	case KindObject, KindArray:
		c.patterns[n.Span()] = true
		for element := range n.Slot(inBrackets).Elements() {
			c.visitTarget(element)
			if n.Kind() != KindObject || element.Kind() != KindSpread {
				continue
			}
			if kind := element.Field("value").Kind(); kind == KindObject || kind == KindArray {
				c.report(element, restNeedsName)
			}
		}
	case KindMember, KindIndex:
		if isOptionalChain(n.Green()) {
			c.report(n, `a chain with "?." cannot be assigned to`)
		}
	}
}

func (c *checker) checkAssignedName(name red.Node) {
	if text := unescape(name.Text()); text == "eval" || text == "arguments" {
		c.reportIfStrict(name, strconv.Quote(text)+" cannot be declared or assigned to")
	}
}

// checkObject finds what only a pattern may have.
func (c *checker) checkObject(n *green.Node) {
	isSuspect := false
	for property := range elementsOf(n.At(inBrackets)) {
		switch property.Kind() {
		case KindShorthand:
			isSuspect = isSuspect || property.At(slotShorthandDefault) != nil
		case KindPair:
			key := property.At(slotPairKey)
			isSuspect = isSuspect || key.IsToken() && strings.Contains(key.Lexeme(), "__proto__")
		}
	}
	if !isSuspect || c.patterns[c.cursor.Span()] {
		return
	}
	prototypes := 0
	for property := range c.cursor.Node().Slot(inBrackets).Elements() {
		if property.Kind() == KindShorthand && property.Slot(slotShorthandDefault).Exists() {
			c.report(property.Slot(slotShorthandDefault).PrevSibling(), `expected ":": only a pattern has a default`)
		}
		if property.Kind() == KindPair && keyOf(property) == "__proto__" {
			prototypes++
			if prototypes > 1 {
				c.report(property.Slot(slotPairKey), `the object has a "__proto__" already`)
			}
		}
	}
}

func (c *checker) checkDelete(operand red.Node) {
	switch kind := operand.Kind(); {
	case kind == KindName:
		c.reportIfStrict(operand, "a variable cannot be deleted")
	case (kind == KindMember || kind == KindOptionalMember) && operand.Field("name").Kind() == KindPrivateName:
		c.report(operand, "a private member cannot be deleted")
	}
}

func (c *checker) checkMetaProperty(n red.Node) {
	switch n.Field("name").Text() {
	case "meta":
		c.needsModule(n, `"import.meta"`)
	case "target":
		if !c.has(hasNewTarget) {
			c.reportAs(Script|Module, n.Span(), `"new.target" is outside a function`)
		}
	}
}

// checkSuspension is for "await" and "yield".
func (c *checker) checkSuspension() {
	if c.has(inFunction) && !c.has(inParams) {
		return
	}
	n := c.cursor.Node()
	keyword, next := n.FirstToken(), n.FirstToken().NextToken()
	switch {
	case n.Kind() == KindAwait && (next.StartsLine() || strings.ContainsAny(next.Text()[:1], "([`+-/<")):
		// Outside an async function, this reads as the use of a variable, as "await (a)" does.
	case c.has(inParams):
		c.report(keyword, strconv.Quote(keyword.Text())+" is not allowed in parameters")
	default:
		c.reportAwait(keyword)
	}
}

func (c *checker) reportAwait(keyword red.Node) {
	c.reportAs(Script|CommonJS, keyword.Span(), `only a module may have "await" outside a function`)
}

func (c *checker) visitToken() {
	switch token := c.cursor.Green(); token.Kind() {
	case KindName:
		if text := token.Lexeme(); mayBeRestricted(text) {
			c.checkName(c.cursor.Node(), unescape(text))
		}
	case KindNumber:
		if text := token.Lexeme(); len(text) > 1 && text[0] == '0' && isDigit(text[1]) {
			c.reportIfStrict(c.cursor.Node(), "a number cannot start with 0")
		}
	case KindString:
		if hasOctalEscape(token.Lexeme()) {
			c.reportIfStrict(c.cursor.Node(), `an escape such as \1 or \01 is not allowed`)
		}
	case KindRegex:
		if message := checkRegex(splitRegex(token.Lexeme())); message != "" {
			c.report(c.cursor.Node(), "invalid regular expression: "+message)
		}
	case KindSuperKeyword:
		c.checkSuper(c.cursor.Node())
	case KindHTMLComment:
		c.reportAs(Module, c.cursor.Span(), noHTMLComments)
	}
}

func hasOctalEscape(lexeme string) bool {
	for {
		_, rest, ok := strings.Cut(lexeme, `\`)
		if !ok {
			return false
		}
		if isDigit(rest[0]) && (rest[0] != '0' || isDigit(rest[1])) { // the closing quote is still to come
			return true
		}
		lexeme = rest[1:]
	}
}

func (c *checker) checkSuper(n red.Node) {
	parent := n.Parent()
	isFirst := n.SlotIndex() == 0 && !parent.Field("optional").Exists()
	switch kind := parent.Kind(); {
	case isFirst && kind == KindCall:
		if !c.has(hasSuperCall) {
			c.report(n, `only the constructor of a class that extends another may call "super"`)
		}
	case isFirst && (kind == KindMember || kind == KindIndex):
		if !c.has(hasSuperProperty) {
			c.report(n, `"super" is outside a method`)
		} else if name := parent.Field("name"); name.Kind() == KindPrivateName {
			c.report(name, `"super" has no private members`)
		}
	default:
		c.report(n, `expected "(", "." or "[" after "super"`)
	}
}

// A reservation says where a word is no name.
type reservation uint8

const (
	never reservation = iota
	inModules
	inStrictCode
	always
)

var reservedWords = func() map[string]reservation {
	words := map[string]reservation{"await": inModules}
	for word := range strings.FieldsSeq("implements interface let package private protected public static yield") {
		words[word] = inStrictCode
	}
	for word := range strings.FieldsSeq(`break case catch class const continue debugger default delete do else enum
		export extends false finally for function if import in instanceof new null return super switch this throw true
		try typeof var void while with`) {
		words[word] = always
	}
	return words
}()

// mayBeRestricted is a quick test of a name. The parser has seen to those that are always
// reserved, unless they have an escape.
func mayBeRestricted(name string) bool {
	switch name {
	case "arguments", "await", "eval", "implements", "interface", "let", "package", "private", "protected", "public",
		"static", "yield":
		return true
	default:
		return strings.IndexByte(name, '\\') >= 0
	}
}

func (c *checker) checkName(n red.Node, name string) {
	if namesProperty(n) {
		return
	}
	switch quoted := strconv.Quote(name); {
	case reservedWords[name] == always:
		c.report(n, quoted+" is a keyword, even with an escape")
	case name == "let" && n.Parent().Kind() == KindDeclarator && n.SlotIndex() == slotDeclaratorTarget &&
		!isVar(n.Parent().Parent().Parent().Green()):
		c.report(n, `"let" and "const" cannot declare "let"`)
	case reservedWords[name] == inStrictCode:
		c.reportIfStrict(n, quoted+" is a reserved word")
	case c.isTyped:
	case name == "await":
		c.reportAs(Module, n.Span(), quoted+" is a reserved word in a module")
	case isBound(n):
		c.checkAssignedName(n)
	case name == "arguments" && c.has(inInitializer) && n.FieldName() != "label":
		c.report(n, `a field or a static block has no "arguments"`)
	}
}

// namesProperty reports whether a name is one that may be any word. It leaves the names in
// "export {…}" to checkModuleItem.
func namesProperty(name red.Node) bool {
	switch name.Parent().Kind() {
	case KindMember, KindOptionalMember, KindQualifiedName:
		return name.FieldName() == "name"
	case KindElement, KindTagMember, KindNamespacedName, KindNamedAttribute, KindExportSpecifier, KindExportAll:
		return true
	default:
		return name.FieldName() == "key" || name.FieldName() == "imported"
	}
}

var binders = syntax.SetOf(KindDeclarator, KindResource, KindParam, KindCatch, KindKeyedPattern, KindShorthandPattern,
	KindRestPattern, KindValuePattern, KindFunctionDecl, KindFunctionExpr, KindArrow, KindClassDecl, KindClassExpr,
	KindImportSpecifier, KindNamespaceImport)

// isBound reports whether a name is declared where it stands.
func isBound(name red.Node) bool {
	field := name.FieldName()
	return binders.Has(name.Parent().Kind()) && (field == "name" || field == "target" || field == "param") ||
		name.Parent().Kind() == KindImportClause
}
