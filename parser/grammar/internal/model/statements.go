package model

import (
	"maps"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/syntax"
)

func statement(a attribute) {
	if a.rule == a.Root() {
		a.Addf(a.span, "%s is a whole file, so it is no statement: put @statement on the elements of its list", a.rule.Name)
	}
	a.statements = append(a.statements, a.rule)
}

// markStatements gives the role syntax.Statement to statements and their lists.
// A grammar with no @statement is read as if its likely lists had it.
func (r *reader) markStatements() {
	likely := r.likelyStatementLists()
	if len(r.statements) == 0 {
		r.statements = slices.Collect(maps.Keys(likely))
	}
	for _, rule := range r.statements {
		for _, s := range statementsOf(rule) {
			// On a list, the role would be about that list's own elements.
			if !s.Role.Has(syntax.List) {
				s.Role |= syntax.Statement
			}
		}
	}
	for list := range r.markedLists(likely) {
		list.Role |= syntax.Statement
	}
	for list := range likely { // such as imports, which are also members of a union of declarations
		if element := list.Body.Items[0].Rule; element.Shape == Node {
			list.Role |= element.Role & syntax.Statement
		}
	}
}

// statementsOf returns what @statement on a rule is about: a node itself, the
// members of a union, or the elements of a list.
func statementsOf(rule *Rule) []*Symbol {
	if rule.Shape == List {
		element := rule.Body.Items[0]
		if element.Op == Take {
			return []*Symbol{element.Symbol()}
		}
		rule = element.Rule
	}
	if rule.Shape == Union {
		return rule.Members()
	}
	return []*Symbol{&rule.Symbol}
}

// markedLists returns the lists that have @statement, or whose element has it or
// is a union with a rule that has it.
//
// A call may be a member of both Stmt and Expr, and a list of arguments must not
// become one of statements. So if any list of a marked rule is among the likely
// ones, only those count of the lists that have it through a union.
func (r *reader) markedLists(likely map[*Rule]bool) map[*Rule]bool {
	holders := map[*Rule][]*Rule{} // the lists that can hold each rule
	for _, list := range r.Rules {
		if list.Shape == List {
			for rule := range alternatives(list.Body.Items[0]) {
				holders[rule] = append(holders[rule], list)
			}
		}
	}
	lists := map[*Rule]bool{}
	for _, rule := range r.statements {
		if rule.Shape == List {
			lists[rule] = true
			continue
		}
		anyLikely := slices.ContainsFunc(holders[rule], func(list *Rule) bool { return likely[list] })
		for _, list := range holders[rule] {
			if list.Body.Items[0].Rule == rule || likely[list] || !anyLikely {
				lists[list] = true
			}
		}
	}
	return lists
}

// alternatives returns the rule that e calls and, for a union, the rules and
// unions in it at any depth.
func alternatives(e *Expr) map[*Rule]bool {
	found := map[*Rule]bool{}
	for queue := []*Expr{e}; len(queue) > 0; queue = queue[1:] {
		if e := queue[0]; e.Op == Call && !found[e.Rule] {
			found[e.Rule] = true
			if e.Rule.Shape == Union {
				queue = append(queue, e.Rule.Body.Items...)
			}
		}
	}
	return found
}

// likelyStatementLists returns the lists of rules that look like lists of
// statements. They stand somewhere that is not right after "(" or "[", and are
// a part of the root or have a separator that suits statements.
func (r *reader) likelyStatementLists() map[*Rule]bool {
	lists := map[*Rule]bool{}
	for _, rule := range r.Rules {
		rule.Body.Walk(func(e *Expr) {
			list := e.Rule
			if list == nil || list == rule || list.Shape != List || list.Body.Items[0].Op != Call {
				return
			}
			if !followsParenOrBracket(rule, e) && (rule == r.Root() || separatesStatements(list.Body.Separator)) {
				lists[list] = true
			}
		})
	}
	return lists
}

func followsParenOrBracket(rule *Rule, e *Expr) bool {
	if rule.Shape != Node || e.Slot == 0 {
		return false
	}
	before := rule.Parts[e.Slot-1].Expr
	return before.Op == Take && (before.Token.Spelling() == "(" || before.Token.Spelling() == "[")
}

// separatesStatements reports whether a separator is absent, is ";" or a line
// break, or has several spellings, as a token for line breaks does.
func separatesStatements(separator *Expr) bool {
	return separator == nil || strings.Trim(separator.Token.Spelling(), ";\r\n") == ""
}
