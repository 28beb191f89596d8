package lower

import "github.com/holly-syntax/holly/parser/grammar/internal/model"

// This file has the steps that report a part which parses, but may not stand where it does.

// checkPosition returns steps that report a part which is there, but stands in the wrong place.
func (l *lowerer) checkPosition(e *model.Expr) []Step {
	if e.StartsLine {
		return []Step{{Op: ExpectLineStart}}
	}
	if e.Position == model.Anywhere {
		return nil
	}
	message := "a line break is not allowed before " + l.what(e)
	if e.Position == model.Touching {
		message = "no space is allowed before " + l.what(e)
	}
	return l.errorUnless(Test{Position: e.Position}, e, message)
}

// checkFeature returns steps that report a part which the dialect lacks.
func (l *lowerer) checkFeature(e *model.Expr) []Step {
	if e.Feature == 0 {
		return nil
	}
	return l.errorUnless(Test{Allowed: e.Feature}, e, l.Forbidden(l.what(e), e.Feature))
}

func (l *lowerer) errorUnless(test Test, e *model.Expr, message string) []Step {
	d := &Decision{Cases: []Case{{l.first(e), tested(test, Outcome{Arm: 0}, Outcome{Arm: 1})}}}
	return []Step{{Op: Switch, Decision: d, Arms: [][]Step{nil, {{Op: Error, Text: message}}}}}
}
