package javascript_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/ast"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/javascript"
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/red"
)

const awkwardLiterals = `a = [0, 1_0.5e-3, .5, 5., 1e999, 017, 089, 09.5, 0b1_1, 0O17, 0xFFFFFFFFFFFFFFFFF, 0n, 0xFn, 123456789012345678901234567890n,
	'', "\b\f\n\r\t\v\0\'\"\\\q\é", '\1\18\377\400\8', "\x41\u0041\u{0001F600}", '\ud83d\ude00 \u{d83d}\u{de00} \ude00\ud83d', "a\
b", ` + "``, `$\\0\\${a}\n${1}${2}\\\n$`, f`a\\n${b}`" + `,
	<a b="&lt;\n&#x41;&#66;&nope;&amp &apos;" c=''> one  
		two&nbsp;&#32;

		three {a} <b />
		&lang;&#x1F600; </a>]
`

// values lists those of a tree as testdata/values.cjs does.
func values(t *testing.T, root red.Node) []string {
	t.Helper()
	all := []string{}
	add := func(sort, text string) { all = append(all, fmt.Sprintf("%s %x", sort, text)) }
	for n := range root.Descendants() {
		switch n.Kind() {
		case javascript.KindNumber, javascript.KindString, javascript.KindAttributeString:
			value, err := javascript.Constant(n)
			require.NoError(t, err)
			text, _ := value.Text()
			switch number, _ := value.Float(); {
			case n.Kind() == javascript.KindAttributeString:
				add("jsx", text)
			case value.Type() == lexer.String:
				add("string", text)
			case value.Type() == lexer.Float:
				all = append(all, fmt.Sprintf("number %016x", math.Float64bits(number)))
			default:
				all = append(all, "bigint "+value.String())
			}
		case javascript.KindTemplate, javascript.KindTemplateType:
			for _, text := range (javascript.Template{Node: n}).Strings() {
				add("string", text)
			}
		case javascript.KindRawTemplate:
			for _, text := range ast.Cast[javascript.RawTemplate](n).Strings() {
				add("string", text.Cooked)
			}
		case javascript.KindElement:
			for child, text := range ast.Cast[javascript.Element](n).Content() {
				if child.IsToken() {
					add("jsx", text)
				}
			}
		}
	}
	slices.Sort(all)
	return all
}

func TestValuesAgreeWithTypeScript(t *testing.T) {
	ask := testenv.Ask[map[string]string, []string](t, testenv.Node(t, "testdata/values.cjs"))
	count := 0
	compare := func(path, src string) {
		if root := parse(t, languageOf(path), src); !root.HasErrors() {
			want := ask(map[string]string{"path": path, "text": src})
			assert.Equal(t, want, values(t, root), path)
			count += len(want)
		}
	}
	compare("a.jsx", awkwardLiterals)
	compare("crlf.jsx", strings.ReplaceAll(awkwardLiterals, "\n", "\r\n"))
	require.Greater(t, count, 60)
	for _, path := range realFiles(t, 150, append(ofTypeScript, ofJavaScript...)) {
		compare(path, testenv.Read(t, path))
	}
	t.Log(count, "values")
}

func TestConstant(t *testing.T) {
	for src, want := range map[string]string{
		"(('a'))": `"a"`, "`a`": `"a"`, "true": "true", "null": "", "`${a}`": "not a constant", "-1": "not a constant",
		"'a": "unclosed string", "1a": "malformed number", "`a": "expected",
	} {
		value, err := javascript.Constant(ast.First[javascript.Expr](parse(t, javascript.Language, src)).Node)
		if err != nil {
			assert.NotEmpty(t, want, src)
			assert.ErrorContains(t, err, want, src)
		} else {
			assert.Equal(t, want, value.String(), src)
		}
	}
}

func TestTaggedTemplatesAndRegexes(t *testing.T) {
	root := parse(t, javascript.Language, "f`\\n\r\n${/[/]\\//gu}\\u`")
	assert.Equal(t, []javascript.TemplateString{{Raw: "\\n\n", Cooked: "\n\n", IsCooked: true}, {Raw: `\u`}},
		ast.First[javascript.RawTemplate](root).Strings())
	pattern, flags := javascript.RegexParts(ast.First[javascript.Substitution](root).Value().Node)
	assert.Equal(t, []string{`[/]\/`, "gu"}, []string{pattern, flags})
}

func TestDocOf(t *testing.T) {
	const src = `/** Licence. */
/**
 * First.
 *
 *     f(1)
 * @param a - **any**
 */
// eslint-disable-next-line
export function f(/** Size. */ a, b) {}
/** Arrow. */
export const g = () => {}, h = () => {}; /** Next. */ let i
/**/
class C {
	/** Method. */
	@log m() {} /** Not that of n. */
	n() {}
}`
	for _, lineBreak := range []string{"\n", "\r\n"} {
		var docs []string
		for n := range parse(t, javascript.TypeScript, strings.ReplaceAll(src, "\n", lineBreak)).Descendants() {
			switch n.Kind() {
			case javascript.KindFunctionDecl, javascript.KindParam, javascript.KindArrow, javascript.KindDeclarator,
				javascript.KindClassDecl, javascript.KindClassMethod:
				docs = append(docs, javascript.DocOf(n).Text())
			}
		}
		const first = "First.\n\n    f(1)\n@param a - **any**"
		assert.Equal(t, []string{first, "Size.", "", "Arrow.", "Arrow.", "", "", "Next.", "", "Method.", ""}, docs)
	}
}

func TestDependencies(t *testing.T) {
	root := parse(t, javascript.TypeScript, "import 'a'; export * from 'b'; export {x}; export {x} from 'c'; "+
		"import y = require('d'); let z: import('e').T = f(require(`f`), import('g'), require(h), f('i'))")
	var paths string
	for _, path := range ast.Cast[javascript.File](root).Dependencies() {
		paths += path
	}
	assert.Equal(t, "abcdefg", paths)
}
