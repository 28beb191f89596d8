package gen

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser/grammar/internal/model"
)

func (w *generator) lexer() error {
	tables, _, err := lexer.Certify(w.StandIn())
	if err != nil {
		return err
	}
	w.printf(`
func newLexer() *lexer.Lexer {
	l, err := lexer.Load(lexerSpec(), lexerTables)
	if err != nil {
		panic(err)
	}
	return l
}

func lexerSpec() lexer.Spec {
	return lexer.Spec{
		Rules: []lexer.Rule{`)
	for _, form := range w.forms() {
		fields := w.fields(reflect.ValueOf(form.Rule))
		funcs := form.Funcs
		if model.Decoders[funcs.Value] != nil {
			funcs.Value = "decode." + model.Capitalize(funcs.Value)
		}
		for field, name := range reflect.ValueOf(funcs).Fields() {
			if !name.IsZero() {
				fields = append(fields, field.Name+": "+name.String())
			}
		}
		w.printf("{%s},", strings.Join(fields, ", "))
	}
	w.printf("},")
	if len(w.Patterns) > 0 {
		w.printf("Patterns: map[string]string{")
		for _, name := range slices.Sorted(maps.Keys(w.Patterns)) {
			w.printf("%q: %s,", name, quote(w.Patterns[name]))
		}
		w.printf("},")
	}
	if len(w.Modes) > 0 {
		w.printf("Modes: %s,", w.literal(reflect.ValueOf(w.Modes)))
	}
	if w.Columns {
		w.printf("Columns: true,")
	}
	if w.Transient != 0 {
		w.printf("Transient: %d,", w.Transient)
	}
	w.printf("}\n}\n\n// lexerTables is the automaton of lexerSpec, which a test proves it to be.")
	w.printf("var lexerTables = lexer.Tables{\n%s,\n}", strings.Join(w.fields(reflect.ValueOf(tables)), ",\n"))
	return nil
}

func (w *generator) lexerTest() error {
	_, certificate, err := lexer.Certify(w.StandIn())
	w.printf(`
// TestLexerTables proves that the tables give the tokens that the grammar
// defines, for every input.
func TestLexerTables(t *testing.T) {
	if err := lexer.Verify(lexerSpec(), lexerTables, lexerCertificate); err != nil {
		t.Fatal(err)
	}
}

var lexerCertificate = lexer.Certificate%s`, w.element(reflect.ValueOf(certificate)))
	return err
}
