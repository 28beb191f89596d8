package syntax

// SameKinds reports whether a Kind means the same in d and in e, so that a
// view, a pattern or an edit that was written for one suits the trees of the
// other. That is so when both list the same kinds in the same order, each with
// the same name and number of slots.
//
// The name of the language, roles and hints do not count. So JSON, JSONC and
// JSON5 have the same kinds, as do all languages of package blocks, and a
// grammar that is loaded and the same grammar generated. Go and JSON do not.
//
// It does not allocate. It takes constant time for dialects and shared tables,
// and otherwise reads each kind at most once.
func (d *Description) SameKinds(e *Description) bool {
	d, e = d.original(), e.original()
	return d == e || d != nil && e != nil && sameKinds(d.Kinds, e.Kinds)
}

func (d *Description) original() *Description {
	for d != nil && d.DialectOf != nil {
		d = d.DialectOf
	}
	return d
}

func sameKinds(a, b []KindInfo) bool {
	if len(a) != len(b) {
		return false
	}
	if len(a) == 0 || &a[0] == &b[0] {
		return true
	}
	for k := int(FirstKind); k < len(a); k++ {
		if a[k].Name != b[k].Name || len(a[k].Slots) != len(b[k].Slots) {
			return false
		}
	}
	return true
}
