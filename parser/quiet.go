package parser

// One mistake tends to make several rules fail in a row, so after it the parser
// is quiet: it reports nothing until it is back on track. That is after
// quietTokens tokens, or a clean element or a separator of a List, or when a
// rule calls Resume. With Config.QuietUntilResume it is only the last.
const quietTokens = 3

// Quiet reports whether the parser is quiet, which means that it adds no diagnostics.
// One mistake tends to make several rules fail, so the parser is quiet after each, for
// three tokens or as Config.QuietUntilResume says.
func (p *Parser) Quiet() bool { return p.quiet > 0 }

// Hush makes the parser [Parser.Quiet], as a mistake does, but adds no diagnostic.
func (p *Parser) Hush() { p.quiet = quietTokens }

// Resume makes a [Parser.Quiet] parser report the next mistake.
func (p *Parser) Resume() { p.quiet = 0 }

// countQuietToken counts a consumed token toward the end of the quiet. One
// with a diagnostic is a mistake.
func (p *Parser) countQuietToken(hasErrors bool) {
	if hasErrors {
		p.Hush()
	}
	if !p.lang.config.QuietUntilResume {
		p.quiet--
	}
}

// autoResume is Resume, unless the language has QuietUntilResume.
func (p *Parser) autoResume() {
	if !p.lang.config.QuietUntilResume {
		p.Resume()
	}
}
