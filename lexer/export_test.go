package lexer

// Most of these tests give a new lexer a few bytes, and must reach its fast loop.
func init() { worthATable = 0 }
