package javascript

import (
	"strconv"
	"strings"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/red"
)

// This file has the early errors of functions, classes and statements.

// useStrict returns the directive "use strict" at the start of some statements, or the zero Node.
func useStrict(statements red.Node) red.Node {
	if first := statements.Green().At(0); first.Kind() != KindExprStmt {
		return red.Node{}
	}
	for statement := range statements.Elements() {
		value := statement.Slot(slotExprStmtValue)
		if statement.Kind() != KindExprStmt || value.Kind() != KindString {
			break
		}
		if text := value.Text(); text[1:len(text)-1] == "use strict" {
			return value
		}
	}
	return red.Node{}
}

func (c *checker) visitFunction(n red.Node) {
	keep, more := fact(0), inFunction|hasNewTarget
	switch n.Kind() {
	case KindArrow:
		keep, more = inInitializer|hasNewTarget|hasSuperCall|hasSuperProperty, inFunction
	case KindMethod, KindClassMethod:
		more |= hasSuperProperty
		if c.has(inSubclass) && isConstructor(n) {
			more |= hasSuperCall
		}
		c.checkSetter(n)
	}
	if n.Kind() != KindFunctionDecl && n.Kind() != KindFunctionExpr {
		c.checkParamsDiffer(n.Field("params").Slot(slotParamsList), map[string]bool{})
	}
	if body := n.Field("body"); body.Kind() == KindBlock {
		if directive := useStrict(body.Slot(slotBlockBody)); directive.Exists() {
			more |= isStrict
			if !c.isTyped && !arePlainNames(n.Field("params")) {
				c.report(directive, `"use strict" needs parameters with no default, pattern or "..."`)
			}
		}
	}
	c.enterFunction(keep, more)
}

// checkParamsDiffer finds a name that is declared twice in some parameters, or in a part of one.
func (c *checker) checkParamsDiffer(n red.Node, seen map[string]bool) {
	switch n.Kind() {
	case KindName:
		name := unescape(n.Text())
		if seen[name] {
			c.report(n, "there is a parameter "+strconv.Quote(name)+" already")
		}
		seen[name] = true
	case KindParam, KindKeyedPattern, KindRestPattern, KindValuePattern:
		c.checkParamsDiffer(n.Field("target"), seen)
	case KindShorthandPattern:
		c.checkParamsDiffer(n.Field("name"), seen)
	case KindObjectPattern, KindArrayPattern:
		c.checkParamsDiffer(n.Slot(inBrackets), seen)
	default:
		for element := range n.Elements() {
			c.checkParamsDiffer(element, seen)
		}
	}
}

const restNeedsName = `in an object, "..." cannot have a pattern after it`

func (c *checker) checkObjectRest(pattern *green.Node) {
	for property := range elementsOf(pattern.At(inBrackets)) {
		if property.Kind() == KindRestPattern && !property.At(slotRestPatternTarget).IsToken() {
			c.report(c.cursor.Node().Slot(inBrackets).LastChild(), restNeedsName)
		}
	}
}

func arePlainNames(params red.Node) bool {
	for param := range params.Slot(slotParamsList).Elements() {
		if param.Span() != param.Slot(slotParamTarget).Span() || !param.Slot(slotParamTarget).IsToken() {
			return false
		}
	}
	return true
}

func (c *checker) checkRestDefault(params *green.Node) {
	for param := range elementsOf(params) {
		if isRestParam(param) && param.At(slotParamDefault) != nil {
			c.report(c.cursor.Node().Slot(slotParamsList).LastChild(), `a parameter with "..." cannot have a default`)
		}
	}
}

func (c *checker) checkSetter(method red.Node) {
	if method.Field("accessor").Kind() != KindSetKeyword {
		return
	}
	for param := range method.Field("params").Slot(slotParamsList).Elements() {
		if isRestParam(param.Green()) {
			c.report(param, `the parameter of a setter cannot have "..."`)
		}
	}
}

// keyOf returns the name of a member or a property, or "" if it is computed.
func keyOf(n red.Node) string {
	switch key := n.Field("key"); key.Kind() {
	case KindName, KindPrivateName:
		return unescape(key.Text())
	case KindString:
		return unquote(key.Text())
	default:
		return ""
	}
}

func isStaticMember(member red.Node) bool {
	for modifier := range member.Field("modifiers").Elements() {
		if modifier.Kind() == KindStaticKeyword {
			return true
		}
	}
	return false
}

func isConstructor(n red.Node) bool {
	return n.Kind() == KindClassMethod && keyOf(n) == "constructor" && !isStaticMember(n)
}

func (c *checker) visitClassBody(body red.Node) {
	c.enter(inSubclass)
	if !body.Parent().Field("extends").Exists() {
		c.stack[len(c.stack)-1].facts &^= inSubclass
	}
	constructors := 0
	for member := range body.Slot(slotClassBodyMembers).Elements() {
		c.checkStaticOnce(member.Field("modifiers"))
		switch key, name := member.Field("key"), keyOf(member); {
		case name == "#constructor" && key.Kind() == KindPrivateName,
			name == "constructor" && member.Kind() == KindField:
			c.report(key, "only the constructor may have this name")
		case name == "prototype" && isStaticMember(member) && !c.isTyped:
			c.report(key, `a static member cannot be called "prototype"`)
		case name != "constructor" || isStaticMember(member):
		case member.Field("accessor").Exists() || member.Field("async").Exists() || member.Field("star").Exists():
			c.report(key, "a constructor cannot be a getter, a setter, a generator or async")
		case member.Field("body").Kind() == KindBlock:
			constructors++
			if constructors > 1 {
				c.report(key, "the class has a constructor already")
			}
		}
	}
}

// checkStaticOnce leaves alone a second "static" that ends its line, which is the name of a field.
func (c *checker) checkStaticOnce(modifiers red.Node) {
	isStatic := false
	for modifier := range modifiers.Elements() {
		if modifier.Kind() != KindStaticKeyword {
			continue
		}
		if isStatic && !modifier.NextToken().StartsLine() {
			c.report(modifier, `the member is "static" already`)
		}
		isStatic = !isStatic
	}
}

func (c *checker) checkDefaults(n red.Node) {
	hasDefault := false
	for clause := range n.Slot(slotSwitchCases).Elements() {
		if clause.Slot(slotCaseValue).Exists() {
			continue
		}
		if hasDefault {
			c.report(clause.FirstToken(), `the switch has a "default" already`)
		}
		hasDefault = true
	}
}

func (c *checker) checkLoop(n red.Node) {
	c.checkLabeledFunction(n.Field("body"))
	switch target := n.Field("target"); {
	case n.Kind() == KindFor:
		c.checkConstants(n.Green().At(slotForInit))
	case n.Kind() == KindForOf && target.FirstToken().Kind() == KindName && target.FirstToken().Text() == "let":
		c.report(target.FirstToken(), `the variable of a loop with "of" cannot start with "let"`)
	case n.Kind() == KindForOf && target.Kind() == KindName && target.Text() == "async" && !n.Field("await").Exists():
		c.report(target, `the variable of a loop with "of" cannot be "async"`)
	case n.Kind() == KindForIn && target.Kind() == KindUsingDecl:
		c.report(target, `a loop with "in" cannot have "using"`)
	case target.Kind() == KindVarDecl:
		if value := target.Slot(slotVarDeclDeclarators).FirstChild().Field("value"); value.Exists() {
			c.reportIfStrict(value, "the variable of this loop cannot have a value")
		}
	default:
		c.visitTarget(target)
	}
	if await := n.Field("await"); await.Exists() && !c.has(inFunction) {
		c.reportAwait(await)
	}
}

// checkConstants wants a value for each "const" or "using" of a declaration in the node at the cursor.
func (c *checker) checkConstants(decl *green.Node) {
	if decl.Kind() == KindUsingDecl {
		for resource := range elementsOf(decl.At(slotUsingDeclResources)) {
			if resource.At(slotResourceValue) == nil {
				c.report(c.cursor.Node().FirstToken(), `"using" needs a value`)
				return
			}
		}
	}
	if decl.Kind() != KindVarDecl || decl.At(slotVarDeclKeyword).Kind() != KindConstKeyword {
		return
	}
	for declarator := range elementsOf(decl.At(slotVarDeclDeclarators)) {
		if declarator.At(slotDeclaratorValue) == nil && !c.mayBeAmbient() {
			c.report(c.cursor.Node().FirstToken(), "a constant needs a value")
			return
		}
	}
}

// mayBeAmbient reports whether the statement at the cursor would need no "declare" in a .d.ts file.
func (c *checker) mayBeAmbient() bool {
	around := c.cursor.Node().Parent()
	return c.isTyped && !c.isEdit && (around.Kind() == KindExport || around.Parent().Kind() == KindModuleBlock)
}

func (c *checker) checkIf() {
	for _, slot := range [...]int{slotIfThen, slotIfElse} {
		switch c.cursor.Green().At(slot).Kind() {
		case KindFunctionDecl:
			c.reportIfStrict(c.cursor.Node().Slot(slot).FirstToken(), "this function needs a block around it")
		case KindLabeled:
			c.checkLabeledFunction(c.cursor.Node().Slot(slot))
		}
	}
}

// checkLabeledFunction is for the body of an "if" or a loop.
func (c *checker) checkLabeledFunction(body red.Node) {
	if inner := withoutLabels(body); inner.Kind() == KindFunctionDecl {
		c.report(inner.FirstToken(), needsBlock)
	}
}

func withoutLabels(n red.Node) red.Node {
	for n.Kind() == KindLabeled {
		n = n.Slot(slotLabeledBody)
	}
	return n
}

func (c *checker) visitLabeled(n red.Node) {
	label := n.Slot(slotLabeledLabel)
	key := labelKey{unescape(label.Text()), c.top().function}
	if body := n.Slot(slotLabeledBody); body.Kind() == KindFunctionDecl {
		c.reportIfStrict(body.FirstToken(), "a function cannot have a label")
	}
	if _, isTaken := c.labels[key]; isTaken {
		c.report(label, "a statement around this one has the same label")
		return
	}
	if n.Parent().Kind() == KindLabeled {
		c.labels[key] = c.labels[labelKey{unescape(n.Parent().FirstToken().Text()), key.function}]
	} else {
		kind := withoutLabels(n).Kind()
		c.labels[key] = Loop{}.Accepts(kind) || kind == KindWhile || kind == KindDoWhile
	}
	c.enter(0)
	c.stack[len(c.stack)-1].label = key.name
}

func (c *checker) checkJump(n red.Node) {
	label, isBreak := n.Field("label"), n.Kind() == KindBreak
	isLoop, isKnown := c.labels[labelKey{unescape(label.Text()), c.top().function}]
	switch {
	case label.Exists() && !isKnown:
		c.report(label, "no statement around this one has the label "+strconv.Quote(label.Text()))
	case label.Exists() && !isLoop && !isBreak:
		c.report(label, `"continue" needs the label of a loop`)
	case label.Exists() || c.has(inLoop):
	case !isBreak:
		c.report(n.FirstToken(), `"continue" is outside a loop`)
	case !c.has(inSwitch):
		c.report(n.FirstToken(), `"break" is outside a loop or a switch`)
	}
}

func (c *checker) checkReturn() {
	if c.has(inFunction) {
		return
	}
	goals := Script | Module
	if c.has(inInitializer) || c.isTyped {
		goals = AnyGoal
	}
	c.reportAs(goals, c.cursor.Node().FirstToken().Span(), `"return" is outside a function`)
}

// needsModule notes syntax that only a module has. TypeScript compiles it to any goal.
func (c *checker) needsModule(n red.Node, what string) {
	if !c.isTyped {
		c.isModule = true
		c.reportAs(Script|CommonJS, n.Span(), "only a module may have "+what)
	}
}

func (c *checker) checkModuleItem(n red.Node) {
	c.needsModule(n.FirstToken(), "imports and exports")
	if n.Kind() != KindExportNames || n.Field("source").Exists() {
		return
	}
	for specifier := range n.Field("list").Elements() {
		name := specifier.Field("name")
		text := unescape(name.Text())
		if name.Kind() == KindString || reservedWords[text] == always || reservedWords[text] != never && !c.isTyped {
			c.report(name, `this is no variable, so its export needs "from"`)
		}
	}
}

// checkHTMLComments finds a "<!--" where a module cannot read it as three operators.
func (c *checker) checkHTMLComments(root red.Node) {
	if !strings.Contains(root.FullText(), "<!--") {
		return
	}
	var last red.Node
	for token := range root.Tokens() {
		for piece := range token.TriviaIn(token.FullSpan()) {
			before := last
			if piece.Span.Start >= token.Span().End {
				before = token
			}
			startsStatement := !before.Exists() || before.Kind() == KindSemicolon || before.Kind() == KindLBrace
			if startsStatement && strings.HasPrefix(piece.Text, "<!--") {
				c.reportAs(Module, piece.Span, noHTMLComments)
			}
		}
		last = token
	}
}

const noHTMLComments = "a module cannot have HTML comments"
