package main

import (
	"fmt"
	"time"
)

// A progress counts the files of a run and, once that has taken a while, shows
// the count on a terminal. The line is erased before anything else is printed.
type progress struct {
	out   stream
	files int
	next  time.Time // when to show it again
	shown bool
}

func (p *progress) start(out stream) { p.out, p.next = out, time.Now().Add(time.Second) }

func (p *progress) show() {
	if p.out.terminal && time.Now().After(p.next) {
		fmt.Fprintf(p.out, "\r%s…", counted(p.files, "file", "files"))
		p.next, p.shown = time.Now().Add(time.Second/10), true
	}
}

func (p *progress) clear() {
	if p.shown {
		fmt.Fprintf(p.out, "\r%20s\r", "")
		_ = p.out.Flush() // there is nowhere to report this
		p.shown = false
	}
}
