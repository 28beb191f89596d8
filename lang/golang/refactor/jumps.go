package refactor

import (
	"fmt"
	"sort"

	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/scope"
)

// jumps knows which jumps Go rejects although their target is in sight. It works out
// what it needs once for each block.
type jumps struct {
	variables memo[nodeIn, []red.Node] // by list of statements: those that declare variables
}

type nodeIn struct {
	file   *scope.File
	offset int
}

// obstacle is a rewrite.NameRules.Obstacle.
func (j *jumps) obstacle(file *scope.File, jump scope.Name) (why string, token red.Node) {
	statement, target := jump.Token.Parent(), jump.Declaration.Token
	switch keyword := statement.FirstToken(); {
	case keyword.Kind() == golang.KindFallthrough && !endsClause(statement):
		return "fallthrough would not end a case that another follows", keyword
	case jump.Token.Kind() != golang.KindIdent:
	case keyword.Kind() == golang.KindGoto:
		return j.obstacleToGoto(file, statement, target)
	case !mayLeave(keyword, target.Parent().Field("stmt")):
		return fmt.Sprintf("%s would not label a statement that %s can leave", jump.Text, keyword.Text()),
			target.Parent().Field("stmt").FirstToken()
	}
	return "", red.Node{}
}

// mayLeave reports whether a "break" or a "continue" may name the label of a statement.
func mayLeave(keyword, statement red.Node) bool {
	switch statement.Kind() {
	case golang.KindForStmt, golang.KindRangeStmt:
		return statement.Span().Contains(keyword.Span())
	case golang.KindSwitchStmt, golang.KindTypeSwitchStmt, golang.KindSelectStmt:
		return statement.Span().Contains(keyword.Span()) && keyword.Kind() == golang.KindBreak
	default:
		return false
	}
}

// withLabels returns a statement with the labels before it.
func withLabels(statement red.Node) red.Node {
	for statement.Parent().Kind() == golang.KindLabeledStmt {
		statement = statement.Parent()
	}
	return statement
}

// endsClause reports whether a statement is the last of a case that is not the last.
func endsClause(statement red.Node) bool {
	statement = withLabels(statement)
	for next := statement.NextSibling(); next.Exists(); next = next.NextSibling() {
		if next.Text() != ";" && next.Text() != "" {
			return false
		}
	}
	clause := statement.Parent().Parent()
	return clause.Kind() == golang.KindCaseClause && clause.NextSibling().Exists()
}

func (j *jumps) obstacleToGoto(file *scope.File, statement, label red.Node) (why string, token red.Node) {
	block := withLabels(label.Parent()).Parent()
	if !block.Span().Contains(statement.Span()) {
		return fmt.Sprintf("goto %s would jump into a block", label.Text()), label
	}
	variables := j.variablesIn(file, block)
	next := sort.Search(len(variables), func(i int) bool { return variables[i].Span().Start > statement.Span().Start })
	if next < len(variables) && variables[next].Span().Start < label.Span().Start {
		return fmt.Sprintf("goto %s would jump over a variable", label.Text()), variables[next].FirstToken()
	}
	return "", red.Node{}
}

func (j *jumps) variablesIn(file *scope.File, block red.Node) []red.Node {
	return j.variables.get(nodeIn{file, block.Span().Start}, func() (variables []red.Node) {
		for n := range block.Elements() {
			for n.Kind() == golang.KindLabeledStmt {
				n = n.Field("stmt")
			}
			isShort := n.Kind() == golang.KindAssignStmt && n.Field("operator").Kind() == golang.KindDefine
			if isShort || n.FirstToken().Kind() == golang.KindVar {
				variables = append(variables, n)
			}
		}
		return variables
	})
}
