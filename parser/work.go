package parser

// Work counts what a reparse did.
type Work struct {
	Relexed int // bytes that went through the lexer
	Visited int // old nodes stepped on: to find them, to check them against the edits, or for their text
	Built   int // nodes allocated, hidden ones included
	Reused  int // old nodes in the new tree, each with everything below it
}

// Plus returns the work of both.
func (w Work) Plus(more Work) Work {
	return Work{w.Relexed + more.Relexed, w.Visited + more.Visited, w.Built + more.Built, w.Reused + more.Reused}
}
