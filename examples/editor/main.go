// Editor is a small terminal editor whose only buffer is a holly document.
//
//	cd examples/editor && go run . [--grammar FILE.holly] FILE
//
// It highlights, marks errors, matches brackets, indents and grows selections
// from the language's description. Its status line shows what the last reparse
// cost.
package main

import (
	"flag"
	"log"

	"github.com/gdamore/tcell/v2"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("editor: ")
	grammar := flag.String("grammar", "", "a .holly file that describes the language")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: editor [--grammar FILE.holly] FILE")
	}
	if err := run(flag.Arg(0), *grammar); err != nil {
		log.Fatal(err)
	}
}

func run(path, grammar string) error {
	b, err := openBuffer(path, grammar)
	if err != nil {
		return err
	}
	screen, err := tcell.NewScreen()
	if err != nil {
		return err
	}
	if err := screen.Init(); err != nil {
		return err
	}
	defer screen.Fini()
	screen.EnablePaste()

	for e := newEditor(b, screen); !e.done; {
		if !screen.HasPendingEvent() {
			e.draw()
		}
		switch event := screen.PollEvent().(type) {
		case *tcell.EventError:
			return event
		default:
			e.handle(event)
		}
	}
	return nil
}
