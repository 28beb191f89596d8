package editstudy

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// A change is an edit in terms of a library's decoded values.
type change struct {
	document int
	path     []any // of keys and indices; to append, the last is the list's length
	value    any
	sort     sort
}

type sort int

const (
	replacing sort = iota
	adding
	removing
)

func (c change) pointer() string {
	var pointer strings.Builder
	for i, step := range c.path {
		if _, isIndex := step.(int); isIndex && c.sort == adding && i == len(c.path)-1 {
			step = "-"
		}
		pointer.WriteString("/" + strings.NewReplacer("~", "~0", "/", "~1").Replace(fmt.Sprint(step)))
	}
	return pointer.String()
}

// texts holds strings that are easy to write wrongly.
var texts = []string{
	"plain", "v1.2.3", "nginx:1.27", "two words", "no", "Off", "1.10", "12:30", "007", "null", "~", "", " padded ",
	"it's", `say "hi"`, `C:\dir`, "a: b", "a #b", "#c", "- d", "[e]", "{f}", "a,b", "*g", "&h", "!i", "%j", "@k", "|", "é🌵",
	"${{ github.ref }}", "tab\there", "bell\a", "esc\x1b", "2024-01-02x", "---", "a.b", "'''", `"""`, "a/b~c",
	"one\ntwo\n", "no\nbreak", " led\nby a space\n", "blank\n\nline\n\n", "cr\r\nlf", "# not\n# comments\n",
}

func randomValue(r *rand.Rand, depth int) any {
	switch choice := r.IntN(10); {
	case choice == 0 && depth > 0:
		list := []any{}
		for range r.IntN(4) {
			list = append(list, randomValue(r, depth-1))
		}
		return list
	case choice == 1 && depth > 0:
		members := map[string]any{}
		for range r.IntN(4) {
			members[randomKey(r)] = randomValue(r, depth-1)
		}
		return members
	case choice == 2:
		return r.IntN(2) == 0
	case choice == 3:
		return int64(r.IntN(20_000) - 100)
	case choice == 4:
		return []float64{0.5, -2.25, 1e-9, 6.02e23}[r.IntN(4)]
	default:
		return texts[r.IntN(len(texts))]
	}
}

func randomKey(r *rand.Rand) string {
	if r.IntN(4) == 0 {
		return texts[r.IntN(len(texts))]
	}
	return fmt.Sprint("new", r.IntN(100))
}

// entriesOf returns the steps into a value, and what they lead to. A map counts only if its keys are strings.
func entriesOf(v any) (steps, values []any) {
	switch v := v.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			steps, values = append(steps, key), append(values, v[key])
		}
	case []any:
		for i, each := range v {
			steps, values = append(steps, i), append(values, each)
		}
	}
	return steps, values
}

// randomChange walks down from one of the documents for a while.
func randomChange(r *rand.Rand, documents []any) change {
	c := change{document: r.IntN(len(documents)), value: randomValue(r, 2), sort: sort(r.IntN(3))}
	for v := documents[c.document]; ; {
		steps, values := entriesOf(v)
		if len(steps) > 0 && (r.IntN(6) > 0 || c.path == nil && c.sort != adding) {
			i := r.IntN(len(steps))
			if inner, _ := entriesOf(values[i]); c.sort != adding || inner != nil {
				c.path, v = append(c.path, steps[i]), values[i]
				continue
			}
		}
		return c.endAt(r, v)
	}
}

func (c change) endAt(r *rand.Rand, v any) change {
	members, isMap := v.(map[string]any)
	list, isList := v.([]any)
	switch {
	case isMap && (c.sort == adding || c.path == nil):
		key := randomKey(r)
		if _, exists := members[key]; exists {
			key += "2"
		}
		c.path, c.sort = append(c.path, key), adding
	case isList && (c.sort == adding || c.path == nil):
		c.path, c.sort = append(c.path, len(list)), adding
	case c.sort == adding || c.path == nil:
		c.sort = replacing
	}
	return c
}

// applyTo returns a decoded value with the change made, from the given step on.
func (c change) applyTo(v any, from int) any {
	if from == len(c.path) {
		return c.value
	}
	isLast := from == len(c.path)-1
	if members, isMap := v.(map[string]any); isMap {
		key := c.path[from].(string)
		members[key] = c.applyTo(members[key], from+1)
		if isLast && c.sort == removing {
			delete(members, key)
		}
		return members
	}
	switch list, i := v.([]any), c.path[from].(int); {
	case i == len(list):
		return append(list, c.value)
	case isLast && c.sort == removing:
		return slices.Delete(list, i, i+1)
	default:
		list[i] = c.applyTo(list[i], from+1)
		return list
	}
}

// describe returns a text that is the same for equal values, NaN too.
func describe(v any) string {
	switch v := v.(type) {
	case map[any]any:
		members := map[string]any{}
		for key, each := range v {
			members[describe(key)] = each
		}
		return describe(members)
	case map[string]any, []any:
		steps, values := entriesOf(v)
		parts := []string{fmt.Sprintf("%T", v)}
		for i := range steps {
			parts = append(parts, fmt.Sprintf("%#v: %s", steps[i], describe(values[i])))
		}
		return "(" + strings.Join(parts, " ") + ")"
	default:
		return fmt.Sprintf("%T %q", v, fmt.Sprint(v))
	}
}
