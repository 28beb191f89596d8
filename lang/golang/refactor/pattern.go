package refactor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/scope"
)

// A Pattern is a [rewrite.Pattern] of Go whose qualifiers mean packages. It is
// safe for concurrent use.
type Pattern struct {
	qualified
	given   []given
	sources *sources

	written *rewrite.Pattern // as the user wrote it
	general *rewrite.Pattern // with a variable for each qualifier
	inGroup *rewrite.Pattern // if it is a declaration, the same without its keyword
}

// NewPattern parses a pattern. The imports say which packages the qualifiers of it and
// of its templates mean, each as "PATH" or "NAME=PATH". They are needed for a package
// outside the standard library that a file does not import yet, and for one whose name
// alone leaves doubt, such as "text/template".
func NewPattern(text string, imports ...string) (*Pattern, error) {
	return NewPatternIn("", text, imports...)
}

// NewPatternIn is NewPattern, and reads the names of the imports from their sources, as the
// module of the file at path finds them.
func NewPatternIn(path, text string, imports ...string) (_ *Pattern, err error) {
	p := &Pattern{sources: new(sources)}
	near := newFile(p.sources, path, red.Node{})
	for _, each := range imports {
		g, err := parseGiven(each, func(path string) string { return near.nameFor(imported{path: path}) })
		if err != nil {
			return nil, err
		}
		p.given = append(p.given, g)
	}
	if p.written, err = rewrite.NewPattern(golang.Language, text); err != nil {
		return nil, err
	}
	p.qualified, p.general = findQualifiers(text, p.given), p.written
	text = p.spelled(func(name string) string { return "$" + p.variable(name) })
	if p.qualifiers != nil {
		if p.general, err = rewrite.NewPattern(golang.Language, text); err != nil {
			return nil, err
		}
	}
	if spec, ok := p.asSpec(text); ok {
		p.inGroup, _ = rewrite.NewPattern(golang.Language, spec) // what is no spec matches none
	}
	return p, nil
}

// variable returns the name of the one that stands for a qualifier.
func (p *Pattern) variable(name string) string {
	return fmt.Sprintf("_PACKAGE%d", slices.Index(p.qualifiers, p.named(name)))
}

// Variables is [rewrite.Pattern.Variables].
func (p *Pattern) Variables() []string { return p.written.Variables() }

// Where is [rewrite.Pattern.Where].
func (p *Pattern) Where(name string, test func(rewrite.Capture) bool) *Pattern {
	q := *p
	q.general = p.general.Where(name, test)
	if p.inGroup != nil {
		q.inGroup = p.inGroup.Where(name, test)
	}
	return &q
}

// MayMatch is [rewrite.Pattern.MayMatch].
func (p *Pattern) MayMatch(src string) bool {
	isMissing := func(q *qualifier) bool {
		has := func(text string) bool { return strings.Contains(src, text) }
		return q.given != nil && !slices.ContainsFunc(q.given, has) || q.std != nil && !has(q.name)
	}
	hasWords := p.general.MayMatch(src) || p.inGroup != nil && p.inGroup.MayMatch(src)
	hasDotImport := func(q *qualifier) bool { // FindIn has something to say about one
		return slices.ContainsFunc(q.paths(), func(path string) bool { return strings.Contains(src, `. "`+path+`"`) })
	}
	return !slices.ContainsFunc(p.qualifiers, isMissing) && (hasWords || slices.ContainsFunc(p.qualifiers, hasDotImport))
}

// Find is [rewrite.Pattern.Find]. It takes each package to have the name that its path suggests.
func (p *Pattern) Find(root red.Node) ([]rewrite.Match, error) {
	matches, _, err := p.FindIn("", root)
	return matches, err
}

// FindIn is Find for the file at path, and reads the names of packages from their sources
// where those are at hand. It also says what it has passed over that looks like a match.
func (p *Pattern) FindIn(path string, root red.Node) (matches []rewrite.Match, passedOver []string, err error) {
	f, isAlike := newFile(p.sources, path, root.Root()), false
	matches, err = p.findWhere(root, func(q *qualifier, name red.Node) bool {
		means := f.isMeant(q, name)
		isAlike = isAlike || !means && q.std != nil && name.Text() == q.name
		return means
	})
	if isAlike && err == nil {
		passedOver, err = p.lookAlikes(f, root)
	}
	return matches, append(passedOver, p.dotImports(f)...), err
}

// findWhere returns the matches in which a name that passes a test stands for each qualifier.
func (p *Pattern) findWhere(root red.Node, test func(*qualifier, red.Node) bool) ([]rewrite.Match, error) {
	narrow := p.whereQualifiers(test)
	matches, err := narrow.general.Find(root)
	if err != nil || narrow.inGroup == nil {
		return matches, err
	}
	specs, err := narrow.inGroup.Find(root)
	specs = slices.DeleteFunc(specs, func(m rewrite.Match) bool { return !p.groupedSpec(m).Exists() })
	matches = append(matches, specs...)
	slices.SortStableFunc(matches, rewrite.InSourceOrder)
	return matches, err
}

// isMeant reports whether a name in the file is what a qualifier of the pattern means.
func (f *file) isMeant(q *qualifier, name red.Node) bool {
	isPackage := q.paths() != nil
	for _, i := range f.imports {
		if !i.isNamed() || !f.means(q, i) {
			continue
		}
		if f.nameFor(i) == name.Text() && isImport(f.scopes.Resolve(name).Declaration) {
			return true
		}
		// A standard package that lacks what is selected leaves its name to variables, as in url.Hostname().
		_, isStd := stdPackageAt(i.path)
		isPackage = isPackage || !isStd
	}
	return !isPackage && name.Text() == q.name
}

// lookAlikes says where the pattern would match, but that a qualifier means a standard package.
func (p *Pattern) lookAlikes(f *file, root red.Node) (notes []string, err error) {
	all, err := p.findWhere(root, func(q *qualifier, name red.Node) bool {
		return name.Text() == q.name && q.given == nil || f.isMeant(q, name)
	})
	for _, m := range all {
		for _, q := range p.qualifiers {
			name := m.Get(p.variable(q.name)).Node()
			if q.std == nil || f.isMeant(q, name) {
				continue
			}
			note := fmt.Sprintf("%s is no package; write $Q in its place, and --where 'Q=^%[1]s$' takes it", q.name)
			if d := f.scopes.Resolve(name).Declaration; isImport(d) {
				path := importOf(d.Token.Parent()).path
				flag := path
				if f.nameFor(imported{path: path}) != q.name {
					flag = q.name + "=" + path
				}
				note = fmt.Sprintf("%s is %q and not the standard package; --import %s takes it", q.name, path, flag)
			}
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	return notes, err
}

// dotImports says which of the pattern's packages the file uses with no qualifier.
func (p *Pattern) dotImports(f *file) (notes []string) {
	isUnused := func(text string) bool {
		for name := range f.scopes.Spelled(f.root, text) {
			if name.Meaning == scope.Undeclared {
				return false
			}
		}
		return true
	}
	for _, i := range f.imports {
		for _, q := range p.qualifiers {
			if i.alias == "." && f.means(q, i) && !slices.ContainsFunc(q.selected, isUnused) {
				notes = append(notes, fmt.Sprintf("%q is imported with a dot; the pattern without %q takes it", i.path, q.name+"."))
			}
		}
	}
	return notes
}
