package python

import (
	"math"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// nameHooks complete what python.holly says of names.
var nameHooks = parser.NameHooks{
	Bind: bind, IsPure: isPure, IsPlaced: isOutside, IsRespelled: isRespelled, Obstacle: obstacle,
	SpelledUse: spelledUse, CheckRename: checkRename, IsShared: isShared,
	Order: map[syntax.Kind]string{
		KindIf: "body|else", KindElif: "body|else", KindIfExp: "condition then|else",
		KindAssign: "value target", KindAnnAssign: "value target", KindFor: "values target",
		KindForClause: "values target", KindGenerator: "clauses element", KindListComp: "clauses element",
		KindSetComp: "clauses element", KindDictComp: "clauses element",
	},
}

// never is the offset from which a name has a value that is given none.
const never = math.MaxInt32

func bind(token red.Node, b *parser.Binding) {
	owner := token.Parent()
	if owner.IsList() {
		owner = owner.Parent()
	}
	switch {
	case token.Kind() == KindAsyncKeyword:
		b.Name = "await"
	case token.Kind() == KindStar:
		b.Action, b.Wildcard = syntax.NoName, true
	case token.Kind() != KindName:
	case b.Action.IsDeclaration() && b.Holder.Exists():
		bindTarget(token, b.Holder, b)
	case b.Action.IsDeclaration():
		bindTarget(token, owner, b)
	default:
		b.Global, b.Nonlocal = owner.Kind() == KindGlobal, owner.Kind() == KindNonlocal
	}
	if b.Action != syntax.Member && isPrivate(b.Name) {
		b.Name = mangled(token)
	}
	b.Name = norm.NFKC.String(b.Name)
}

// bindTarget is for a name that a statement, a parameter or a pattern binds.
func bindTarget(token, owner red.Node, b *parser.Binding) {
	b.Merges, b.Assigns, b.ValueFrom = true, true, token.Span().End
	switch owner.Kind() {
	case KindAssign:
		b.ValueFrom, b.Holds = owner.Span().End, syntax.Span{Start: owner.Span().End, End: owner.Parent().Span().End}
	case KindChainedAssign, KindClassDef:
		b.ValueFrom = owner.Span().End
	case KindFunctionDef:
		b.ValueFrom = owner.Field("body").Span().Start
	case KindAnnAssign:
		b.ValueFrom = owner.Span().End
		if !owner.Field("value").Exists() {
			b.ValueFrom = never
		}
		if b.ValueFrom == never && token.Parent().Kind() == KindParen {
			b.Action, b.Assigns = syntax.Refers, false // "(x): int" binds nothing
		}
	case KindFor:
		b.Holds = owner.Field("body").Span()
	case KindAugAssign, KindDel:
		b.Assigns, b.ValueFrom = false, never
	case KindNamedExpr: // it may run before code that stands before it
		b.TakenAs, b.ValueFrom = "walrus", 0
	case KindForClause:
		b.ValueFrom = 0
	case KindParam, KindLambdaParam, KindTypeParam: // these exclude each other
		b.Sorts, b.Excludes, b.ValueFrom = 1, 1, 0
	case KindNamePattern, KindStarPattern:
		if b.Name == "_" {
			b.Action = syntax.NoName
		}
	case KindImportedModule, KindImportedName:
		bindImport(token, owner, b)
	}
}

func bindImport(token, spec red.Node, b *parser.Binding) {
	switch alias := spec.Field("alias"); {
	case token.Is(alias):
	case alias.Exists() || !token.Is(spec.FirstToken()):
		b.Action, b.Assigns = syntax.Member, false
	case token.Is(spec.LastToken()):
		b.Before = b.Name + " as "
	default:
		b.Fixed = true // "import a.b as c" would bind another module
	}
}

// isOutside knows that only the first iterable of a comprehension lies outside it.
func isOutside(part red.Node) bool {
	clause := part.Parent()
	return clause.Kind() != KindForClause || clause.Span().Start == clause.Parent().Span().Start
}

func isRespelled(name string) bool {
	return isPrivate(name) || norm.NFKC.QuickSpanString(name) < len(name)
}

// isPrivate reports whether a name is one like "__x", which a class mangles.
func isPrivate(name string) bool {
	return strings.HasPrefix(name, "__") && !strings.HasSuffix(name, "__")
}

// mangled returns a private name as the class around it has it: "_A__x" for "__x" in class A.
func mangled(token red.Node) string {
	for n := token; n.Exists(); n = n.Parent() {
		if n.Parent().Kind() != KindClassDef || n.FieldName() != "body" && !isTypeParamOf(n.Parent(), token) {
			continue
		}
		if class := strings.TrimLeft(n.Parent().Field("name").Text(), "_"); class != "" {
			return "_" + class + token.Text()
		}
		break
	}
	return token.Text()
}

// isTypeParamOf reports whether a token in the head of a class names one of its type parameters.
func isTypeParamOf(class, token red.Node) bool {
	for param := range class.Field("typeParams").Field("list").Elements() {
		if param.Field("name").Text() == token.Text() {
			return !token.Is(class.Field("name"))
		}
	}
	return false
}

// obstacle knows where "await" and "yield" are not allowed.
func obstacle(jump, function red.Node) string {
	kind := jump.Kind()
	if kind != KindAwaitKeyword && kind != KindAsyncKeyword && kind != KindYieldKeyword {
		return ""
	}
	if kind != KindYieldKeyword && function.Field("async").Exists() {
		return ""
	}
	in := comprehensionAround(jump, function)
	switch {
	case kind == KindYieldKeyword && in.Exists():
		return "yield would be in a comprehension"
	case kind != KindYieldKeyword && in.Kind() != KindGenerator:
		return jump.Text() + " would be in a function that is not async"
	}
	return ""
}

// comprehensionAround returns the innermost within a function that has n in its scope, or the zero Node.
func comprehensionAround(n, function red.Node) red.Node {
	for ; n.Exists() && !n.Is(function); n = n.Parent() {
		switch n.Kind() {
		case KindGenerator, KindListComp, KindSetComp, KindDictComp:
			return n
		}
		if n.Parent().Kind() == KindForClause && n.FieldName() == "values" && isOutside(n) {
			n = n.Parent().Parent().Parent()
		}
	}
	return red.Node{}
}

// pure holds the builtins that only compute: they use up no iterator and give nothing that can be changed.
const pure = " abs bin bool callable chr complex divmod float format getattr hasattr hash hex id int isinstance " +
	"issubclass len oct ord pow range repr round slice str type "

func isPure(n red.Node, isBuiltin func(red.Node) bool) bool {
	if n.Kind() != KindCall {
		return false
	}
	function := n.Field("function")
	return function.Kind() == KindName && strings.Contains(pure, " "+function.Text()+" ") && isBuiltin(function)
}
