package refactor

import (
	"fmt"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/scope"
)

// contexts knows the names whose meaning depends on where they stand: constants that count
// with iota or repeat a value, and recover, which works only in the function that is deferred.
type contexts struct {
	groups memo[*green.Node, map[string]string] // the contexts of each group's constants
}

// of is a rewrite.NameRules.Context.
func (c *contexts) of(name scope.Name) string {
	if name.Meaning == scope.Builtin && name.Text == "recover" {
		return contextOfRecover(name.Token)
	}
	if name.Meaning == scope.Builtin && name.Text == "iota" {
		return contextOfIota(name.Token)
	}
	if !name.Declares || name.Token.Parent().Parent().Kind() != golang.KindConstSpec {
		return ""
	}
	group := name.Token.Parent().Parent().Parent()
	return c.groups.get(group.Green(), func() map[string]string { return contextsIn(group) })[name.Text]
}

func contextOfRecover(token red.Node) string {
	if token.Parent().Parent().Kind() == golang.KindDeferStmt {
		return "deferred itself"
	}
	depth := 0
	for n := range token.Ancestors() {
		if n.Kind() == golang.KindFuncDecl || n.Kind() == golang.KindFuncLit {
			depth++
		}
	}
	return fmt.Sprintf("at function depth %d", depth)
}

// contextsIn returns, by name, where the constants of a group get their values.
func contextsIn(group red.Node) map[string]string {
	contexts := map[string]string{}
	index, source, counts := 0, "", false
	for spec := range group.Elements() {
		names, context := spec.Field("names"), "a repeat of "+source
		if spec.Field("assign").Exists() {
			source, counts, context = names.Text(), hasIota(spec), ""
		}
		if counts {
			context = fmt.Sprintf("at iota %d", index)
		}
		for name := range names.Elements() {
			contexts[name.Text()] = context
		}
		index++
	}
	return contexts
}

func hasIota(spec red.Node) bool {
	for c := spec.Cursor(); c.Next(); {
		if c.Green().Lexeme() == "iota" {
			return true
		}
	}
	return false
}

func contextOfIota(token red.Node) string {
	for n := range token.Ancestors() {
		if n.Kind() == golang.KindConstSpec {
			return "in a constant"
		}
	}
	return "outside a constant"
}
