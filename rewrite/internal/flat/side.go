package flat

import (
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/flatlist"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
)

// A side is a pattern or a template, with what flatlist knows of its terms.
type side struct {
	root  *sequence
	holes []*part
	lists []*sequence // each before those within it
}

// A sequence is a list of a side. Its parts and its items have the same indices.
type sequence struct {
	*flatlist.List
	parts []*part
	owner *part // the brackets, or nil
}

// A part is a token, a hole or a pair of brackets.
type part struct {
	*pattern.Term
	item  *flatlist.Item
	list  *sequence
	index int
	inner *sequence // of brackets that are not empty
}

func newSide(r *pattern.Reading) *side {
	s, terms := new(side), r.Root.Parts
	if !r.Root.List {
		terms = []*pattern.Term{r.Root}
	}
	s.root = s.add(r.Grouping.NewReader(), r.Tree.FirstChild(), terms, nil)
	return s
}

func (s *side) add(reader *flatlist.Reader, list red.Node, terms []*pattern.Term, owner *part) *sequence {
	seq := &sequence{List: reader.Read(list), owner: owner}
	s.lists = append(s.lists, seq)
	for i, t := range terms {
		p := &part{Term: t, item: seq.At(i), list: seq, index: i}
		seq.parts = append(seq.parts, p)
		if t.Hole != nil {
			s.holes = append(s.holes, p)
		} else if t.Parts != nil && t.Parts[1] != nil {
			p.inner = s.add(reader, p.item.Node.Slot(1), t.Parts[1].Parts, p)
		}
	}
	return seq
}

// countWithin counts the tokens with the given text that are between brackets.
func (s *side) countWithin(text string) (count int) {
	for _, list := range s.lists[1:] {
		for _, p := range list.parts {
			if p.item.Text == text {
				count++
			}
		}
	}
	return count
}

func (p *part) isBrackets() bool { return p.Parts != nil }

// segment returns the parts around p up to the next separators. It reports false
// if they reach an end of the whole side, beyond which anything may stand.
func (p *part) segment() (parts []*part, closed bool) {
	from, to := p.index, p.index+1
	for from > 0 && !p.list.At(from-1).Separates() {
		from--
	}
	for to < len(p.list.parts) && !p.list.At(to).Separates() {
		to++
	}
	return p.list.parts[from:to], p.list.owner != nil || from > 0 && to < len(p.list.parts)
}

// isAlone reports whether p stands alone between separators or brackets.
func (p *part) isAlone() bool {
	parts, closed := p.segment()
	return closed && len(parts) == 1
}

func (s *sequence) hasComma() bool { return s.ShapeOf(0, len(s.parts)).HasComma }
