package javascript

import (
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
}

func expandShorthand(token red.Node) string {
	if kind := token.Parent().Kind(); (kind == KindShorthand || kind == KindShorthandPattern) && token.SlotIndex() == 0 {
		return token.Text() + ": "
	}
	return ""
}

func changeByPlace(old, now red.Node) string {
	switch was, is := isDirective(old), isDirective(now); {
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
		return changeOfChain(old, now)
	}
}

// isDirective reports whether n is a string such as "use strict" at the start of a file or a function.
func isDirective(n red.Node) bool {
	if n.Kind() == KindString {
		n = n.Parent()
	}
	const most = 16 // directives in a row
	statement := n
	for i := 0; statement.Exists(); i, statement = i+1, statement.PrevSibling() {
		if i == most || statement.Kind() != KindExprStmt || statement.FirstChild().Kind() != KindString {
			return false
		}
	}
	switch owner := n.Parent().Parent(); owner.Parent().Kind() {
	case KindFunctionDecl, KindFunctionExpr, KindArrow, KindMethod, KindClassMethod:
		return true
	default:
		return owner.Kind() == KindFile
	}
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

// changeOfChain is for optional chains: in a?.b.c the "?." also skips ".c", and in (a?.b).c it does not.
func changeOfChain(old, now red.Node) string {
	if !isPlainLink(old) && !isPlainLink(now) {
		return ""
	}
	wasChain, isChain := hasOptionalLink(old), hasOptionalLink(now)
	switch {
	case isChain && isPlainLink(now) && !(wasChain && isOperandOfLink(old)):
		return `"?." would skip more than it did`
	case wasChain && isPlainLink(old) && !(isChain && isOperandOfLink(now)):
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

func hasOptionalLink(n red.Node) bool {
	const longest = 256 // so that each link of a long chain does not cost the chain's length
	for i := 0; i < longest && isLink(n); i, n = i+1, n.Slot(0) {
		if isOptional(n) {
			return true
		}
	}
	return false
}
