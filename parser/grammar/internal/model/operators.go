package model

import (
	"slices"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// An Operator is an entry in a union's table of operators.
type Operator struct {
	Token  *Token
	Rest   []*Token // of one such as "not" "in"
	Fixity parser.Fixity
	Level  int
	Span   syntax.Span
}

var fixities = map[string]parser.Fixity{
	"left": parser.Left, "right": parser.Right, "nonassoc": parser.NonAssociative,
	"prefix": parser.Prefix, "postfix": parser.Postfix,
}

func (r *reader) defineOperators(decl red.Node) {
	name := decl.Field("name")
	rule := r.rules[name.Text()]
	switch {
	case rule == nil || rule.Shape != Union:
		r.Addf(name.Span(), `operators belong to a union, such as "rule %s = Binary | Number;", `+
			`where Binary is a rule that holds them`, name.Text())
		return
	case rule.Operators != nil:
		r.Addf(name.Span(), "the operators of %s are declared twice", name.Text())
		return
	}
	level := 0
	for line := range decl.Field("levels").Elements() {
		level++
		for atom := range line.Field("operators").Elements() {
			spellings := r.tokensIn(atom)
			if len(spellings) > 1 {
				r.Addf(atom.Span(), `operators of one level stand side by side, with no "|"`)
			}
			op := Operator{spellings[0][0], spellings[0][1:], fixities[line.Field("fixity").Text()], level, atom.Span()}
			if slices.ContainsFunc(rule.Operators, op.clashes) {
				r.Addf(atom.Span(), "%s is already an operator in this position", atom.Text())
			} else if !op.Token.undefined {
				rule.Operators = append(rule.Operators, op)
			}
		}
	}
}

// IsInfix reports whether op stands between two operands.
func (op Operator) IsInfix() bool { return op.Fixity != parser.Prefix && op.Fixity != parser.Postfix }

func (op Operator) clashes(other Operator) bool {
	return op.Token == other.Token && slices.Equal(op.Rest, other.Rest) &&
		(op.Fixity == other.Fixity || op.IsInfix() && other.IsInfix())
}

// LevelOf returns that of a union's operator, as an infix one if it is that too, or 0.
func (r *Rule) LevelOf(token *Token) (level int) {
	for _, op := range r.Operators {
		if op.Token == token && (level == 0 || op.IsInfix() && len(op.Rest) == 0) {
			level = op.Level
		}
	}
	return level
}

func (op Operator) describe() {
	token := op.Token
	switch {
	case op.Fixity == parser.Prefix:
		token.Prefix = op.Level
	case op.Fixity == parser.Postfix:
		token.Postfix = op.Level
	case len(op.Rest) == 0 || token.Infix == 0:
		token.Infix, token.RightAssociative = op.Level, op.Fixity == parser.Right
	}
	if token.Text != "" && !isWord(token.Text) && token.Pair == syntax.None {
		token.Role |= syntax.Operator
	}
}
