package javascript

import (
	"cmp"
	"strings"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

var editRules = parser.EditRules{
	Indent:   "  ",
	Filler:   "{}",
	Controls: []syntax.Kind{KindIf, KindWhile, KindDoWhile, KindFor, KindForIn, KindForOf, KindWith, KindLabeled},
	Terminated: []syntax.Kind{
		KindExprStmt, KindVarStmt, KindReturn, KindThrow, KindBreak, KindContinue, KindDebugger, KindDoWhile,
		KindImport, KindImportAlias, KindExportDefault, KindExportNames, KindExportAll, KindExportAssignment,
		KindExportNamespace, KindTypeAlias, KindField, KindNoBody,
		KindCallSignature, KindMethodSignature, KindPropertySignature, KindIndexSignature, KindMappedMember,
	},
	Joiners:   "([`+-*/<",
	Texts:     []syntax.Kind{KindChildList, KindTemplatePartList, KindTaggedPartList, KindTemplateTypePartsList},
	Quotes:    `'"`,
	Decorator: KindDecorator,
	Decorated: KindExportClass,
	Expand:    expandShorthand,
	Changes:   changeByPlace,
	Mistakes:  mistakesOfEdit,
}

func expandShorthand(token red.Node) string {
	if kind := token.Parent().Kind(); (kind == KindShorthand || kind == KindShorthandPattern) && token.SlotIndex() == 0 {
		return token.Text() + ": "
	}
	return ""
}

func changeByPlace(old, now red.Node) string {
	was, knowsOld := isDirective(old)
	is, knowsNew := isDirective(now)
	switch {
	case !knowsOld || !knowsNew:
		return "too many strings stand in a row to tell which are directives"
	case was && !is:
		return "a directive would become a plain string"
	case is && !was && old.Text() == now.Text():
		return "a string would become a directive"
	case isOperandOfName(now) && !isOperandOfName(old):
		return `"await" or "yield" would be the name of a function here`
	case now.Kind() == KindSuperKeyword && (!isOperandOfLink(now) || isOptional(now.Parent())):
		return `"super" needs a member, an index or a call after it`
	case old.Kind() == KindText || now.Kind() == KindText:
		return changeOfText(old, now)
	default:
		return cmp.Or(changeOfJSX(old, now), changeOfChain(old, now))
	}
}

// isDirective reports whether n is a string such as "use strict" at the start of a file or a function.
// It does not know after very many strings in a row.
func isDirective(n red.Node) (is, isKnown bool) {
	if n.Kind() == KindString {
		n = n.Parent()
	}
	switch owner := n.Parent().Parent(); owner.Parent().Kind() {
	case KindFunctionDecl, KindFunctionExpr, KindArrow, KindMethod, KindClassMethod:
	default:
		if owner.Kind() != KindFile {
			return false, true
		}
	}
	const most = 16 // so that each string of a long row does not cost the row's length
	for i := 0; n.Exists(); i, n = i+1, n.PrevSibling() {
		if n.Kind() != KindExprStmt || n.FirstChild().Kind() != KindString {
			return false, true
		}
		if i == most {
			return false, false
		}
	}
	return true, true
}

// isOperandOfName reports whether n is the x of "await (x)" where that is a call, as it is outside async functions.
func isOperandOfName(n red.Node) bool {
	call := n.Parent().Parent().Parent()
	if call.Kind() != KindCall || n.Parent().Parent().Kind() != KindArguments || !call.FirstChild().IsToken() {
		return false
	}
	return call.FirstChild().Text() == "await" || call.FirstChild().Text() == "yield"
}

// changeOfText is for text in JSX, whose spaces count unless a line ends in them.
func changeOfText(old, now red.Node) string {
	endsLine := func(text red.Node) bool { return text.NextToken().StartsLine() }
	switch isSame := old.Text() == now.Text(); {
	case old.Kind() != now.Kind() && (isSame || old.Kind() == KindElement):
		return "code would become text in JSX, or text would become code"
	case isSame && strings.HasSuffix(old.Text(), " ") && endsLine(old) != endsLine(now):
		return "a space at the end of text in JSX would be lost or would begin to count"
	default:
		return ""
	}
}

// changeOfJSX is for a token that reads in one way in a tag, and in another in code.
func changeOfJSX(old, now red.Node) string {
	if !old.IsToken() || !now.IsToken() || old.Text() != now.Text() {
		return ""
	}
	either := func(test func(a, b red.Node) bool) bool { return test(old, now) || test(now, old) }
	switch {
	case either(func(a, b red.Node) bool { return opensContainer(a) && !opensContainer(b) }):
		return "braces of JSX would become an object or a block, or the reverse"
	case either(func(a, b red.Node) bool { return b.Kind() == KindString && readsOtherwiseInCode(a) }):
		return "the string would change its value, since an attribute has entities and code has escapes"
	case either(func(a, b red.Node) bool { return isStringTag(a) && isValue(b) }):
		return "a tag in lower case is a string, and elsewhere " + old.Text() + " is code"
	case either(func(a, b red.Node) bool { return isBareAttribute(a) && isValue(b) }):
		return "an attribute with no value is true, and elsewhere " + old.Text() + " is code"
	default:
		return ""
	}
}

func opensContainer(token red.Node) bool {
	return token.Kind() == KindLBrace && token.Parent().Kind() == KindContainer
}

// readsOtherwiseInCode reports whether a token is an attribute's string that has another value as a literal.
func readsOtherwiseInCode(token red.Node) bool {
	text := token.Text()
	return token.Kind() == KindAttributeString && (strings.ContainsAny(text, "\\\r\n") || decodeEntities(text) != text)
}

// isStringTag reports whether a token is a tag such as that of <div>, which stands for a string.
func isStringTag(token red.Node) bool {
	if token.Kind() != KindName || token.Parent().Kind() != KindElement {
		return false
	}
	name := token.Text()
	return 'a' <= name[0] && name[0] <= 'z' && name != "this" || strings.Contains(name, "-")
}

func isBareAttribute(token red.Node) bool {
	return token.Parent().Kind() == KindNamedAttribute && !token.Parent().Field("value").Exists()
}

// isValue reports whether a word is a variable or a keyword, and not the name of a property or an attribute.
func isValue(word red.Node) bool {
	switch word.Parent().Kind() {
	case KindElement:
		return !isStringTag(word)
	case KindTagMember:
		return word.SlotIndex() == 0
	default:
		return !namesProperty(word)
	}
}

// changeOfChain is for optional chains: in a?.b.c the "?." also skips ".c", and in (a?.b).c it does not.
func changeOfChain(old, now red.Node) string {
	if !isPlainLink(old) && !isPlainLink(now) {
		return ""
	}
	wasChain, knowsOld := hasOptionalLink(old)
	isChain, knowsNew := hasOptionalLink(now)
	switch {
	case !knowsOld || !knowsNew:
		return `the chain is too long to tell what a "?." in it would skip`
	case isChain && isPlainLink(now) && (!wasChain || !isOperandOfLink(old)):
		return `"?." would skip more than it did`
	case wasChain && isPlainLink(old) && (!isChain || !isOperandOfLink(now)):
		return `"?." would no longer skip the rest of its chain`
	default:
		return ""
	}
}

func isLink(n red.Node) bool {
	switch n.Kind() {
	case KindMember, KindOptionalMember, KindIndex, KindCall, KindNonNull, KindInstantiation:
		return true
	default:
		return false
	}
}

func isOptional(link red.Node) bool { return link.Slot(1).Kind() == KindQuestionDot }

func isOperandOfLink(n red.Node) bool { return isLink(n.Parent()) && n.SlotIndex() == 0 }

// isPlainLink reports whether a member, an index or a call with no "?." of its own follows n.
func isPlainLink(n red.Node) bool {
	for isOperandOfLink(n) && n.Parent().Kind() == KindNonNull {
		n = n.Parent()
	}
	return isOperandOfLink(n) && !isOptional(n.Parent())
}

// hasOptionalLink reports whether the chain that n ends has a "?.". It does not know in a very long one.
func hasOptionalLink(n red.Node) (has, isKnown bool) {
	const longest = 256 // so that each link of a long chain does not cost the chain's length
	for i := 0; isLink(n); i, n = i+1, n.Slot(0) {
		if isOptional(n) {
			return true, true
		}
		if i == longest {
			return false, false
		}
	}
	return false, true
}
