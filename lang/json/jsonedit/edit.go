package jsonedit

import (
	"fmt"
	"strings"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// Set makes pointer lead to value, which is the text of a JSON value, or in JSON5
// of a JSON5 one. The step "-" appends to an array. Missing parents are created:
// an array where the next step is "-", and otherwise an object. A text that is
// empty or only comments gets its outermost object or array in the same way.
//
// The comments around an old value stay. An object or array with comments inside
// it is changed entry by entry, so a comment is removed only with the member or
// element that it belongs to.
func Set(lang *parser.Language, root red.Node, pointer, value string) (rewrite.Result, error) {
	if err := checkDocument(lang, root); err != nil {
		return rewrite.Result{}, err
	}
	value = strings.TrimPrefix(value, syntax.ByteOrderMark)
	parsed, err := parseValue(lang, value)
	if err != nil {
		return rewrite.Result{}, err
	}
	if root.FirstToken().Kind() == syntax.EOF {
		return setInBlank(lang, root, pointer, value)
	}
	t, err := follow(root, pointer)
	if err != nil {
		return rewrite.Result{}, err
	}
	b := rewrite.NewBatch(lang, root)
	b.DefaultIndent = "  "
	if len(t.rest) == 0 {
		replace(b, t.value, parsed)
	} else {
		list := entriesOf(t.value)
		b.Insert(rewrite.EndOf(list), rewrite.Nested(styleOf(list).entry(t.rest, value)))
	}
	return b.Commit()
}

// setInBlank is Set for a text without a value, which gets one on a line at its end.
func setInBlank(lang *parser.Language, root red.Node, pointer, value string) (rewrite.Result, error) {
	old, seed, lineEnd := root.FullText(), "{}", rewrite.LineEnd(root)
	if strings.HasPrefix(pointer+"/", "/"+end+"/") {
		seed = "[]"
	}
	if lastLine := old[strings.LastIndex(old, "\n")+1:]; strings.Trim(lastLine, syntax.ByteOrderMark) != "" {
		seed = lineEnd + seed
	}
	edit := syntax.Edit{Span: syntax.Span{Start: len(old), End: len(old)}, Text: seed + lineEnd}
	seeded, err := incremental.Reparse(lang, root, edit)
	if err != nil {
		return rewrite.Result{}, err
	}
	if seeded.HasErrors() { // more is wrong than that the value is missing
		return rewrite.Result{}, fmt.Errorf("%w: %w", rewrite.ErrBroken, seeded.Diagnostics()[0])
	}
	result, err := Set(lang, seeded, pointer, value)
	if err != nil {
		return rewrite.Result{}, err
	}
	edit.Text = result.Root.FullText()[len(old):]
	return rewrite.Result{Root: result.Root, Edits: []syntax.Edit{edit}}, nil
}

// entriesOf returns the list in an object or an array.
func entriesOf(value red.Node) red.Node {
	if value.Kind() == json.KindObject {
		return value.Field("members")
	}
	return value.Field("elements")
}

// Remove takes out the element or member that pointer leads to, with its own
// comments. Other members with the same key are removed too, since the pointer
// would otherwise lead to one of them.
func Remove(lang *parser.Language, root red.Node, pointer string) (rewrite.Result, error) {
	if err := checkDocument(lang, root); err != nil {
		return rewrite.Result{}, err
	}
	if pointer == "" {
		return rewrite.Result{}, fmt.Errorf("%w: the whole document cannot be removed", ErrPointer)
	}
	t, err := follow(root, pointer)
	if err == nil {
		err = t.missing()
	}
	if err != nil {
		return rewrite.Result{}, err
	}
	b := rewrite.NewBatch(lang, root)
	for _, holder := range t.holders {
		b.Remove(holder)
	}
	return b.Commit()
}

// parseValue holds a value for JSONC to strict JSON, so that a file which other
// programs can read stays so.
func parseValue(lang *parser.Language, value string) (red.Node, error) {
	if lang.Name() != json.JSON5.Name() {
		lang = json.Language
	}
	root, err := lang.Parse(value)
	if err != nil || !root.HasErrors() {
		return root, err
	}
	d := root.Diagnostics()[0]
	at := root.Position(d.Span.Start, syntax.UTF32)
	if lenient, err := json.JSONC.Parse(value); err == nil && !lenient.HasErrors() {
		return red.Node{}, fmt.Errorf("%w: %v: it must be strict JSON, without comments or trailing commas", ErrValue, at)
	}
	if !entriesOf(root.Field("value")).Exists() && !strings.Contains(value, `"`) {
		return red.Node{}, fmt.Errorf("%w: %.40q is not JSON; a string needs its quotes, as in %.42s", ErrValue, value, quote(value))
	}
	return red.Node{}, fmt.Errorf("%w: %v: %s", ErrValue, at, d.Message)
}
