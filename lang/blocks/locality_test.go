package blocks

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// typed returns what it costs to type text between before and after.
func typed(t *testing.T, lang *parser.Language, before, text, after string) incremental.Change {
	t.Helper()
	return hollytest.Edit(t, lang, before+after, syntax.Edit{Span: syntax.Span{Start: len(before), End: len(before)}, Text: text})
}

func assertLocal(t *testing.T, change incremental.Change, what string) {
	t.Helper()
	assert.Less(t, change.Relexed, 200, what)
	assert.Less(t, change.Built, 100, what)
	assert.Less(t, change.Visited, 2000, what)
}

func TestKeystrokesStayLocal(t *testing.T) {
	code := strings.Repeat("f(a) {\n\tif (b) g[1];\n}\n", 1000)
	eachPreset(t, func(t *testing.T, p testPreset) {
		for _, text := range []string{"x", "(", "{", "}", "]", "if (", "/", "\n"} {
			assertLocal(t, typed(t, p.lang, code, text, "\n"+code), text)
			assertLocal(t, typed(t, p.lang, code+"{\n\t", text, "\n}\n"+code), text+" in a block")
		}
	})
}

func TestKeystrokesStayLocalInBrokenText(t *testing.T) {
	for _, line := range []string{"1) It isn't code — it's prose (mostly).\n", ")\n", "(a]\n", "{ (a }\n"} {
		text := strings.Repeat(line, 2000)
		for _, lang := range []*parser.Language{Rust, CSharp} {
			assertLocal(t, typed(t, lang, text, "x", text), line)
		}
	}
}

// lookedPast returns how many bytes past their ends the tokens of src look at.
func lookedPast(lang *parser.Language, src string) (total int) {
	var s lexer.Scanner
	var piece [1]lexer.Piece
	for s.Init(lang.Lexer(), src, true); piece[0].Kind() != syntax.EOF; {
		if s.Scan(piece[:]); piece[0].Flags()&lexer.Notable != 0 {
			total += s.Reach() - piece[0].End()
		}
	}
	return total
}

// The engine cannot keep a matcher linear, so none may read the same text anew
// for each repetition of a line.
func TestMatchersStayLinear(t *testing.T) {
	for lang, lines := range map[*parser.Language][]string{
		C: {
			"#define A 1'/*\n", "%:define A 1'*/ 1'/*\n", "#define A __has_include </*>\n", "#if 0 /*\n",
			"#if __has_include(</*>)\n#else\n", "#error a /*\n", "a #if 0\n", "#if 0 \\\n",
		},
		CSharp: {"#if //\\\n#else \\\n", "#if \"\\\r\n#else \\\r\n", "#if false ", "#if @\"\\\" \"/*\"\n#else\n", `$"{"`, `$$"""{`},
		Rust:   {"r##", "1_", "/*", "br#\""},
		SQL:    {"$a", "$$", "$a$ $b$ ", "$1"},
	} {
		for _, line := range lines {
			short, long := lookedPast(lang, strings.Repeat(line, 500)), lookedPast(lang, strings.Repeat(line, 2000))
			assert.LessOrEqual(t, long, 6*short, "%s: %q", lang.Name(), line)
		}
	}
}

func TestAnOpenerRelexesAsFarAsItMust(t *testing.T) {
	code := strings.Repeat("f(a);\n", 2000)
	inner := code[:600]
	for _, c := range []struct {
		lang        *parser.Language
		open, close string
	}{
		{C, "/*", "// */"}, {Rust, "/*", "// */"}, {SQL, "/*", "-- */"}, {CSharp, `@"`, `// "`},
		{Java, `"""`, `// """`}, {CSharp, `$"""`, `// """`},
	} {
		change := typed(t, c.lang, code, c.open, inner+c.close+"\n"+code)
		assert.GreaterOrEqual(t, change.Relexed, len(inner), c.open)
		assert.Less(t, change.Relexed, 4*len(inner), c.open)
	}
	assertLocal(t, typed(t, CSharp, `$@"`+code, "x", code+`"`), "in a long template")
}
