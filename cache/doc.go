// Package cache interns green nodes: equal tokens and equal small subtrees
// become one node. Source code repeats itself so much that this halves the
// memory of a tree, and a hit is cheaper than building.
//
// Every parse and every document interns through an [Interner] of its own, and
// most programs never see it. A program that keeps many files can share one
// [Cache] among them, through parser.Language.WithCache.
//
// Every hit is confirmed by comparing, so a hash collision costs only a missed
// chance. A shared cache that is full keeps what it has and takes no more.
package cache
