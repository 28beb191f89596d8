// Package grammar builds a language from one .holly file.
//
// [Load] gives a [parser.Language] at run time, and [Generate] gives the same
// language as Go source, with typed nodes. Both are lossless, tolerate errors
// and reparse incrementally, and both give the same trees. [Check] lists what is
// wrong with a file.
//
//	holly 1;
//	language settings;
//
//	trivia Space @whitespace = /\s+/;
//	token Name @identifier = /[a-z]+/;
//	token Number @number = /[0-9]+/ @value(int);
//
//	rule File = entries:Entry*;
//	rule Entry = key:Name "=" value:Number ";";
//
// The format is described in docs/grammar.md.
package grammar
