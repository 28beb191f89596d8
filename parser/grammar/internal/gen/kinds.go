package gen

import (
	"reflect"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/parser/grammar/internal/model"
	"github.com/holly-syntax/holly/syntax"
)

func (w *generator) kinds() error {
	kinds := w.Description.Kinds[syntax.FirstKind:]
	w.printf("\n// The kinds of the language: its tokens, and then its nodes.\nconst (")
	w.printf("Kind%s = syntax.FirstKind + iota", kinds[0].Name)
	for _, info := range kinds[1:] {
		w.printf("Kind%s", info.Name)
	}
	w.printf(")\n\n// describe returns a new description of the kinds.\nfunc describe() *syntax.Description {")
	head := *w.Description
	head.Kinds = nil
	w.printf("return &syntax.Description{%s, Kinds: []syntax.KindInfo{", strings.Join(w.fields(reflect.ValueOf(head)), ", "))
	for _, info := range kinds {
		w.printf("Kind%s: %s,", info.Name, w.element(reflect.ValueOf(info)))
	}
	w.printf("}}\n}")
	w.slots()
	w.printf("\n%s", inlinedTokenizer)
	return nil
}

// slots writes the numbers of the slots, if the grammar has a function that checks green nodes.
func (w *generator) slots() {
	if !slices.ContainsFunc(w.GoFuncs(), func(f model.GoFunc) bool { return f.Role == model.CheckNodeFunc }) {
		return
	}
	w.printf("\n// The slots of each node, for green.Node.At.\nconst (")
	for _, rule := range w.Rules {
		for i, slot := range rule.Slots {
			w.printf("%s = %d", w.fresh("slot"+rule.Name+model.Capitalize(slot)), i)
		}
	}
	w.printf(")")
}

const inlinedTokenizer = `// The compiler exports the body of a method only with a package that has inlined
// it. So this lets programs that do not import lexer inline a tokenizer's loop.
var _ = func(t *lexer.Tokenizer) {
	for ; !t.Done(); t.Bump() {
		t.Peek()
	}
}`
