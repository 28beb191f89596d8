package javascript

import (
	"cmp"
	"slices"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A Goal is a set of the ways in which a file may be loaded. Each has its own early errors:
// those that ECMAScript reports before any code runs.
type Goal uint8

// The goals.
const (
	Script   Goal = 1 << iota // as a browser loads a <script>
	CommonJS                  // a script that is the body of a function, so it may return
	Module                    // it is strict, and may import, export and await

	AnyGoal = Script | CommonJS | Module
)

// Check returns the mistakes in a file whose goal is not known, as AnyGoal.Check does.
func Check(root red.Node) []syntax.Diagnostic { return AnyGoal.Check(root) }

// Check returns the syntax errors of a file, or if it has none its early errors. Of several
// goals, Module is taken if the file imports or exports, and otherwise the one that fits best.
//
// Of names that are declared twice, it finds only the parameters of an arrow or a method. In
// TypeScript it leaves out the rules of strict code, which depend on the compiler's options.
func (g Goal) Check(root red.Node) []syntax.Diagnostic {
	if root.HasErrors() || !Language.Description().SameKinds(root.Description()) {
		return root.Diagnostics()
	}
	return (&checker{}).run(root, g)
}

// mistakesOfEdit is Check for a rewrite, to which only the mistakes that it adds count.
func mistakesOfEdit(root red.Node) []syntax.Diagnostic {
	return (&checker{isEdit: true}).run(root, AnyGoal)
}

func (c *checker) run(root red.Node, g Goal) []syntax.Diagnostic {
	c.isTyped = root.Description().Name != "javascript"
	c.patterns, c.labels = map[syntax.Span]bool{}, map[labelKey]bool{}
	c.walk(root)
	g = cmp.Or(g&AnyGoal, AnyGoal)
	if g&Module != 0 && c.isModule {
		g = Module
	}
	if g == Module {
		c.checkHTMLComments(root)
	}
	var best []syntax.Diagnostic
	for _, goal := range [...]Goal{CommonJS, Script, Module} {
		if g&goal == 0 {
			continue
		}
		found := c.mistakesAs(goal)
		if len(found) == 0 {
			return nil
		}
		if best == nil || len(found) < len(best) {
			best = found
		}
	}
	return best
}

// A checker finds the early errors of all goals in one walk.
type checker struct {
	cursor   *red.Cursor
	stack    []surroundings // of the cursor, the innermost last; never empty
	mistakes []earlyError

	isTyped  bool
	isEdit   bool                 // what only a .d.ts file may have is a mistake too
	isModule bool                 // it has syntax that only a module has
	patterns map[syntax.Span]bool // the objects that are assigned to
	labels   map[labelKey]bool    // those around the cursor, and whether each is that of a loop
}

// An earlyError is a mistake under some goals.
type earlyError struct {
	syntax.Diagnostic
	goals Goal
}

func (c *checker) mistakesAs(goal Goal) (found []syntax.Diagnostic) {
	for _, m := range c.mistakes {
		if m.goals&goal != 0 {
			found = append(found, m.Diagnostic)
		}
	}
	slices.SortStableFunc(found, func(a, b syntax.Diagnostic) int { return a.Span.Start - b.Span.Start })
	return found
}

func (c *checker) reportAs(goals Goal, span syntax.Span, message string) {
	c.mistakes = append(c.mistakes, earlyError{syntax.Diagnostic{Span: span, Message: message}, goals})
}

func (c *checker) report(n red.Node, message string) { c.reportAs(AnyGoal, n.Span(), message) }

// reportIfStrict is for what only strict code forbids, which all of a module is.
func (c *checker) reportIfStrict(n red.Node, what string) {
	switch {
	case c.isTyped:
	case c.has(isStrict):
		c.report(n, what+" in strict code")
	default:
		c.reportAs(Module, n.Span(), what+" in a module")
	}
}

// A fact is a set of things that are true of a place in the code.
type fact uint16

const (
	isStrict fact = 1 << iota
	inFunction
	inParams
	inInitializer // of a field, or in a static block
	inLoop
	inSwitch
	inSubclass // the nearest class extends another
	hasNewTarget
	hasSuperCall
	hasSuperProperty
)

// surroundings hold within a node, until a node inside it says otherwise.
type surroundings struct {
	depth    int // of the node
	function int // the depth of the nearest function, or 0
	facts    fact
	label    string // that the node declares
}

// A labelKey is a label, which no function within its statement sees.
type labelKey struct {
	name     string
	function int
}

func (c *checker) top() surroundings { return c.stack[len(c.stack)-1] }

func (c *checker) has(f fact) bool { return c.top().facts&f != 0 }

// enter gives the node at the cursor the facts around it, and some more.
func (c *checker) enter(more fact) {
	top := c.top()
	c.stack = append(c.stack, surroundings{depth: c.cursor.Depth(), function: top.function, facts: top.facts | more})
}

// enterFunction is as enter, but keeps only some of the facts around.
func (c *checker) enterFunction(keep, more fact) {
	depth := c.cursor.Depth()
	c.stack = append(c.stack, surroundings{depth: depth, function: depth, facts: c.top().facts&(keep|isStrict) | more})
}

func (c *checker) walk(root red.Node) {
	c.stack = []surroundings{{depth: -1}}
	if useStrict(root.Field("body")).Exists() {
		c.stack[0].facts = isStrict
	}
	for c.cursor = root.Cursor(); c.cursor.Next(); {
		for c.stack[len(c.stack)-1].depth >= c.cursor.Depth() {
			if top := c.top(); top.label != "" {
				delete(c.labels, labelKey{top.label, top.function})
			}
			c.stack = c.stack[:len(c.stack)-1]
		}
		if c.cursor.Green().IsToken() {
			c.visitToken()
		} else {
			c.visitNode()
		}
	}
}

// visitNode asks for a red node only where a rule may apply, since that allocates.
func (c *checker) visitNode() {
	switch n := c.cursor.Green(); n.Kind() {
	case KindFunctionDecl, KindFunctionExpr, KindArrow, KindMethod, KindClassMethod:
		c.visitFunction(c.cursor.Node())
	case KindParams:
		c.checkRestDefault(n.At(slotParamsList))
		c.enter(inParams)
	case KindClassDecl, KindClassExpr:
		c.enter(isStrict)
	case KindClassBody:
		c.visitClassBody(c.cursor.Node())
	case KindField, KindStaticBlock:
		c.enterFunction(0, inInitializer|hasNewTarget|hasSuperProperty)
	case KindComputed:
		c.visitKey()
	case KindDecorator, KindAmbient, KindAnnotation, KindTypeAlias, KindInterface:
		c.cursor.SkipChildren()
	case KindFor, KindForIn, KindForOf, KindWhile, KindDoWhile:
		c.checkLoop(c.cursor.Node())
		c.enter(inLoop)
	case KindSwitch:
		c.checkDefaults(c.cursor.Node())
		c.enter(inSwitch)
	case KindLabeled:
		c.visitLabeled(c.cursor.Node())
	case KindBreak, KindContinue:
		c.checkJump(c.cursor.Node())
	case KindReturn:
		c.checkReturn()
	case KindIf:
		c.checkIf()
	case KindWith:
		c.checkLabeledFunction(c.cursor.Node().Slot(slotWithBody))
		c.reportIfStrict(c.cursor.Node().FirstToken(), `"with" is not allowed`)
	case KindImport, KindExport, KindExportDefault, KindExportClass, KindExportNames, KindExportAll:
		c.checkModuleItem(c.cursor.Node())
	case KindObjectPattern:
		c.checkObjectRest(n)
	case KindVarStmt:
		c.checkConstants(n.At(slotVarStmtDeclaration))
	default:
		c.visitExpression(n)
	}
}

// visitKey gives the [key] of a method or a field the surroundings of its object or class.
func (c *checker) visitKey() {
	if depth := c.cursor.Depth(); c.top().function == depth-1 && c.top().depth == depth-1 {
		outer := c.stack[len(c.stack)-2]
		c.stack = append(c.stack, surroundings{depth: depth, function: outer.function, facts: outer.facts})
	}
}
