// Package intern makes equal tokens and equal small subtrees one node. Source code
// repeats itself so much that this halves the memory of a tree, and a hit is cheaper
// than building.
//
// Every parse and every document builds its nodes through an [Interner] of its own.
// Several may draw on one [Shared] table, which users know as cache.Cache.
//
// Every hit is confirmed by comparing, so a hash collision can only cause a miss.
package intern
