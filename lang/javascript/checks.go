package javascript

import (
	"iter"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/syntax"
)

// This file has the mistakes that the grammar lets through, and one node shows.

// inBrackets is the slot of the list in a node that has no more than brackets around it.
const inBrackets = 1

func checkAssign(n *green.Node) string {
	target, isPlain := n.At(slotAssignTarget), isPlainAssign(n)
	if isPlain && isPattern(target) || isAssignable(target) {
		return ""
	}
	return "this cannot be assigned to"
}

func isPlainAssign(n *green.Node) bool {
	return n.Kind() == KindAssign && n.At(slotAssignOperator).Kind() == KindEqual
}

func checkUpdate(n *green.Node) string {
	operand := n.At(slotPostfixUpdateOperand)
	if n.Kind() == KindPrefixUpdate {
		operand = n.At(slotPrefixUpdateOperand)
	}
	if isAssignable(operand) {
		return ""
	}
	return "this cannot be assigned to"
}

// isAssignable reports whether n is a variable or a property.
func isAssignable(n *green.Node) bool {
	for {
		switch n.Kind() {
		case KindName, KindMember, KindIndex, syntax.Hole:
			return true
		case KindParen:
			n = n.At(slotParenValue)
		case KindNonNull:
			n = n.At(slotNonNullOperand)
		case KindAs:
			n = n.At(slotAsValue)
		case KindAssertion:
			n = n.At(slotAssertionOperand)
		default:
			return false
		}
	}
}

// isPattern reports whether n is an array or an object that can be assigned to.
func isPattern(n *green.Node) bool {
	if n.Kind() != KindArray && n.Kind() != KindObject {
		return false
	}
	for element := range elementsOf(n.At(inBrackets)) {
		target := element
		switch element.Kind() {
		case KindShorthand:
			continue
		case KindSpread:
			target = element.At(slotSpreadValue)
		case KindPair:
			target = element.At(slotPairValue)
		}
		hasDefault := element.Kind() != KindSpread && isPlainAssign(target)
		if !hasDefault && !isAssignable(target) && !isPattern(target) {
			return false
		}
	}
	return endsAtRest(n.At(inBrackets), func(n *green.Node) bool { return n.Kind() == KindSpread })
}

// elementsOf yields the elements of a list that commas separate.
func elementsOf(list *green.Node) iter.Seq[*green.Node] {
	return func(yield func(*green.Node) bool) {
		for n := range list.Slots {
			if n.Kind() != KindComma && !yield(n) {
				return
			}
		}
	}
}

// endsAtRest reports whether nothing in a list follows an element with "...".
func endsAtRest(list *green.Node, isRest func(*green.Node) bool) bool {
	isAfterRest := false
	for n := range list.Slots {
		if isAfterRest {
			return false
		}
		isAfterRest = isRest(n)
	}
	return true
}

const restIsLast = `nothing may follow the element with "..."`

func checkRestIsLast(n *green.Node) string {
	if endsAtRest(n.At(inBrackets), func(n *green.Node) bool { return n.Kind() == KindRestPattern }) {
		return ""
	}
	return restIsLast
}

func isRestParam(n *green.Node) bool { return n.Kind() == KindParam && n.At(slotParamRest) != nil }

func checkParams(n *green.Node) string {
	list := n.At(slotParamsList)
	if endsAtRest(list, isRestParam) {
		return ""
	}
	params := slices.Collect(elementsOf(list))
	if rest := slices.IndexFunc(params, isRestParam); rest == len(params)-1 && params[rest].At(slotParamType) != nil {
		return "" // a function that is only declared may have a comma there
	}
	return restIsLast
}

// checkMethod counts the parameters of a getter or a setter.
func checkMethod(n *green.Node) string {
	var accessor syntax.Kind
	for child := range n.Slots {
		switch kind := child.Kind(); {
		case kind == KindGetKeyword || kind == KindSetKeyword:
			accessor = kind
		case kind == KindParams && accessor != syntax.None:
			count := 0
			for param := range elementsOf(child.At(slotParamsList)) {
				if param.Kind() == syntax.Hole {
					return ""
				}
				if param.At(slotParamTarget).Kind() != KindThisKeyword {
					count++
				}
			}
			if accessor == KindGetKeyword && count != 0 || accessor == KindSetKeyword && count != 1 {
				return "a getter has no parameter, and a setter has one"
			}
		}
	}
	return ""
}

func checkLogical(n *green.Node) string {
	isNullish := func(n *green.Node) bool { return n.At(slotLogicalOperator).Kind() == KindQuestionQuestion }
	for _, operand := range [...]*green.Node{n.At(slotLogicalLeft), n.At(slotLogicalRight)} {
		if operand.Kind() == KindLogical && isNullish(operand) != isNullish(n) {
			return `"??" cannot be mixed with "||" or "&&": add parentheses`
		}
	}
	return ""
}

func checkPower(n *green.Node) string {
	if left := n.At(slotPowerLeft).Kind(); left == KindUnary || left == KindAwait || left == KindAssertion {
		return `the left operand of "**" needs parentheses`
	}
	return ""
}

func checkMetaProperty(n *green.Node) string {
	switch n.At(slotMetaPropertyKeyword).Lexeme() + "." + n.At(slotMetaPropertyName).Lexeme() {
	case "new.target", "import.meta", "import.defer", "import.source":
		return ""
	default:
		return `expected "new.target" or "import.meta"`
	}
}

// checkBody rejects a declaration that has no block around it. Old scripts may have a plain function there.
func checkBody(n *green.Node) string {
	isLexical := n.Kind() == KindVarStmt && !isVar(n.At(slotVarStmtDeclaration))
	isSpecial := n.Kind() == KindFunctionDecl && (n.At(slotFunctionDeclAsync) != nil || n.At(slotFunctionDeclStar) != nil)
	if isLexical || n.Kind() == KindClassDecl || isSpecial {
		return needsBlock
	}
	return ""
}

const needsBlock = "this declaration needs a block around it"

func checkLoopBody(n *green.Node) string {
	if n.Kind() == KindFunctionDecl {
		return needsBlock
	}
	return checkBody(n)
}

func isVar(n *green.Node) bool {
	return n.Kind() == KindVarDecl && n.At(slotVarDeclKeyword).Kind() == KindVarKeyword
}

func checkNamed(n *green.Node) string {
	name := slotFunctionDeclName
	if n.Kind() == KindClassDecl {
		name = slotClassDeclName
	}
	if n.At(name) == nil {
		return "the declaration needs a name"
	}
	return ""
}

func checkVarStmt(n *green.Node) string { return checkInitialized(n.At(slotVarStmtDeclaration)) }

// checkInitialized wants a value for each pattern. One with a type may be only declared.
func checkInitialized(decl *green.Node) string {
	if decl.Kind() != KindVarDecl {
		return ""
	}
	for d := range elementsOf(decl.At(slotVarDeclDeclarators)) {
		if d.Kind() == KindDeclarator && d.At(slotDeclaratorValue) == nil && d.At(slotDeclaratorType) == nil &&
			!d.At(slotDeclaratorTarget).IsToken() {
			return "a pattern needs a value"
		}
	}
	return ""
}

func checkFor(n *green.Node) string {
	head := n.At(slotForInit) // the three kinds start alike
	switch {
	case n.At(slotForAwait) != nil && n.Kind() != KindForOf:
		return `"for await" needs "of"`
	case n.Kind() == KindFor:
		return checkInitialized(head)
	case head.Kind() == KindVarDecl:
		return checkLoopVariable(head, n.Kind() == KindForIn && isVar(head))
	case head.Kind() != KindUsingDecl && !isAssignable(head) && !isPattern(head):
		return "the loop needs a variable to assign to"
	default:
		return ""
	}
}

// checkLoopVariable allows a value only where old scripts may have one, as in "for (var i = 0 in a)".
func checkLoopVariable(decl *green.Node, mayHaveValue bool) string {
	list := decl.At(slotVarDeclDeclarators)
	first := list.At(0)
	hasValue := first.Kind() == KindDeclarator && first.At(slotDeclaratorValue) != nil
	if list.NumChildren() > 1 || hasValue && (!mayHaveValue || !first.At(slotDeclaratorTarget).IsToken()) {
		return "the loop declares one variable, with no value"
	}
	return ""
}

// checkTags compares the names in the two tags of an element.
func checkTags(n *green.Node) string {
	isEmpty := n.At(slotElementSlash) != nil
	switch opened, closed := spelling(n.At(slotElementName)), spelling(n.At(slotElementEndName)); {
	case isEmpty && opened == "":
		return "the tag needs a name"
	case !isEmpty && opened != closed:
		return "<" + opened + "> is closed by </" + closed + ">"
	default:
		return ""
	}
}

// spelling returns the name of a tag without any trivia.
func spelling(name *green.Node) string {
	if name == nil {
		return ""
	}
	if name.IsToken() {
		return name.Lexeme()
	}
	return strings.Join(strings.Fields(name.Text()), "")
}
