package edit

// An operand is a group of a splice's code that is open.
type operand struct {
	site
	isSite, inParens bool
}

func (r *renderer) openOperand(s *splice, open *Piece) {
	o := operand{site: site{s.edit, open.offset}, isSite: open.flags&mayParens != 0}
	o.inParens = o.isSite && r.plan.commit.parens[o.site]
	if o.inParens {
		r.open(group{})
		r.writeParenthesis("(")
	}
	r.operands.Push(o)
	g := group{flags: open.flags}
	if open.flags&isExpression != 0 {
		g.kind = noStatement
	}
	r.open(g)
}

func (r *renderer) closeOperand() {
	o, g := r.operands.Pop(), r.close()
	if o.isSite {
		r.sites.Push(placed[site]{feature{start: g.start, end: g.end}, o.site})
	}
	if o.inParens {
		r.writeParenthesis(")")
		r.close()
	}
}

func (r *renderer) writeParenthesis(text string) {
	r.seam = true
	r.write(new(newPiece(Token, text)), shift{}, false)
	r.seam = true
}
