package python_test

import (
	"fmt"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/ast"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/python"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

func parse(t *testing.T, src string) red.Node {
	t.Helper()
	root, err := python.Language.Parse(src)
	require.NoError(t, err)
	return root
}

const awkwardLiterals = `("""  First.

	  Tab.	é	x
        Spaces.
   """ r'\n')
a = 0, 0_0, 0xE, 0o1_7, 0B11, 123456789012345678901234567890, 1., .5e-3, 01.5, 1e999, 09j, 1e3J, True, None, ...
b = '\a\b\f\n\r\t\v\\\'\"\q\8', "\0\18\777\x41\u00e9\U0001F600\ud83d\ude00", u'\N{bullet}\N{CJK UNIFIED IDEOGRAPH-4E00}' 'a\
b', r'\'\
', b'\xff\777\u0041\N{a}' Rb'\x', '''a
'b' ''', """""", ''
c = f'{{\N{BULLET}}}\{a}\\{{' 'b' f"{a!r:\n>{w}.2}", rf'\N{a}\{{', t'''a''b
{c}''', f'a' 'b'
class C:
    f"no doc"
    @d
    def f(): "one"; "two"
    def g(): b"no doc"
`

// A valueList has the values of a tree as testdata/values.py gives them.
type valueList struct {
	all  []string
	text strings.Builder // that no field has ended yet
	err  error
}

func (l *valueList) constant(n red.Node) python.Const {
	value, err := python.Constant(n)
	if err != nil {
		l.err = err
	}
	return value
}

func (l *valueList) flush() {
	if l.text.Len() > 0 {
		l.all = append(l.all, fmt.Sprintf("str %x", l.text.String()))
	}
	l.text.Reset()
}

func (l *valueList) visit(n red.Node) {
	if doc := python.DocOf(n); doc.Exists() && n.Kind() != python.KindDecorated {
		l.all = append(l.all, fmt.Sprintf("doc %x", doc.Text()))
	}
	switch n.Kind() {
	case python.KindImportFrom:
	case python.KindNumber, python.KindTrue, python.KindFalse, python.KindNoneKeyword, python.KindEllipsis:
		value := l.constant(n)
		text := value.String()
		if number, _ := value.Float(); value.Class == "float" || value.Class == "complex" {
			text = fmt.Sprintf("%016x", math.Float64bits(number))
		}
		l.all = append(l.all, value.Class+" "+text)
	case python.KindConcatenation, python.KindString, python.KindBytes, python.KindFString, python.KindFormatSpec:
		if value, err := python.Constant(n); err == nil && value.Class == "bytes" {
			text, _ := value.Text()
			l.all = append(l.all, fmt.Sprintf("bytes %x", text))
			return
		}
		l.join(n)
		l.flush()
	default:
		for child := range n.Children() {
			l.visit(child)
		}
	}
}

// join puts together the text between fields, as CPython does.
func (l *valueList) join(n red.Node) {
	switch n.Kind() {
	case python.KindString, python.KindText:
		text, _ := l.constant(n).Text()
		l.text.WriteString(text)
	case python.KindField:
		if equal := n.Field("value").NextSibling(); equal.Kind() == python.KindEqual {
			source := n.Slice(syntax.Span{Start: n.FirstToken().Span().End, End: equal.NextToken().Span().Start})
			for comment := range n.Comments() {
				source = strings.Replace(source, comment.Text, "", 1)
			}
			l.text.WriteString(source)
		}
		l.flush()
		l.visit(n)
	default:
		for child := range n.Children() {
			l.join(child)
		}
	}
}

func TestValuesAgreeWithCPython(t *testing.T) {
	ask := testenv.Ask[string, []string](t, exec.Command(testenv.Python(t), "testdata/values.py"))
	count := 0
	compare := func(path, src string) {
		list, root := valueList{all: []string{}}, parse(t, src)
		if root.HasErrors() {
			return
		}
		list.visit(root)
		slices.Sort(list.all)
		assert.NoError(t, list.err, path)
		assert.Equal(t, ask(src), list.all, path)
		count += len(list.all)
	}
	compare("awkward", awkwardLiterals)
	compare("CRLF", "\uFEFF"+strings.ReplaceAll(awkwardLiterals, "\n", "\r\n"))
	require.Greater(t, count, 60)
	for _, path := range library(t, 80) {
		compare(path, testenv.Read(t, path))
	}
	t.Log(count, "values")
}

func TestWhatHasNoValue(t *testing.T) {
	for src, want := range map[string]string{
		"a": "not a constant", "-1": "not a constant", "'a' f'{b}'": "not a constant", "t'a'": "not a constant", "()": "not a constant",
		"'a": "unclosed string", "1__0": "malformed number", `'\N{NO SUCH}'`: `no character named "NO SUCH"`,
	} {
		_, err := python.Constant(ast.First[python.Expr](parse(t, src)).Node)
		assert.ErrorContains(t, err, want, src)
	}
}

func TestDependencies(t *testing.T) {
	root := parse(t, "import os . path, a.b as c\nfrom ... import (d, e as f)\ndef g():\n    from .h.i import *\n")
	var all []string
	for d := range ast.Cast[python.File](root).Dependencies() {
		all = append(all, d.Module+"|"+d.Name+"|"+d.Local)
	}
	assert.Equal(t, []string{"os.path||os", "a.b||c", "...|d|d", "...|e|f", ".h.i|*|"}, all)
}

func TestCheck(t *testing.T) {
	for src, want := range map[string]string{
		"# coding: latin-1\na = '\xe9\xe8'\nb = '\xe9'":           "[10..17: the file is in the encoding latin-1, and holly reads only UTF-8]",
		"#!/bin/python\r\n# -*- coding: koi8-r -*-\r\n# \xf0\r\n": "the encoding koi8-r",
		"# coding: latin-1\na = 1\n":                              "[]",
		"# coding: latin-1\na = (\n":                              "expected",
		"'doc'\nfrom __future__ import annotations, braces":       `42..48: there is no future feature "braces"`,
		"a\nfrom __future__ import braces":                        "[]",
		"\uFEFF# coding: latin-1\n":                               "a byte order mark",
		"\uFEFF# coding: UTF_8\n":                                 "[]",
		"# coding: utf-8\na = '\xe9'":                             "invalid UTF-8",
		"a = 1\n# coding: latin-1\nb = '\xe9'":                    "invalid UTF-8",
	} {
		assert.Contains(t, fmt.Sprint(python.Check(parse(t, src))), want, src)
	}
}
