package lower

import (
	"slices"

	"github.com/holly-syntax/holly/parser/grammar/internal/model"
	"github.com/holly-syntax/holly/syntax"
)

// A path is what is left to parse at some point: one thing, and then the next
// path. Paths are interned, so equal ones are the same pointer. A path that
// reaches the end of its rule goes on after every use of that rule, so it
// allows all that can follow there, and perhaps more.
type path struct {
	expr  *model.Expr
	again bool        // expr is a list, and one of its elements was just parsed
	end   *model.Rule // in place of expr and next
	next  *path
	id    uint64 // from 1; it is no part of the key
}

func (p *path) number() uint64 {
	if p == nil {
		return 0
	}
	return p.id
}

func (l *lowerer) intern(p path) *path {
	if l.paths[p] == nil {
		l.paths[p] = new(p)
		l.paths[p].id = uint64(len(l.paths))
	}
	return l.paths[p]
}

func (l *lowerer) then(e *model.Expr, next *path) *path {
	if e.Op == model.More && !e.Required {
		return l.again(e.Items[0], next)
	}
	return l.intern(path{expr: e, next: next})
}

func (l *lowerer) again(list *model.Expr, next *path) *path {
	if list.Indented {
		return l.endOfLine(list.Separator)
	}
	return l.intern(path{expr: list, again: true, next: next})
}

// endOfLine returns the path after an element of an indented list, or with no separator the path
// into a block. No decision looks past it.
func (l *lowerer) endOfLine(separator *model.Expr) *path {
	if l.lineEnds[separator] == nil {
		eof := l.then(&model.Expr{Op: model.Take, Token: new(model.Token), Accepts: syntax.SetOf(syntax.EOF)}, nil)
		ends := &model.Expr{Op: model.Take, Token: l.Token(l.Terminator), Accepts: syntax.SetOf(l.Terminator)}
		if separator != nil {
			ends.Accepts = ends.Accepts.Union(separator.Accepts)
		}
		l.lineEnds[separator] = l.then(ends, eof)
	}
	return l.lineEnds[separator]
}

func (l *lowerer) end(rule *model.Rule) *path { return l.intern(path{end: rule}) }

// through returns the path through all items, and then next.
func (l *lowerer) through(items []*model.Expr, next *path) *path {
	l.fuel -= len(items)
	for _, item := range slices.Backward(items) {
		next = l.then(item, next)
	}
	return next
}

// afters returns the path after each item of a sequence.
func (l *lowerer) afters(items []*model.Expr, next *path) []*path {
	afters := make([]*path, len(items))
	for i, item := range slices.Backward(items) {
		afters[i], next = next, l.then(item, next)
	}
	return afters
}

var sameLine = &model.Expr{Op: model.Continue}

// A move is one way for a path to take a token.
type move struct {
	accepts  syntax.KindSet
	take     *model.Expr
	position model.Position
	next     []*path
}

// moves returns the ways in which any of the paths can take one of the wanted
// tokens before it gets to stop.
func (l *lowerer) moves(paths []*path, stop *path, wanted syntax.KindSet) []move {
	if isEmpty(wanted) {
		return nil
	}
	var moves []move
	closers, leading := common(wanted, l.closers), wanted
	if !isEmpty(closers) {
		leading = wanted.Union(l.implied)
	}
	seen := map[*path]bool{stop: true, nil: true}
	for todo := slices.Clone(paths); len(todo) > 0 && l.fuel > 0; l.fuel-- {
		p := todo[len(todo)-1]
		if todo = todo[:len(todo)-1]; seen[p] {
			continue
		}
		seen[p] = true
		switch e := p.expr; {
		case isEmpty(common(l.follow(p), leading)):
		case p.end != nil:
			todo = append(todo, l.facts[p.end].uses...)
		case !p.again && e.Position != model.Anywhere:
			for _, m := range l.moves([]*path{l.then(l.unplaced(e), p.next)}, p.next, wanted) {
				m.position = max(m.position, e.Position)
				moves = append(moves, m)
			}
		case p.again && e.Separator != nil:
			next := []*path{l.then(e.Items[0], p)}
			if e.Rule.Trailing {
				next = append(next, p.next)
			}
			if e.Sparse {
				next = append(next, p)
			}
			moves = append(moves, move{accepts: e.Separator.Accepts, take: e.Separator, next: next})
			todo = append(todo, p.next)
		case e.Op == model.More: // of a list that must go on
			moves = append(moves, l.moves([]*path{l.again(e.Items[0], p.next)}, p.next, wanted)...)
		case e.Op == model.Repeat:
			todo = append(todo, l.then(e.Items[0], l.again(e, p.next)))
			if e.Sparse {
				todo = append(todo, l.again(e, p.next))
			}
			if e.Indented {
				todo = append(todo, l.endOfLine(nil))
			}
			if p.again || !e.Required {
				todo = append(todo, p.next)
			}
		case e.Op == model.Continue:
			for _, m := range l.moves([]*path{p.next}, stop, wanted) {
				m.position = max(m.position, model.SameLine)
				moves = append(moves, m)
			}
		case e.Continues:
			moves = append(moves, move{accepts: e.Accepts, take: e, next: []*path{l.then(sameLine, p.next)}})
		case e.Op == model.Take:
			moves = append(moves, move{accepts: e.Accepts, take: e, next: []*path{p.next}})
			if e.Implied && !isEmpty(closers) && !isEmpty(l.implied) {
				moves = append(moves, l.movesOverImplied(p.next, closers)...)
			}
		case e.Op == model.Call:
			todo = append(todo, l.then(l.facts[e.Rule].body, p.next))
		case e.Op == model.Sequence && e.Required:
			moves = append(moves, l.moves([]*path{l.through(e.Items, p.next)}, p.next, wanted)...)
		case e.Op == model.Sequence:
			todo = append(todo, l.through(e.Items, p.next))
		default:
			for _, item := range e.Items {
				todo = append(todo, l.then(item, p.next))
			}
			if e.Op == model.Optional || e.Op == model.Finish || e.Op == model.Narrow || e.Op == model.Checked {
				todo = append(todo, p.next)
			}
		}
	}
	return moves
}

// movesOverImplied returns the moves by which a closing bracket comes right after a terminator that is left out.
func (l *lowerer) movesOverImplied(after *path, closers syntax.KindSet) (moves []move) {
	implied := l.implied
	l.implied = syntax.KindSet{} // one is enough, and a list of them would go round for ever
	for _, m := range l.moves([]*path{after}, nil, closers) {
		m.accepts = common(m.accepts, closers)
		moves = append(moves, m)
	}
	l.implied = implied
	return moves
}

// next is follow with the closing brackets that may come in the place of a terminator.
func (l *lowerer) next(paths ...*path) syntax.KindSet {
	kinds := l.follow(paths...)
	if !isEmpty(common(kinds, l.implied)) {
		for _, m := range l.moves(paths, nil, l.closers) {
			kinds = kinds.Union(common(m.accepts, l.closers))
		}
	}
	return kinds
}

// unplaced returns e without its position.
func (l *lowerer) unplaced(e *model.Expr) *model.Expr {
	if l.anywhere[e] == nil {
		l.anywhere[e] = new(*e)
		l.anywhere[e].Position = model.Anywhere
	}
	return l.anywhere[e]
}

// placed returns the tokens that some of the paths take only in some position.
func (l *lowerer) placed(paths []*path) (kinds syntax.KindSet) {
	for _, m := range l.moves(paths, nil, l.positioned) {
		if m.position != model.Anywhere {
			kinds = kinds.Union(m.accepts)
		}
	}
	return kinds
}

// mayEndLine reports whether a terminator that a line break stands for may come next.
func (l *lowerer) mayEndLine(r runner) bool {
	return slices.ContainsFunc(l.moves(r.paths, nil, l.implied), func(m move) bool { return m.take.Implied })
}

// follow returns the tokens with which any of the paths may start.
func (l *lowerer) follow(paths ...*path) (kinds syntax.KindSet) {
	for _, p := range paths {
		for ; p != nil && l.fuel > 0; p = p.next {
			switch l.fuel--; {
			case p.end != nil:
				kinds = kinds.Union(l.facts[p.end].follow)
			case p.again && p.expr.Separator != nil:
				kinds = kinds.Union(p.expr.Separator.Accepts)
			default:
				kinds = kinds.Union(l.first(p.expr))
			}
			if p.end == nil && !p.again && !l.nullable(p.expr) {
				break
			}
		}
	}
	return kinds
}

// findFollows finds the tokens that may follow each rule.
func (l *lowerer) findFollows() {
	for changed := true; changed && l.fuel > 0; {
		changed = false
		for _, rule := range l.reachable {
			f := l.facts[rule]
			follow := l.follow(f.uses...)
			changed, f.follow = changed || follow != f.follow, follow
		}
	}
	l.positioned = l.positioned.Union(l.follow(l.continued...))
}
