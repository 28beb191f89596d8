package data

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
)

// A binding converts between Values and Go's values, by the struct tags of one language.
type binding struct {
	tag     string
	structs map[reflect.Type]*fields
}

func newBinding(language string) *binding { return &binding{language, map[reflect.Type]*fields{}} }

// fields are those of a struct that count, in order, with those of embedded structs in their place.
type fields struct {
	named []field
	rest  []int // the path to a map tagged "inline", which takes all other members
}

type field struct {
	name                        string
	path                        []int
	omitEmpty, omitZero, quoted bool
}

func (b *binding) fieldsOf(t reflect.Type) *fields {
	if known := b.structs[t]; known != nil {
		return known
	}
	all := new(fields)
	b.collect(all, nil, []reflect.Type{t})
	found := slices.Clone(all.named)
	all.named = slices.DeleteFunc(all.named, func(f field) bool { // the outermost of a name hides the others
		return slices.ContainsFunc(found, func(g field) bool {
			return g.name == f.name && cmp.Or(len(g.path)-len(f.path), slices.Compare(g.path, f.path)) < 0
		})
	})
	b.structs[t] = all
	return all
}

// collect adds the fields of the last of some structs, each of which is embedded in the one before.
func (b *binding) collect(all *fields, path []int, structs []reflect.Type) {
	for f := range structs[len(structs)-1].Fields() {
		tag, ok := f.Tag.Lookup(b.tag)
		if !ok {
			tag = f.Tag.Get("json")
		}
		parts, t, at := strings.Split(tag, ","), f.Type, slices.Concat(path, f.Index)
		has := func(option string) bool { return slices.Contains(parts[1:], option) }
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		switch isInline := parts[0] == "" && (f.Anonymous || has("inline")); {
		case tag == "-" || !f.IsExported() && (!f.Anonymous || !isInline || t.Kind() != reflect.Struct):
		case isInline && t.Kind() == reflect.Struct:
			if !slices.Contains(structs, t) {
				b.collect(all, at, append(structs, t))
			}
		case isInline && has("inline") && f.Type.Kind() == reflect.Map:
			all.rest = at
		default:
			quoted := has("string") && (t.Kind() <= reflect.Float64 || t.Kind() == reflect.String)
			all.named = append(all.named, field{cmp.Or(parts[0], f.Name), at, has("omitempty"), has("omitzero"), quoted})
		}
	}
}

// find returns the index of the field for a key, in any case of letters if none has just that name, or -1.
func (all *fields) find(key string) int {
	if i := slices.IndexFunc(all.named, func(f field) bool { return f.name == key }); i >= 0 {
		return i
	}
	return slices.IndexFunc(all.named, func(f field) bool { return strings.EqualFold(f.name, key) })
}

// match returns for each field the member that it is read from, or nil, and the members that are left.
func (all *fields) match(members []*Entry) (matched, others []*Entry) {
	matched = make([]*Entry, len(all.named))
	for _, e := range members {
		i := all.find(e.Key)
		switch {
		case i < 0 || e.HasComplexKey() || matched[i] != nil && e.Key != all.named[i].name:
			others = append(others, e)
		case matched[i] != nil:
			others, matched[i] = append(others, matched[i]), e
		default:
			matched[i] = e
		}
	}
	return matched, others
}

func (f field) omits(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Slice, reflect.Map, reflect.Array:
		if f.omitEmpty && v.Len() == 0 {
			return true
		}
	case reflect.Struct:
		if zeroer, ok := reflect.TypeAssert[interface{ IsZero() bool }](v); ok {
			return (f.omitEmpty || f.omitZero) && zeroer.IsZero()
		}
	}
	return (f.omitEmpty || f.omitZero) && v.IsZero()
}
