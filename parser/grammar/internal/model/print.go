package model

import (
	"slices"
	"strconv"
	"strings"
)

// String returns the rule as a production, without its attributes.
func (r *Rule) String() string { return r.Name + " = " + r.Body.format(true) + " ." }

// String returns the token as a rule names it.
func (t *Token) String() string {
	switch text := t.Spelling(); {
	case text == "":
		return t.Name
	case t.Contextual:
		return "'" + text + "'"
	default:
		return strconv.Quote(text)
	}
}

// Spelling returns the one string that defines the token, if one does. Unlike
// Text, it is there also for a token that matches in any case.
func (t *Token) Spelling() string {
	if len(t.Forms) == 0 {
		return ""
	}
	text := t.Forms[0].Literal + t.Forms[0].Keyword
	if slices.ContainsFunc(t.Forms, func(f *Form) bool { return f.Literal+f.Keyword != text }) {
		return ""
	}
	return text
}

// String returns the expression as the format writes it, without attributes.
func (e *Expr) String() string { return e.format(true) }

// format writes a choice or a sequence in parentheses, unless it may be bare.
func (e *Expr) format(bare bool) string {
	var text string
	switch e.Op {
	case Take:
		text = e.Token.String()
	case Call:
		text = e.Rule.Name
	case Optional:
		text = e.Items[0].format(false) + "?"
	case Repeat:
		text = e.Items[0].format(false) + e.quantifier()
	case Sequence:
		text = strings.Join(Map(e.Items, func(item *Expr) string { return item.format(false) }), " ")
	case OneOf, Choice, Fork:
		text = strings.Join(Map(e.Items, func(item *Expr) string { return item.format(item.Op == Sequence) }), " | ")
	case More:
		text = e.Items[0].format(false)
	case Finish, Narrow, Checked, Continue:
	}
	if len(e.Items) > 1 && (!bare || e.Label != "") {
		text = "(" + text + ")"
	}
	if e.Label != "" {
		text = e.Label + ":" + text
	}
	return text
}

// quantifier returns what follows the element of a Repeat.
func (e *Expr) quantifier() string {
	count := "*"
	if e.Required {
		count = "+"
	}
	if e.Separator == nil {
		return count
	}
	separator := e.Separator.Token.String()
	if e.Separator.Items != nil {
		separator = "(" + strings.Join(Map(e.Separator.Items, (*Expr).String), " | ") + ")"
	}
	if e.Rule.Trailing {
		return count + " %% " + separator
	}
	return count + " % " + separator
}
