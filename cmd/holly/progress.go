package main

import (
	"fmt"
	"time"
)

// A progress shows the count of files on a terminal, once a run has taken a while.
// The line is erased before anything else is printed.
type progress struct {
	out   stream
	next  time.Time // when to show it again
	shown bool
}

func (p *progress) show(files int) {
	if p.out.terminal && time.Now().After(p.next) {
		fmt.Fprintf(p.out, "\r%s…", counted(files, "file", "files"))
		_ = p.out.Flush() // there is nowhere to report this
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
