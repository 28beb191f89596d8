package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/holly-syntax/holly/files"
	"github.com/holly-syntax/holly/internal/textdiff"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// ErrType is the reason for a match that a Typechecker has withdrawn.
var ErrType = errors.New("the result would have a type error")

// A Typechecker returns the type errors that some changes would add, and the paths of
// the changes that it cannot check. It is called again with fewer or smaller changes.
type Typechecker func(changes []files.Change) (added []TypeError, unchecked []string, err error)

// A TypeError is in the new text of a file, which need not be one that changes.
type TypeError struct {
	Path    string // that of the change, if there is one
	Offset  int
	Message string
}

// A withdrawal takes matches out of a plan until they add no type error.
//
// An error may lie far from the match that causes it. So the nearest match is withdrawn
// first, and twice as many each time that the error stays. Once none is left, those that
// went for an error that stayed are tried again, a bounded number of times.
type withdrawal struct {
	check     Typechecker
	results   []*Result
	withdrawn map[suspect]string // with the error that each went for
	unchecked []string
}

// A suspect is one match.
type suspect struct {
	result *Result
	span   syntax.Span
}

// Typecheck withdraws the matches that add a type error. The results must have been made for it.
func (p *Plan) Typecheck() error {
	w := withdrawal{withdrawn: map[suspect]string{}}
	for i, r := range p.Results {
		switch l := r.File.Language; {
		case r.Rewritten == 0:
		case l.NewTypechecker == nil:
			return fmt.Errorf("--typecheck: holly cannot check the types of %s", l.Name())
		case r.File.isStdin:
			return errors.New("--typecheck needs files, and not standard input")
		default:
			if w.check == nil {
				w.check = l.NewTypechecker()
			}
			w.results = append(w.results, &p.Results[i])
		}
	}
	if w.results == nil {
		return nil
	}
	unsure, err := w.withdrawAll()
	if err == nil {
		err = w.retry(unsure)
	}
	p.Unchecked = w.unchecked
	return err
}

func (w *withdrawal) added() (added []TypeError, err error) {
	var changes []files.Change
	for _, r := range w.results {
		changes = append(changes, r.Change)
	}
	added, w.unchecked, err = w.check(changes)
	if err != nil {
		return nil, fmt.Errorf("--typecheck: %w", err)
	}
	return added, nil
}

// withdrawAll withdraws matches until no error is left, and returns those that may be sound.
func (w *withdrawal) withdrawAll() (unsure []suspect, _ error) {
	tried := map[TypeError][]suspect{} // by the error, at its old offset
	for {
		added, err := w.added()
		if err != nil || len(added) == 0 {
			return unsure, err
		}
		var round []suspect
		edits := map[*Result][]syntax.Edit{}
		for _, e := range added {
			e.Offset = w.oldOffset(e, edits)
			before := tried[e]
			next := w.nearest(e, len(before)+1)
			for _, s := range next {
				w.withdrawn[s] = cmp.Or(w.withdrawn[s], e.Message)
			}
			tried[e], round = append(before, next...), append(round, next...)
			if before != nil {
				unsure = append(unsure, tried[e]...)
			}
		}
		if round == nil {
			return nil, fmt.Errorf("--typecheck: %s: %s, with no match to blame", added[0].Path, added[0].Message)
		}
		w.rewriteAgain(round)
	}
}

// oldOffset returns where in the old text an error is, or the start of the edit that it is in.
func (w *withdrawal) oldOffset(e TypeError, edits map[*Result][]syntax.Edit) int {
	i := slices.IndexFunc(w.results, func(r *Result) bool { return r.Change.Path == e.Path })
	if i < 0 {
		return e.Offset
	}
	r := w.results[i]
	if edits[r] == nil {
		edits[r] = textdiff.Edits(0, r.Change.Old, r.Change.New)
	}
	return textdiff.Before(edits[r])(syntax.Span{Start: e.Offset, End: e.Offset}).Start
}

// nearest returns at most so many of the matches that are still made, the likeliest to have
// caused an error first: those on its line, above it, below it, in its folder, and the rest.
func (w *withdrawal) nearest(e TypeError, count int) (nearest []suspect) {
	type ranked struct {
		suspect
		rank, distance int
	}
	var all []ranked
	for _, r := range w.results {
		line := -1
		if r.Change.Path == e.Path {
			line = r.old.Root().Location(min(e.Offset, len(r.Change.Old))).Line
		}
		for _, m := range r.made {
			each := ranked{suspect: suspect{r, m.Span()}}
			switch span := m.Span(); {
			case line < 0 && filepath.Dir(r.Change.Path) != filepath.Dir(e.Path):
				each.rank = 5
			case line < 0:
				each.rank = 4
			case span.Start <= e.Offset && e.Offset < span.End:
				each.distance = span.Len()
			case m.Position.Line == line:
				each.rank, each.distance = 1, max(span.Start-e.Offset, e.Offset-span.End)
			case span.Start < e.Offset:
				each.rank, each.distance = 2, e.Offset-span.End
			default:
				each.rank, each.distance = 3, span.Start-e.Offset
			}
			all = append(all, each)
		}
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Or(a.rank-b.rank, a.distance-b.distance) })
	for _, each := range all[:min(count, len(all))] {
		nearest = append(nearest, each.suspect)
	}
	return nearest
}

// retry puts back as many of the suspects as it can find to be sound, by halves.
func (w *withdrawal) retry(unsure []suspect) error {
	const trials = 16
	seen := map[suspect]bool{}
	unsure = slices.DeleteFunc(unsure, func(s suspect) bool {
		isRepeated := seen[s]
		seen[s] = true
		return isRepeated
	})
	queue := [][]suspect{unsure[:len(unsure)/2], unsure[len(unsure)/2:]}
	for trial := 0; len(unsure) > 1 && len(queue) > 0 && trial < trials; trial++ {
		some, before := queue[0], maps.Clone(w.withdrawn)
		queue = queue[1:]
		for _, s := range some {
			delete(w.withdrawn, s)
		}
		w.rewriteAgain(some)
		added, err := w.added()
		if err != nil {
			return err
		}
		if len(added) > 0 {
			w.withdrawn = before
			w.rewriteAgain(some)
		}
		if len(added) > 0 && len(some) > 1 {
			queue = append(queue, some[:len(some)/2], some[len(some)/2:])
		}
	}
	return nil
}

// rewriteAgain rewrites the files of some suspects without the matches that are withdrawn.
func (w *withdrawal) rewriteAgain(suspects []suspect) {
	done := map[*Result]bool{}
	for _, s := range suspects {
		if r := s.result; !done[r] {
			done[r] = true
			w.rewrite(r)
		}
	}
}

func (w *withdrawal) rewrite(r *Result) {
	var skipped []*rewrite.Error
	kept := slices.DeleteFunc(slices.Clone(r.found), func(m rewrite.Match) bool {
		message, ok := w.withdrawn[suspect{r, m.Span()}]
		if ok {
			skipped = append(skipped, m.Refusal(ErrType, message))
		}
		return ok
	})
	r.Change.New, r.made, r.Rewritten = r.Change.Old, nil, 0
	r.Err = r.fill(r.old, kept)
	r.File = r.File.with(r.Change.New, red.Node{})
	r.Skipped, r.Matches = append(r.Skipped, skipped...), r.Matches+len(skipped)
	slices.SortStableFunc(r.Skipped, func(a, b *rewrite.Error) int { return a.Span.Start - b.Span.Start })
}
