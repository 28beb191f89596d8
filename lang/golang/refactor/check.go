package refactor

import (
	"fmt"
	"go/token"
	"go/version"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/scope"
)

// This file adds what is Go's own to the check of names.

func skip(reason error, format string, args ...any) *rewrite.Error {
	return &rewrite.Error{Reason: reason, Detail: fmt.Sprintf(format, args...)}
}

// check is a rewrite.NameRules.Check.
func (c *rewriting) check(now *scope.File, name scope.Name, isTemplates bool) *rewrite.Error {
	parent := name.Token.Parent()
	switch {
	case declaresNothing(now, parent):
		return skip(rewrite.ErrName, "%s is declared in this block already, so := would declare nothing", name.Text)
	case name.Declares && isImport(name.Declaration):
		return c.checkNewImport(now, name.Declaration)
	case name.Declares && name.Declaration.IsTopLevel() && !c.declaredBefore[name.Text]:
		return c.checkNewInPackage(name.Text, isTemplates)
	case !isTemplates:
		return nil
	case name.Meaning == scope.Builtin && c.neighbourDeclares(name.Text):
		return skip(rewrite.ErrName, "%s is not the builtin here: another file of the package declares it", name.Text)
	case name.Meaning == scope.Builtin:
		return c.checkVersion(name.Text, builtinsSince[name.Text])
	case parent.Kind() != golang.KindSelectorExpr:
		return nil
	case name.Namespace != "":
		if why := c.checkQualifier(name); why != nil {
			return why
		}
	}
	return c.checkSelected(now.Resolve(parent.Field("operand")), parent.Field("name").Text())
}

// declaresNothing reports whether a list is the left of a ":=" that has no new name.
func declaresNothing(now *scope.File, list red.Node) bool {
	if list.Kind() != golang.KindExprList || list.NextSibling().Kind() != golang.KindDefine {
		return false
	}
	for n := range list.Elements() {
		if now.Resolve(n).Declares {
			return false
		}
	}
	return true
}

// checkNewInPackage is for a top-level name that the file did not declare before.
func (c *rewriting) checkNewInPackage(text string, isTemplates bool) *rewrite.Error {
	if c.neighbourDeclares(text) {
		return skip(rewrite.ErrName, "another file of the package declares %s", text)
	}
	for other := range c.neighboursWith(text) {
		for name := range other.scopes.Spelled(other.root, text) {
			if name.Meaning == scope.Builtin || isImport(name.Declaration) {
				return skip(rewrite.ErrName, "%s means something else in %s", text, filepath.Base(other.path))
			}
		}
	}
	if !isTemplates {
		return nil
	}
	if earlier := c.earlierMatch(); earlier != "" {
		return skip(rewrite.ErrName, "the template would also declare %s in %s", text, filepath.Base(earlier))
	}
	return nil
}

// earlierMatch returns a file of the package that comes before this one and has a match, or "".
func (c *rewriting) earlierMatch() string {
	for other := range c.neighboursWith("") {
		if other.path > c.path {
			break
		}
		if c.matchesIn(other) != nil {
			return other.path
		}
	}
	return ""
}

// checkNewImport is for an import that the template writes, and that must serve all its uses.
func (c *rewriting) checkNewImport(now *scope.File, d *scope.Declaration) *rewrite.Error {
	if err := c.checkImport(importOf(d.Token.Parent()).path); err != nil {
		return skip(ErrPackage, "%v", err)
	}
	if c.neighbourDeclares(d.Name) {
		return skip(rewrite.ErrName, "another file of the package declares %s", d.Name)
	}
	for use := range now.References(d) {
		if why := c.checkSelected(now.Resolve(use), use.Parent().Field("name").Text()); why != nil {
			return why
		}
	}
	return nil
}

// needNamed returns the need that the file knows by a name.
func (c *rewriting) needNamed(name string) (need, bool) {
	for _, n := range c.all {
		if n.name == name {
			return n, true
		}
	}
	return need{}, false
}

func (c *rewriting) checkQualifier(name scope.Name) *rewrite.Error {
	n, isPackage := c.needNamed(name.Text)
	hasDotImport := slices.ContainsFunc(c.imports, func(i imported) bool { return i.alias == "." })
	switch {
	case isPackage && !n.optional && name.Declaration != nil && !isImport(name.Declaration):
		return skip(ErrPackage, "a local name hides %s", name.Text)
	case !isPackage && name.Declaration == nil && !c.neighbourDeclares(name.Text) &&
		(!hasDotImport || !token.IsExported(name.Text)):
		return skip(ErrPackage, "%s is neither declared nor imported; name the package to import", name.Text)
	}
	return nil
}

// checkSelected is for what the template selects from an operand that may be a package.
func (c *rewriting) checkSelected(operand scope.Name, selected string) *rewrite.Error {
	var path string
	switch n, isPackage := c.needNamed(operand.Text); {
	case operand.Declaration != nil && !isImport(operand.Declaration) || operand.Namespace == "":
		return nil
	case isPackage:
		path = n.path
	case operand.Declaration == nil:
		return nil
	default:
		path = importOf(operand.Declaration.Token.Parent()).path
	}
	std, isStd := stdPackageAt(path)
	if since := std.since(selected); since != "" {
		return c.checkVersion(operand.Text+"."+selected, since)
	}
	exists := !isStd || strings.HasPrefix(path, "syscall") || path == "log/syslog" // these vary with the system
	if folder := c.folderOf(c.module, path); folder != "" {
		isSeen := func(file string) bool { return !isTest(file) || isTest(c.path) && filepath.Dir(c.path) == folder }
		exists = token.IsExported(selected) &&
			slices.ContainsFunc(c.declarers(nameIn{folder, c.nameOf(folder), selected}), isSeen)
	}
	if !exists {
		return skip(ErrPackage, "%q has no %s", path, selected)
	}
	return nil
}

func (c *rewriting) checkVersion(name, since string) *rewrite.Error {
	if since != "" && c.version != "" && version.Compare(version.Lang(c.version), since) < 0 {
		return skip(ErrVersion, "%s needs %s, and this file is for %s", name, since, c.version)
	}
	return nil
}

// orphaning returns the rewritten matches that drop a top-level name which another file of
// the package uses, other than in a match of its own.
func (c *rewriting) orphaning(o rewrite.Outcome) (skipped []*rewrite.Error) {
	left := namesOf(c.scopesOf(o.Root).TopLevel())
	for _, d := range c.scopes.TopLevel() {
		if left[d.Name] || isImport(d) || c.path == "" || c.neighbourDeclares(d.Name) {
			continue
		}
		at := slices.IndexFunc(o.Rewritten, func(m rewrite.Match) bool { return m.Span().Contains(d.Token.Span()) })
		if user := c.neighbourUsing(d.Name); at >= 0 && user != "" {
			detail := fmt.Sprintf("%s would refer to nothing in %s", d.Name, filepath.Base(user))
			skipped = append(skipped, o.Rewritten[at].Refusal(rewrite.ErrName, detail))
		}
	}
	return skipped
}

func namesOf(declarations []*scope.Declaration) map[string]bool {
	names := map[string]bool{}
	for _, d := range declarations {
		names[d.Name] = true
	}
	return names
}

// neighbourUsing returns a file of the package that will go on using a name, or "".
func (c *rewriting) neighbourUsing(text string) string {
	for other := range c.neighboursWith(text) {
		matches := c.matchesIn(other)
		for name := range other.scopes.Spelled(other.root, text) {
			isInMatch := slices.ContainsFunc(matches, func(m rewrite.Match) bool { return m.Span().Contains(name.Token.Span()) })
			if name.Meaning != scope.Declared && name.Meaning != scope.Unknown && !isInMatch {
				return other.path
			}
		}
	}
	return ""
}
