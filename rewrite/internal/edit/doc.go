// Package edit is the one engine that changes a tree. Batches and templates both
// say what they want through a [Plan], and [Commit] does the rest in four stages:
//
//  1. Planning turns each edit into splices of the old text. It decides whose a
//     comment is (gap.go) and how a list is laid out (list.go, run.go and block.go).
//  2. Rendering walks the old tree, writes the splices, and notes where each
//     token, comment and node is meant to be in the new text.
//  3. Checking parses the new text, and compares it with those notes. It asks the
//     language about code that means something by its place (place.go).
//  4. Settling tries parentheses where the check found a fault. Failing that, it
//     refuses the edit that is to blame.
//
// Only the check is trusted. So no stage knows any precedence, and a mistake in
// layout is a refusal and never damage. A text is parsed a bounded number of times,
// however many edits it has, and the subtrees that no edit touches are never read.
package edit
