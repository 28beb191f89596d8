package refactor

import (
	"cmp"
	"slices"
	"sort"

	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// scopes says, for some names, where a declaration other than an import gives
// them a meaning, and where they qualify another name.
type scopes struct {
	declared   map[string][]syntax.Span // in order, and apart from each other
	topLevel   map[string]bool
	qualifiers map[string][]syntax.Span // those that no declaration hides
}

func findScopes(root red.Node, names []string) *scopes {
	s := &scopes{map[string][]syntax.Span{}, map[string]bool{}, map[string][]syntax.Span{}}
	for c := root.Cursor(); len(names) > 0 && c.Next(); {
		name := c.Green().Lexeme()
		if c.Kind() != golang.KindIdent || !slices.Contains(names, name) {
			continue
		}
		n := c.Node()
		if n.Parent().Kind() == golang.KindSelectorExpr && n.SlotIndex() == 0 {
			s.qualifiers[name] = append(s.qualifiers[name], n.Span())
		} else if scope, top := scopeOf(n); top {
			s.topLevel[name], s.declared[name] = true, append(s.declared[name], root.FullSpan())
		} else if scope.Len() > 0 {
			s.declared[name] = append(s.declared[name], scope)
		}
	}
	for name, spans := range s.declared {
		s.declared[name] = union(spans)
		s.qualifiers[name] = slices.DeleteFunc(s.qualifiers[name], func(use syntax.Span) bool { return s.hides(name, use) })
	}
	return s
}

// hides reports whether the name is declared for any part of the span.
func (s *scopes) hides(name string, span syntax.Span) bool {
	spans := s.declared[name]
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > span.Start })
	return i < len(spans) && spans[i].Start < span.End
}

func union(spans []syntax.Span) (apart []syntax.Span) {
	slices.SortFunc(spans, func(a, b syntax.Span) int { return cmp.Compare(a.Start, b.Start) })
	for _, span := range spans {
		if last := len(apart) - 1; last >= 0 && span.Start <= apart[last].End {
			apart[last].End = max(apart[last].End, span.End)
		} else {
			apart = append(apart, span)
		}
	}
	return apart
}

// scopeOf returns the scope of the name that an identifier declares, which is
// zero if it declares none, and reports whether that is at the top level of the tree.
func scopeOf(ident red.Node) (scope syntax.Span, topLevel bool) {
	holder := ident
	if ident.Parent().IsList() {
		holder = ident.Parent()
	}
	owner, field := holder.Parent(), holder.FieldName()
	defines := owner.Field("operator").Kind() == golang.KindDefine
	switch kind := owner.Kind(); {
	case (kind == golang.KindConstSpec || kind == golang.KindVarSpec) && field == "names":
		return restOfBlock(owner.Parent().Parent(), owner.Span().End)
	case kind == golang.KindTypeSpec && field == "name":
		return restOfBlock(owner.Parent().Parent(), owner.Span().Start)
	case kind == golang.KindAssignStmt && field == "left" && defines:
		return restOfBlock(owner, owner.Span().End)
	case kind == golang.KindRangeStmt && field == "variables" && defines:
		return owner.Field("body").Span(), false
	case kind == golang.KindFuncDecl && field == "name":
		return syntax.Span{}, !owner.Field("receiver").Exists()
	case kind == golang.KindParam && field == "names":
		return scopeOfParams(owner.Parent().Parent()), false
	case field == "index" || field == "indices":
		return scopeOfReceiverType(owner), false
	}
	return syntax.Span{}, false
}

// restOfBlock returns the span from an offset to the end of the block that a
// statement is in.
func restOfBlock(statement red.Node, start int) (scope syntax.Span, topLevel bool) {
	block := blockOf(statement.Parent())
	return syntax.Span{Start: start, End: block.Span().End}, !block.Parent().Exists()
}

// blockOf returns the innermost block, explicit or not, that is n or holds it.
func blockOf(n red.Node) red.Node {
	for n.Parent().Exists() && !blocks.Has(n.Kind()) {
		n = n.Parent()
	}
	return n
}

var blocks = syntax.SetOf(golang.KindBlockStmt, golang.KindCaseClause, golang.KindCommClause, golang.KindIfStmt,
	golang.KindForStmt, golang.KindSwitchStmt, golang.KindTypeSwitchStmt)

func scopeOfParams(params red.Node) syntax.Span {
	switch owner := params.Parent(); {
	case params.Kind() == golang.KindTypeParams:
		return owner.Span()
	case owner.Kind() == golang.KindFuncDecl:
		return owner.Field("body").Span()
	case owner.Parent().Kind() == golang.KindFuncLit:
		return owner.Parent().Field("body").Span()
	}
	return syntax.Span{}
}

// scopeOfReceiverType returns the method, if instance is the type of its receiver.
func scopeOfReceiverType(instance red.Node) syntax.Span {
	param := instance.Parent()
	for param.Kind() == golang.KindStarExpr || param.Kind() == golang.KindParenExpr {
		param = param.Parent()
	}
	if params := param.Parent().Parent(); param.Kind() == golang.KindParam && params.FieldName() == "receiver" {
		return params.Parent().Span()
	}
	return syntax.Span{}
}
