package main

import (
	"errors"
	"strings"
	"unicode"

	"github.com/gdamore/tcell/v2"

	"github.com/holly-syntax/holly/files"
	"github.com/holly-syntax/holly/syntax"
)

const help = "^S save  ^Q quit  ^Z undo  ^Y redo  ^E expand  ^T comment  ^R reload"

// An editor is a buffer on a screen.
type editor struct {
	*buffer
	screen tcell.Screen

	// corner is the position at the top left, with its column in code points.
	corner syntax.Position
	goal   *goal // while the caret moves up and down

	message string
	pasted  *strings.Builder // while a paste comes in
	ifYes   func() error     // while a question waits for its answer
	done    bool
}

// A goal is the screen column that the caret aims for, and how far the view was
// scrolled when it stood there.
type goal struct{ x, scrolled int }

func newEditor(b *buffer, screen tcell.Screen) *editor {
	return &editor{buffer: b, screen: screen}
}

func (e *editor) handle(event tcell.Event) {
	var err error
	switch event := event.(type) {
	case *tcell.EventResize:
		e.screen.Sync()
	case *tcell.EventPaste:
		if e.ifYes, e.message = nil, ""; event.Start() {
			e.pasted = new(strings.Builder)
		} else if e.pasted != nil {
			err, e.pasted, e.goal = e.paste(e.pasted.String()), nil, nil
		}
	case *tcell.EventKey:
		e.message = ""
		switch {
		case e.pasted != nil:
			e.pasted.WriteRune(character(event))
		case e.ifYes != nil:
			if event.Key() == tcell.KeyRune && unicode.ToLower(event.Rune()) == 'y' {
				err = e.ifYes()
			}
			e.ifYes = nil
		case !e.move(event):
			err = e.command(event)
		}
	}
	if errors.Is(err, files.ErrChanged) {
		e.message = "Not saved: the file changed on disk. ^R loads it, and ^Z then brings yours back."
	} else if err != nil {
		e.message = err.Error()
	}
	e.scroll()
}

// character returns what the terminal sent for a key within a paste.
func character(key *tcell.EventKey) rune {
	switch k := key.Key(); {
	case k == tcell.KeyRune:
		return key.Rune()
	case tcell.KeyCtrlSpace <= k && k <= tcell.KeyCtrlUnderscore:
		return rune(k - tcell.KeyCtrlSpace)
	default:
		return rune(k)
	}
}

func (e *editor) command(key *tcell.EventKey) error {
	switch key.Key() {
	case tcell.KeyRune:
		return e.typeKey(string(key.Rune()))
	case tcell.KeyTab:
		if e.selection().Len() > 0 {
			return e.shift(false)
		}
		return e.insert(e.indent)
	case tcell.KeyBacktab:
		return e.shift(true)
	case tcell.KeyCtrlT:
		return e.toggleComments()
	case tcell.KeyEnter, tcell.KeyCtrlJ:
		return e.breakLine()
	case tcell.KeyBackspace, tcell.KeyBackspace2:
		return e.erase(e.previous)
	case tcell.KeyDelete:
		return e.erase(e.next)
	case tcell.KeyCtrlZ:
		e.travel(e.doc.Undo)
	case tcell.KeyCtrlY:
		e.travel(e.doc.Redo)
	case tcell.KeyCtrlE:
		e.expandSelection()
	case tcell.KeyCtrlS:
		e.message = "Saved."
		return e.save()
	case tcell.KeyCtrlR:
		return e.dropChanges("Reload", func() error {
			e.message = "Reloaded."
			return e.reload()
		})
	case tcell.KeyCtrlQ, tcell.KeyCtrlC:
		return e.dropChanges("Quit", func() error {
			e.done = true
			return nil
		})
	}
	return nil
}

// dropChanges does something that drops unsaved changes, and asks first if there
// are any.
func (e *editor) dropChanges(verb string, do func() error) error {
	if !e.doc.Modified() {
		return do()
	}
	e.message, e.ifYes = verb+" and drop the unsaved changes? (y/n)", do
	return nil
}

// move handles the keys that move the caret, and reports whether key is one. With
// Shift they select, and with Ctrl, Home and End go to the ends of the file.
func (e *editor) move(key *tcell.EventKey) bool {
	root, offset, aim := e.doc.Root(), e.caret.Offset(), e.goal
	line := e.position().Line
	_, page := e.textSize()
	ends := root.Line(line)
	if key.Modifiers()&tcell.ModCtrl != 0 {
		ends = root.FullSpan()
	}
	vertically := func(lines int) int {
		if aim == nil {
			aim = &goal{e.columnOf(line, offset), e.corner.Column}
		}
		e.goal, e.corner.Column = aim, aim.scrolled
		return e.offsetAt(min(max(line+lines, 0), root.LineCount()-1), aim.x)
	}
	switch e.goal = nil; key.Key() {
	case tcell.KeyLeft:
		offset = e.previous(offset)
	case tcell.KeyRight:
		offset = e.next(offset)
	case tcell.KeyHome:
		offset = ends.Start
	case tcell.KeyEnd:
		offset = ends.End
	case tcell.KeyUp:
		offset = vertically(-1)
	case tcell.KeyDown:
		offset = vertically(1)
	case tcell.KeyPgUp:
		offset = vertically(-page)
	case tcell.KeyPgDn:
		offset = vertically(page)
	default:
		return false
	}
	e.moveTo(offset, key.Modifiers()&tcell.ModShift != 0)
	e.doc.EndTyping()
	return true
}
