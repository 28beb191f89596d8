package golang

import (
	"math"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/ast"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// nowhere is the offset from which a name is in sight that no code can refer to.
const nowhere = math.MaxInt32

// bind completes what go.holly says of a name, by the node that has it.
func bind(token red.Node, b *parser.Binding) {
	if b.Name == "_" || b.Name == "." {
		b.Action = syntax.NoName
		return
	}
	holder := token
	if token.Parent().IsList() {
		holder = token.Parent()
	}
	switch owner := holder.Parent(); owner.Kind() {
	case KindImportSpec:
		bindImport(token, ast.Cast[ImportSpec](owner), b)
	case KindConstSpec, KindVarSpec, KindTypeSpec:
		if b.Action.IsDeclaration() {
			bindSpec(owner, b)
		}
	case KindFuncDecl:
		if b.Action.IsDeclaration() && (owner.Field("receiver").Exists() || b.Name == "init") {
			b.Action = syntax.Member
		}
	case KindParam:
		if params := owner.Parent().Parent(); b.Action.IsDeclaration() && params.Kind() == KindParams {
			b.From = startOfBody(params.Parent())
		}
	case KindAssignStmt, KindRangeStmt:
		if holder.IsList() && holder.Span().End <= owner.Field("operator").Span().Start {
			bindAssigned(owner, b)
		}
	case KindIndexExpr, KindIndexListExpr:
		if holder.SlotIndex() > 0 && isReceiverType(owner) {
			b.Action = syntax.Hoists
		}
	case KindKeyValueExpr:
		if token.SlotIndex() == 0 {
			bindKey(owner.Parent().Parent(), b)
		}
	case KindLabeledStmt:
		b.MustUse = b.Action.IsDeclaration()
	case KindReturnStmt:
		if token.Kind() == KindReturn && owner.Field("results").Span().Len() == 0 {
			b.Implies = resultsAround(owner)
		}
	case KindBranchStmt:
		if token.Kind() == KindGoto || token.Kind() != KindIdent && owner.Field("label").Exists() {
			b.Action = syntax.NoName // the label says where it goes
		}
	case KindCaseClause:
		if token.Kind() == KindColon {
			bindClause(owner, b)
		}
	}
	b.Fixed = b.Action == syntax.Refers && isEmbedded(token)
}

func bindImport(token red.Node, spec ImportSpec, b *parser.Binding) {
	switch {
	case token.Kind() == KindIdent:
	case spec.Name().Exists():
		b.Action = syntax.NoName
	default:
		b.Name = AssumedName(spec.PathValue())
	}
}

// bindSpec is for the names of a constant, a variable or a type.
func bindSpec(spec red.Node, b *parser.Binding) {
	if list := spec.Parent().Parent().Parent(); list.Kind() == KindDeclList {
		b.Action = syntax.Hoists
	} else {
		b.MustUse = spec.Kind() == KindVarSpec
	}
}

// startOfBody returns from where the parameters of a signature are in sight.
func startOfBody(signature red.Node) int {
	if signature.Parent().Kind() == KindFuncLit {
		signature = signature.Parent()
	}
	if body := signature.Field("body"); body.Exists() {
		return body.FullSpan().Start
	}
	return nowhere
}

// resultsAround returns the names of the results of the function that a statement is in.
func resultsAround(statement red.Node) (names []red.Node) {
	signature := statement
	for signature.Exists() && signature.Kind() != KindFuncDecl && signature.Kind() != KindFuncLit {
		signature = signature.Parent()
	}
	if signature.Kind() == KindFuncLit {
		signature = signature.Field("type")
	}
	for param := range signature.Field("result").Field("list").Elements() {
		names = slices.AppendSeq(names, param.Field("names").Elements())
	}
	return names
}

// bindAssigned is for a name on the left of an assignment, or before "range".
func bindAssigned(statement red.Node, b *parser.Binding) {
	operator := statement.Field("operator").Kind()
	if operator != KindDefine {
		b.Assigns = operator == KindAssign
		return
	}
	b.Action, b.MustUse = syntax.DeclaresAfter, true
	switch {
	case statement.Kind() == KindRangeStmt:
		b.From = startOfBody(statement)
	case statement.Parent().Kind() == KindTypeSwitchStmt && statement.FieldName() == "guard":
		b.From = nowhere // each clause brings it into sight
	default:
		b.Redeclares = true
	}
}

// bindClause brings the v of "switch v := x.(type)" into a clause.
func bindClause(clause red.Node, b *parser.Binding) {
	guard := clause.Parent().Parent().Parent().Field("guard")
	name := guard.Field("left").FirstChild()
	if guard.Field("operator").Kind() != KindDefine || name.Kind() != KindIdent {
		b.Action = syntax.NoName
		return
	}
	b.Name, b.AliasOf = name.Text(), name
}

// bindKey is for the key in T{key: 1}, which is a field if T is a struct.
func bindKey(literal red.Node, b *parser.Binding) {
	switch literal.Field("type").Kind() {
	case KindMapType, KindArrayType:
	case KindStructType:
		b.Action = syntax.Member
	default:
		b.Maybe = true
	}
}

// isReceiverType reports whether an instance is the T[K] of "func (t *T[K]) f()".
func isReceiverType(instance red.Node) bool {
	param := instance.Parent()
	for param.Kind() == KindStarExpr || param.Kind() == KindParenExpr {
		param = param.Parent()
	}
	return param.Kind() == KindParam && param.Parent().Parent().FieldName() == "receiver"
}

// isEmbedded reports whether a type's name is also that of a field, as in struct{ *T }.
func isEmbedded(name red.Node) bool {
	n := name
	if kind := n.Parent().Kind(); (kind == KindIndexExpr || kind == KindIndexListExpr) && n.SlotIndex() == 0 {
		n = n.Parent()
	}
	if n.Parent().Kind() == KindStarExpr {
		n = n.Parent()
	}
	return n.Parent().Kind() == KindFieldDecl && n.Parent().Field("names").Span().Len() == 0
}

var order = map[syntax.Kind]string{KindIfStmt: "body|alternative"}

// impure holds the builtin functions that have an effect, or give a new variable.
const impure = " append clear close copy delete make new panic print println recover "

// isPure knows the calls that only compute, and the operators that do not receive.
func isPure(n red.Node, isBuiltin func(red.Node) bool) bool {
	if n.Kind() != KindCallExpr {
		return n.Kind() == KindUnaryExpr && n.Field("operator").Kind() != KindArrow
	}
	callee := n.Field("callee")
	for callee.Kind() == KindParenExpr {
		callee = callee.Field("operand")
	}
	switch callee.Kind() {
	case KindArrayType, KindMapType, KindChanType, KindFuncType, KindInterfaceType, KindStructType:
		return true
	default:
		return callee.Kind() == KindIdent && isBuiltin(callee) && !strings.Contains(impure, " "+callee.Text()+" ")
	}
}
