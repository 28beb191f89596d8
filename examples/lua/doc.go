// Package lua holds only lua.holly, the grammar of Lua 5.4, and its tests. With no Go code,
// that file gives a parser, scopes, rewrites, a formatter and a language server:
//
//	holly check --grammar examples/lua/lua.holly .
//	holly rewrite --grammar examples/lua/lua.holly 'table.insert($T, $X)' '$T[#$T + 1] = $X' .
//	holly fmt --grammar examples/lua/lua.holly -w .
//	holly lsp --grammar examples/lua/lua.holly
package lua
