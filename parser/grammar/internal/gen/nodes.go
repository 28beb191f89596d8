package gen

import (
	"fmt"
	"go/build/constraint"
	"go/token"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/holly-syntax/holly/parser/grammar/internal/model"
)

func (w *generator) nodes() error {
	for _, rule := range w.Rules {
		if rule.Implicit {
			continue
		}
		doc := rule.Doc
		if doc == "" {
			doc = "// " + rule.Name + " is " + [...]string{model.Node: "a node", model.Union: "a union", model.List: "a list"}[rule.Shape] + "."
		}
		w.printf("\n%s\n//\n//\t%s", goComment(doc), rule)
		switch rule.Shape {
		case model.List:
			w.list(rule)
		case model.Union:
			w.union(rule)
		case model.Node:
			w.node(rule)
		}
	}
	w.printf(`
// TokenValue decodes a token. One whose kind has no value gives none, as does
// one of another language.
func TokenValue(token red.Node) (lexer.Value, error) {
	if !Language.Description().SameKinds(token.Description()) {
		return lexer.Value{}, nil
	}
	return Language.Lexer().Value(token.Kind(), token.Text())
}`)
	if slices.ContainsFunc(w.Rules, func(r *model.Rule) bool { return slices.ContainsFunc(r.Parts, w.needsOptional) }) {
		w.printf(`
// optional returns n, or the zero node if the part is not there.
func optional(there bool, n red.Node) red.Node {
	if !there {
		return red.Node{}
	}
	return n
}`)
	}
	return nil
}

// goComment returns a grammar's comment as one that Go reads as text: with no directive, such as
// "//go:generate", and no character that Go forbids.
func goComment(comment string) string {
	lines := strings.Split(comment, "\n")
	for i, line := range lines {
		text := strings.Map(func(r rune) rune {
			if r == '\uFEFF' || unicode.IsControl(r) && r != '\t' {
				return -1
			}
			return r
		}, strings.TrimPrefix(line, "//"))
		if constraint.IsPlusBuild("//" + text) {
			text = strconv.Quote(strings.TrimSpace(text))
		}
		lines[i] = "// " + strings.TrimPrefix(text, " ")
	}
	return strings.Join(lines, "\n")
}

func (w *generator) union(rule *model.Rule) {
	w.printf("type %s struct{ red.Node }\n\n// Accepts reports whether k is a member of the union.", rule.Name)
	w.printf("func (%s) Accepts(k syntax.Kind) bool {", rule.Name)
	if members := rule.Members(); len(members) > 0 {
		w.printf("switch k {\ncase %s:\nreturn true\n}", wrap(model.Map(members, func(s *model.Symbol) string { return w.kind(s.Kind) })))
	}
	w.printf("return false\n}")
	w.acceptsLanguage(rule)
}

func (w *generator) acceptsLanguage(rule *model.Rule) {
	w.printf("\n// AcceptsLanguage reports whether d has the kinds of Language.")
	w.printf("func (%s) AcceptsLanguage(d *syntax.Description) bool { return Language.Description().SameKinds(d) }", rule.Name)
}

// view writes the type for the one kind of a rule.
func (w *generator) view(rule *model.Rule) {
	w.printf("type %s struct{ red.Node }\n\n// Accepts reports whether k is Kind%[1]s.", rule.Name)
	w.printf("func (%s) Accepts(k syntax.Kind) bool { return k == Kind%[1]s }", rule.Name)
	w.acceptsLanguage(rule)
}

// list writes a view with the methods of ast.List, which is no view itself.
func (w *generator) list(rule *model.Rule) {
	w.view(rule)
	w.printf(`
// All yields the elements in order.
func (n %[1]s) All() iter.Seq[%[2]s] { return ast.List[%[2]s](n).All() }

// Len returns the number of elements. It takes linear time.
func (n %[1]s) Len() int { return ast.List[%[2]s](n).Len() }

// At returns the element with the given index, or the zero value if there is none.
func (n %[1]s) At(index int) %[2]s { return ast.List[%[2]s](n).At(index) }

// New%[1]s returns a list that belongs to no file.
func New%[1]s(elements ...%[2]s) %[1]s {
	return %[1]s(ast.NewList(Language, Kind%[1]s, elements...))
}`, rule.Name, elementType(rule.Body))
}

func (w *generator) node(rule *model.Rule) {
	w.view(rule)
	for i, part := range rule.Parts {
		typ, value := w.typeOf(part.Expr), fmt.Sprintf("n.Node.Slot(%d)", i)
		switch {
		case isList(part.Expr):
			value = typ + "{Node: " + value + "}"
		case typ != "red.Node":
			value = "ast.Cast[" + typ + "](" + value + ")"
		}
		unlabelled, name := *part.Expr, model.Capitalize(part.Name)
		unlabelled.Label = ""
		w.printf("\n// %s returns the part %s%s.", name, &unlabelled, when(part.Optional, ", which is optional"))
		w.printf("func (n %s) %s() %s { return %s }", rule.Name, name, typ, value)
	}
	if rule != w.Root() {
		w.constructor(rule)
	}
}

func isList(e *model.Expr) bool { return e.Rule != nil && e.Rule.Shape == model.List }

// typeOf returns the type of what fills a slot.
func (w *generator) typeOf(e *model.Expr) string {
	switch e.Op {
	case model.Call:
		return e.Rule.Name
	case model.Repeat:
		return "ast.List[" + elementType(e) + "]"
	default:
		return "red.Node"
	}
}

func elementType(list *model.Expr) string {
	if element := list.Rule.Body.Items[0]; element.Op == model.Call {
		return element.Rule.Name
	}
	return "ast.Any"
}

func (w *generator) constructor(rule *model.Rule) {
	var params, values []string
	for _, part := range rule.Parts {
		name := paramName(rule, part.Name)
		typ, value, there := w.argument(part.Expr, name)
		if part.Optional && typ == "" {
			typ, there = "bool", name
		}
		if w.needsOptional(part) {
			value = "optional(" + there + ", " + value + ")"
		}
		if values = append(values, value); typ != "" {
			params = append(params, name+" "+typ)
		}
	}
	w.printf("\n// New%s returns a node that belongs to no file.", rule.Name)
	if slices.ContainsFunc(rule.Parts, func(part model.Slot) bool { return part.Optional }) {
		w.printf("// A zero argument leaves out an optional part.")
	}
	w.printf("func New%s(%s) %[1]s {", rule.Name, wrap(params))
	w.printf("return ast.New[%s](Language, Kind%[1]s,\n%s,\n)\n}", rule.Name, strings.Join(values, ",\n"))
}

// needsOptional reports whether the constructor has to ask if a part is there.
func (w *generator) needsOptional(part model.Slot) bool {
	_, _, there := w.argument(part.Expr, part.Name)
	return part.Optional && there != ""
}

// argument returns how a constructor takes a part: the type of the parameter,
// if it needs one; the node made of it; and the condition that it is there, if
// the zero argument does not give the zero node.
func (w *generator) argument(e *model.Expr, name string) (typ, value, there string) {
	isFixed := func(e *model.Expr) bool { return e.Op == model.Take && e.Token.Text != "" }
	switch {
	case e.Op == model.Take && e.Token.Spelling() != "":
		return "", fmt.Sprintf("ast.NewToken(Language, %s, %s)", w.kind(e.Token.Kind), quote(e.Token.Spelling())), "true"
	case e.Op == model.Take:
		return "string", fmt.Sprintf("ast.NewToken(Language, %s, %s)", w.kind(e.Token.Kind), name), name + ` != ""`
	case isList(e):
		return "[]" + elementType(e), fmt.Sprintf("ast.NewList(Language, %s, %s...).Node", w.kind(e.Rule.Kind), name), "len(" + name + ") > 0"
	case e.Op == model.Call:
		return e.Rule.Name, name + ".Node", ""
	case !slices.ContainsFunc(e.Items, func(e *model.Expr) bool { return !isFixed(e) }):
		return "syntax.Kind", fmt.Sprintf("ast.NewToken(Language, %s, Language.Description().Info(%[1]s).Text)", name), name + " != syntax.None"
	default:
		return "red.Node", name, ""
	}
}

// paramName returns a slot's name, changed if Go or the constructor needs it.
func paramName(rule *model.Rule, slot string) string {
	if !token.IsKeyword(slot) && !slices.Contains([]string{"ast", "red", "syntax", "optional", "len", "string", "bool"}, slot) {
		return slot
	}
	name := "the" + model.Capitalize(slot)
	for slices.Contains(rule.Slots, name) {
		name += "_"
	}
	return name
}
