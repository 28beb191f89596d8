package toml

import (
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

var pairSteps, dottedSteps, elementSteps, memberSteps, lineSkipper parser.Steps

// The steps lead back to the rules that use them.
func init() {
	pairSteps = parser.Steps{Kind: KindPairList, Step: pairLine}
	dottedSteps = parser.Steps{Kind: KindDottedKey, Step: keyPart}
	elementSteps = parser.Steps{Kind: KindElementList, Step: element}
	memberSteps = parser.Steps{Kind: KindMemberList, Step: member}
	lineSkipper = parser.Steps{Kind: syntax.Skipped, Step: func(p *parser.Parser) bool {
		p.Bump()
		return isOnLine(p)
	}}
}

// finishList builds the list that began at m, and first parses its steps if more follow. Most
// lists are short, and cheaper to parse again after an edit than to make reusable. So
// only a list that proves long is handed to the parser's own loop.
func finishList(p *parser.Parser, m parser.Marker, more bool, steps *parser.Steps) {
	const short = 8
	for i := 0; more; i++ {
		if i == short {
			p.MoreSteps(m, steps)
			return
		}
		more = steps.Step(p)
	}
	p.Complete(m, steps.Kind)
}
