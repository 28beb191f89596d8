// Package meaning compares what the names of a text mean before and after its matches
// are rewritten. It knows no language: package scope resolves both trees, and the edit
// engine says where each new token came from.
//
// A token is the template's if the template wrote it, or if it lay in a match and in
// none of its captures. It means whatever is in sight, unless it is a builtin or a jump,
// or renames a variable.
// Every other token is the user's, and must mean what it did.
package meaning

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/edit"
	"github.com/holly-syntax/holly/scope"
	"github.com/holly-syntax/holly/syntax"
)

// ErrName is the reason for a fault that is not a language's own.
var ErrName = errors.New("a name would change its meaning")

// A Change is a text before and after a commit.
type Change struct {
	Description *syntax.Description
	Old, New    *scope.File
	Origins     *edit.Origins

	Rules            parser.EditRules
	OldRoot, NewRoot red.Node
	OldMistakes      func() []syntax.Diagnostic // as Rules.Mistakes gives them
	IsUnchecked      bool                       // no match has its names checked

	Matches   func() []Match // at least one, in the order of their edits
	Captures  func(edit int) []syntax.Span
	HasOthers bool // some edits are no matches, and may change any meaning
	Renames   Renames

	// Check, if set, is given each name that is new or has another meaning.
	Check func(name scope.Name, isTemplates bool) *edit.Refusal

	// These are as in rewrite.NameRules.
	Context  func(scope.Name) string
	Obstacle func(*scope.File, scope.Name) (string, red.Node)
}

// A Fault is a match that must not be rewritten.
type Fault struct {
	Edit int
	edit.Refusal

	// Unsure says that the fault may be that of another match, such as one around it.
	Unsure bool
}

type checker struct {
	Change
	matchIndex
	faults []Fault

	redeclared map[int]bool // the old offsets of the tokens that declare in the new text
	lineage
	lastUses map[*scope.Declaration]*Match // the last match that had a use of each old declaration
}

// Faults returns the matches that change a meaning.
func (change Change) Faults() []Fault {
	c := checker{Change: change, redeclared: map[int]bool{}}
	c.checkTokens()
	if !c.IsUnchecked {
		c.checkNames()
	}
	c.checkReferences()
	if c.faults == nil { // a name says more of the cause
		c.checkMistakes()
	}
	return c.faults
}

func (c *checker) indexMatches() {
	if c.inOrder == nil {
		c.matchIndex = newMatchIndex(c.Matches())
	}
}

func (c *checker) checkNames() {
	spans := c.Origins.Changed
	if !c.keepsTopLevel() {
		spans = []syntax.Span{{End: syntax.MaxSize}}
	}
	for name := range c.New.Around(spans...) {
		c.indexMatches()
		if name.Declares || name.Binds {
			c.redeclared[c.Origins.Of(offsetOf(name)).Offset] = true
			c.trace(name)
		}
	}
	for name := range c.New.Around(spans...) {
		c.checkName(name)
	}
	for name := range c.New.Around(spans...) { // last, since another fault of the match says more
		if name.Declares && name.Declaration.Merged {
			c.checkTurns(name)
		}
	}
	c.checkRenames(spans)
	c.checkDynamic()
	if len(c.Origins.Changed) > 0 {
		c.checkKeys()
	}
}

func offsetOf(name scope.Name) int       { return name.Token.Span().Start }
func (c *checker) isNew(offset int) bool { return c.Origins.Of(offset).Offset < 0 }

// matchOf returns the innermost match that wrote or held a token of the new text, or nil.
func (c *checker) matchOf(offset int) *Match {
	origin := c.Origins.Of(offset)
	if origin.Offset < 0 {
		return c.ofEdit(origin.Edit)
	}
	return c.at(origin.Offset)
}

// templateOf returns the match whose template has a token of the new text, or nil.
func (c *checker) templateOf(offset int) *Match {
	m, old := c.matchOf(offset), c.Origins.Of(offset).Offset
	if m != nil && old >= 0 && c.inCapture(m, old) {
		return nil
	}
	return m
}

// inCapture reports whether an offset of the old text lies in a capture of a match.
func (c *checker) inCapture(m *Match, offset int) bool {
	if m.captures == nil {
		m.captures = append(c.Captures(m.Edit), syntax.Span{})
	}
	return slices.ContainsFunc(m.captures, func(s syntax.Span) bool { return s.Start <= offset && offset < s.End })
}

func (c *checker) checkName(now scope.Name) {
	var old scope.Name
	if origin := c.Origins.Of(offsetOf(now)); origin.Offset >= 0 {
		old = c.Old.At(origin.Offset)
	}
	isKept := old.Meaning != scope.NoName && old.Namespace == now.Namespace && old.Binds == now.Binds &&
		(old.Declares == now.Declares || now.Binds) && c.meansTheSame(old, now)
	var template *Match
	if !isKept {
		template = c.templateOf(offsetOf(now))
	}
	switch {
	case isKept:
	case template != nil:
		c.checkTemplateName(now, template)
	case old.Namespace != "" && now.Namespace != "":
		c.checkUserName(old, now)
	}
	if now.Declares {
		c.checkDeclaration(old, now)
	} else if now.Meaning == scope.Declared && now.Namespace != syntax.Jumps {
		c.checkUse(old, now)
	}
	c.checkValue(old, now)
	if c.Context != nil && old.Text == now.Text {
		c.checkContext(old, now)
	}
	if now.Declaration != nil && (now.Namespace == syntax.Jumps && !now.Declares || now.Binds) {
		c.checkJump(old, now)
	}
	if c.Check != nil && !isKept {
		if why := c.Check(now, template != nil); why != nil {
			c.blame(*why, c.matchOf(offsetOf(now)))
		}
	}
}

func (c *checker) checkTemplateName(now scope.Name, m *Match) {
	switch d := now.Declaration; {
	case now.Meaning == scope.Undeclared && now.Namespace == syntax.Jumps &&
		!now.Token.Info().Role.Has(syntax.Identifier):
		c.blame(refusal("the template's %s would have nothing to leave", now.Text), m)
	case now.Meaning == scope.Declared && c.Description.IsBuiltin(now.Namespace, now.Text) &&
		c.templateOf(placeOf(d)) != m:
		c.blame(refusal("%s is not the builtin here", now.Text), m)
	case now.Declares && c.assignsOutside(m, now):
		c.blame(refusal("%s would be declared anew", now.Text), m)
	case now.Binds && now.Assigns && c.overwrites(m, now):
		c.blame(refusal("%s is in use here, and the template would overwrite it", now.Text), m)
	}
}

// assignsOutside reports whether a match gave a value to a name that is declared outside it.
func (c *checker) assignsOutside(m *Match, like scope.Name) bool {
	for name := range c.Old.In(m.Span) {
		if name.Assigns && name.Text == like.Text && name.Declaration != nil && !m.has(placeOf(name.Declaration)) &&
			!c.inCapture(m, offsetOf(name)) {
			return true
		}
	}
	return false
}

func (c *checker) checkContext(old, now scope.Name) {
	if was, is := c.Context(old), c.Context(now); was != is && was != "" && is != "" {
		why := refusal("%s would be %s, and not %s", now.Text, is, was)
		c.blame(why, c.suspectAt(offsetOf(old)), nil)
	}
}

func (c *checker) checkJump(old, now scope.Name) {
	why, token := c.obstacle(c.New, now)
	if why == "" {
		return
	}
	if old.Declaration != nil && old.Namespace == now.Namespace {
		if before, _ := c.obstacle(c.Old, old); before != "" {
			return
		}
	}
	suspect := cmp.Or(c.matchOf(token.Span().Start), c.matchOf(offsetOf(now)), c.suspectAt(offsetOf(old)))
	c.blame(refusal("%s", why), suspect, nil)
}

// obstacle says why a jump that has a target, or a token of a merged declaration, is not allowed.
// It gives the token to blame.
func (c *checker) obstacle(file *scope.File, jump scope.Name) (string, red.Node) {
	switch d := file.Hider(jump); {
	case d != nil && jump.Binds:
		return d.Name + " would be declared twice", d.Token
	case d != nil:
		return fmt.Sprintf("%s would not see the outer %s", jump.Text, d.Name), d.Token
	case jump.Binds:
	case c.Obstacle != nil:
		return c.Obstacle(file, jump)
	case file.Hooks.Obstacle != nil:
		return file.Hooks.Obstacle(jump.Token, jump.Declaration.Scope), jump.Token
	}
	return "", red.Node{}
}

// suspectAt returns the match at an offset of the old text, or else the last before it.
// If edits that are no matches may be at fault, it returns only the first.
func (c *checker) suspectAt(offset int) *Match {
	if m := c.at(offset); m != nil || c.HasOthers {
		return m
	}
	return c.before(offset)
}

func (c *checker) checkUserName(old, now scope.Name) {
	was, is := old.Declaration, now.Declaration
	if c.meansTheSame(old, now) || c.isTakenOver(was, is) {
		return
	}
	why := refusal("%s would refer to something else", now.Text)
	switch {
	case is == nil:
		why = refusal("%s would refer to nothing", now.Text)
	case now.Declares:
		why = refusal("%s would be declared anew", now.Text)
	}
	var ofOld, ofNew *Match
	if was != nil {
		ofOld = c.at(placeOf(was))
	}
	if is != nil {
		ofNew = c.matchOf(placeOf(is))
	}
	ofUse := c.at(offsetOf(old))
	switch {
	case ofOld != nil && !c.redeclared[placeOf(was)] && !isOfConstruct(was):
		c.blame(why, ofOld)
	case ofNew != nil && c.isNew(placeOf(is)):
		c.blame(why, ofNew)
	case cmp.Or(ofNew, ofOld, ofUse) != nil:
		c.blame(why, ofNew, ofOld, ofUse)
	case !c.HasOthers && is != nil: // as when a template makes ":=" of "="
		c.blame(why, c.near(c.Origins.Of(placeOf(is)).Offset), nil)
	case !c.HasOthers:
		c.blame(why, c.near(placeOf(was)), nil)
	}
}

func (c *checker) checkDeclaration(old, now scope.Name) {
	was, is, m := old.Declaration, now.Declaration, c.matchOf(offsetOf(now))
	if is.Duplicate && (was == nil || !was.Duplicate) {
		why := refusal("%s would be declared twice", now.Text)
		if m == nil { // the other one is the match's
			m = c.matchOfOther(is)
		}
		c.blame(why, m, nil)
	}
	if !is.Unused {
		return
	}
	if !old.Declares && m != nil {
		was = c.declarationIn(m, is)
	}
	if was != nil && !was.Unused {
		c.blame(refusal("%s would be left unused", now.Text), c.lastUse(was), m)
	}
}

// matchOfOther returns a match that has another declaration of the same name and scope.
func (c *checker) matchOfOther(d *scope.Declaration) *Match {
	for name := range c.New.Spelled(d.Scope, d.Name) {
		if m := c.matchOf(offsetOf(name)); m != nil && name.Declares && name.Declaration.Scope.Is(d.Scope) {
			return m
		}
	}
	return nil
}

// declarationIn returns the old declaration in a match that a new one stands in for, or nil.
func (c *checker) declarationIn(m *Match, d *scope.Declaration) *scope.Declaration {
	for name := range c.Old.In(m.Span) {
		if name.Declares && name.Text == d.Name && !c.redeclared[offsetOf(name)] {
			return name.Declaration
		}
	}
	return nil
}

// lastUse returns the last match that has dropped a use of an old declaration. To refuse
// that one is enough to keep the name in use.
func (c *checker) lastUse(d *scope.Declaration) *Match {
	if c.lastUses == nil {
		c.lastUses = map[*scope.Declaration]*Match{}
		for name := range c.Old.Around(c.spans()...) {
			if m := c.at(offsetOf(name)); m != nil && name.Meaning == scope.Declared && !name.Declares {
				c.lastUses[name.Declaration] = m
			}
		}
	}
	return c.lastUses[d]
}

func refusal(format string, args ...any) edit.Refusal {
	return edit.Refusal{Reason: ErrName, Detail: fmt.Sprintf(format, args...)}
}

// blame gives a fault to the first of some suspects that is not nil. It is sure only of
// one that is the only suspect.
func (c *checker) blame(why edit.Refusal, suspects ...*Match) {
	m := cmp.Or(suspects...)
	if m == nil || m.Unchecked {
		return
	}
	isOther := func(other *Match) bool { return other != nil && other != m }
	unsure := len(suspects) > 1 && (m.around != nil || slices.ContainsFunc(suspects, isOther))
	c.faults = append(c.faults, Fault{m.Edit, why, unsure})
}
