package python

import (
	"fmt"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// mistakesOfEdit returns what a rewrite must not add: the mistakes of Check, and some that
// ast.parse takes and CPython's compiler rejects.
func mistakesOfEdit(root red.Node) []syntax.Diagnostic {
	c := compilerCheck{mistakes: checkFutures(root)}
	if mistake, found := checkEncoding(root); found {
		c.mistakes = append(c.mistakes, mistake)
	}
	for cursor := root.Cursor(); cursor.Next(); {
		switch cursor.Kind() {
		case KindBlock, KindLambda, KindYield, KindForClause, KindNamedExpr, KindArguments:
			c.visit(cursor.Node())
		}
	}
	return c.mistakes
}

// A compilerCheck is given nodes in source order.
type compilerCheck struct {
	mistakes  []syntax.Diagnostic
	bodies    []red.Node    // of the functions around the last node, the innermost last
	iterables []syntax.Span // of the comprehensions, likewise
}

func (c *compilerCheck) report(n red.Node, message string) {
	c.mistakes = append(c.mistakes, syntax.Diagnostic{Span: n.Span(), Message: message})
}

func (c *compilerCheck) visit(n red.Node) {
	start := n.Span().Start
	for len(c.bodies) > 0 && c.bodies[len(c.bodies)-1].Span().End <= start {
		c.bodies = c.bodies[:len(c.bodies)-1]
	}
	for len(c.iterables) > 0 && c.iterables[len(c.iterables)-1].End <= start {
		c.iterables = c.iterables[:len(c.iterables)-1]
	}
	switch n.Kind() {
	case KindBlock:
		if n.Parent().Kind() == KindFunctionDef {
			c.bodies = append(c.bodies, n)
		}
	case KindLambda:
		c.bodies = append(c.bodies, n.Field("body"))
	case KindYield:
		if n.Field("values").Exists() && len(c.bodies) > 0 && c.bodies[len(c.bodies)-1].Parent().Field("async").Exists() {
			c.report(n, `an async function cannot have "yield from"`)
		}
	case KindForClause:
		c.iterables = append(c.iterables, n.Field("values").Span())
	case KindNamedExpr:
		if len(c.iterables) > 0 && c.iterables[len(c.iterables)-1].Start <= start {
			c.report(n, `the iterable of a comprehension cannot have ":="`)
		}
	case KindArguments:
		c.checkKeywords(n)
	}
}

func (c *compilerCheck) checkKeywords(arguments red.Node) {
	seen := map[string]bool{}
	for argument := range arguments.Field("list").Elements() {
		if argument.Kind() != KindKeyword {
			continue
		}
		name := argument.Field("name").Text()
		if seen[name] {
			c.report(argument, fmt.Sprintf("the keyword argument %q is repeated", name))
		}
		seen[name] = true
	}
}
