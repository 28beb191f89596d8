package parser

import (
	"slices"

	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/syntax"
)

// batchSize is the room for scanned pieces. The lexer, the memo and the rules each
// fill the processor's nearest cache, so each runs for a long while before the next. A
// parse grows its batches from firstBatch, and anew after a seek, which wastes what it has scanned.
const batchSize, firstBatch, batchAfterSeek = 2048, 512, 4

// endOfBatch follows the scanned pieces. As it is Notable, it stops the loops of
// this file, which need not count.
const endOfBatch = lexer.Piece(lexer.Notable)

// readBatch appends one token to out, and then about all that are scanned.
func (r *reader) readBatch(out []*stored.Node) []*stored.Node {
	if r.offset == 0 { // the first token is much of a small text
		r.peek()
		out = r.readPlains(out)
	}
	for most := len(out) + batchSize/2; ; {
		out = r.readPlains(append(out, r.lexToken()))
		if len(out) > most || r.isNearEndOfBatch() {
			return out
		}
	}
}

// isNearEndOfBatch reports whether no piece is left, or so few that to read them might scan the next batch.
func (r *reader) isNearEndOfBatch() bool {
	const few = 32
	left := r.size - r.next
	return left == 0 || left < few && r.pieces[r.size-1].Kind() != syntax.EOF
}

// readPlains is lexToken for the tokens that make up nearly all of a fresh parse:
// those that are plain, but for a stack of the lexer, and whose pieces are already scanned.
// It appends them to out, and stops before the first token that is not so.
func (r *reader) readPlains(out []*stored.Node) []*stored.Node {
	if !r.valid || r.next == r.size {
		return out
	}
	size, others, state := len(out), len(out), r.stateKey()
	out = slices.Grow(out, r.size-r.next)[:size+r.size-r.next]
	for {
		var missed *memoSlot
		size, missed = r.readMemoized(out, size, state)
		n := r.readPlain()
		if missed != nil {
			missed.fill(&r.nodes.Arena, n)
		}
		if n == nil {
			r.nodes.CountHits(size - others)
			return out[:size]
		}
		r.nodes.Arena.Put(&out[size], n)
		size, others = size+1, others+1
	}
}

// readMemoized fills out from an index on for as long as the memo has the tokens, and returns where
// it stopped. It calls nothing, so its state stays in registers. It may take a piece with
// a line break for trailing trivia, but the memo holds no such token.
//
// If it stops at a token that the memo could hold, it gives that token's key to a slot, for the caller to fill.
func (r *reader) readMemoized(out []*stored.Node, count int, state uint64) (end int, missed *memoSlot) {
	text := []byte(r.window) // the conversion makes no copy
	start, next := r.offset, uint(r.next)
tokens:
	for ; uint(count) < uint(len(out)); count++ {
		i, piece := next+1, r.pieces[next%batchSize]
		for ; piece.Flags() != 0; i++ {
			if piece.Flags() != lexer.Trivia {
				break tokens
			}
			piece = r.pieces[i%batchSize]
		}
		size := uint(piece.End() - start)
		if start < 0 || start >= len(text)-short-1 {
			break
		}
		near := (*[short + 1]byte)(text[start : start+short+1])
		for ; size <= short && r.mayTrail[near[size]]; i++ {
			piece = r.pieces[i%batchSize]
			if piece.Flags() != lexer.Trivia {
				break tokens
			}
			size = uint(piece.End() - start)
		}
		if size > short {
			break
		}
		key := keyOf((*[short]byte)(near[:]), size, state)
		slot := r.memo.slot(key)
		if slot.key.low != key.low || slot.key.high != key.high || slot.key.rest != key.rest {
			slot.key, missed = key, slot
			break
		}
		r.nodes.Arena.Put(&out[count], slot.node)
		start, next = start+int(size), i
	}
	r.offset, r.next = start, int(next)
	return count, missed
}

// readPlain reads the next token if it is plain and all scanned, and else returns nil.
func (r *reader) readPlain() *stored.Node {
	var (
		start, offset = r.offset, r.offset
		shape         = stored.ShapeIn(r.state)
		plain         bool
		i             = uint(r.next)
	)
	for ; r.pieces[i%batchSize].Flags()&^lexer.Irregular == lexer.Trivia; i++ {
		piece := r.pieces[i%batchSize]
		shape, plain = shape.WithTrivia(piece.Kind(), piece.End()-offset)
		if !plain {
			return nil
		}
		offset = piece.End()
	}
	lexeme, leading := r.pieces[i%batchSize], offset-start
	if lexeme.Flags()&lexer.Notable != 0 || lexeme.Kind() == syntax.EOF {
		return nil
	}
	for i, offset = i+1, lexeme.End(); offset < len(r.window) && r.mayTrail[r.window[offset]]; i++ {
		piece := r.pieces[i%batchSize]
		width := piece.End() - offset
		if piece.Flags()&^lexer.Irregular != lexer.Trivia || width > 1 && r.hasLineBreak(r.window[offset:piece.End()]) {
			return nil
		}
		shape, plain = shape.WithTrivia(piece.Kind(), width)
		if !plain {
			return nil
		}
		offset += width
	}
	shape, plain = shape.WithLexeme(lexeme.Kind(), leading, offset-lexeme.End())
	if !plain {
		return nil
	}
	r.offset, r.next = offset, int(i)
	if r.state.Stack != (syntax.Stack{}) {
		r.token.Set(shape, r.window[start:offset], r.state.Stack)
		return r.nodes.Token(&r.token)
	}
	return r.nodes.Plain(shape, r.window[start:offset])
}
