package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
)

// start opens a file with the given text on a screen in memory.
func start(t *testing.T, text string) *editor { return startAs(t, "a.json", "", text) }

func startAs(t *testing.T, name, grammar, text string) *editor {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	b, err := openBuffer(path, grammar)
	require.NoError(t, err)
	screen := tcell.NewSimulationScreen("")
	require.NoError(t, screen.Init())
	t.Cleanup(screen.Fini)
	return newEditor(b, screen)
}

func (e *editor) press(keys ...tcell.Key) {
	for _, key := range keys {
		e.handle(tcell.NewEventKey(key, 0, 0))
		e.draw()
	}
}

func (e *editor) write(text string) {
	for _, r := range text {
		e.handle(tcell.NewEventKey(tcell.KeyRune, r, 0))
		e.draw()
	}
}

func (e *editor) text() string { return e.doc.Root().FullText() }

func TestCharactersAreErasedWhole(t *testing.T) {
	e := start(t, bom+"\"e\u0301🇩🇪é\"\r\n1")
	e.press(tcell.KeyDown, tcell.KeyHome)
	for _, want := range []string{"\"e\u0301🇩🇪é\"", "\"e\u0301🇩🇪é", "\"e\u0301🇩🇪", "\"e\u0301", `"`, "", ""} {
		e.press(tcell.KeyBackspace)
		assert.Equal(t, bom+want+"1", e.text())
	}
}

func TestExpandSelectionAndReplaceIt(t *testing.T) {
	e := start(t, `[[12, 3], 4]`)
	e.press(tcell.KeyRight, tcell.KeyRight, tcell.KeyCtrlE, tcell.KeyCtrlE, tcell.KeyCtrlE)
	e.write("null")
	assert.Equal(t, `[null, 4]`, e.text())
	e.press(tcell.KeyCtrlZ)
	assert.Equal(t, `[[12, 3], 4]`, e.text())
}

func TestUpAndDownKeepTheScreenColumn(t *testing.T) {
	e := start(t, "\t12\n\n🌵🌵345")
	e.press(tcell.KeyRight, tcell.KeyRight, tcell.KeyDown, tcell.KeyDown)
	e.write("|")
	assert.Equal(t, "\t12\n\n🌵🌵3|45", e.text())
}

func TestKeystrokeCostsNoMoreOnALongLine(t *testing.T) {
	allocations := func(elements int) float64 {
		e := start(t, "["+strings.Repeat(`"🌵",`, elements)+"1]")
		e.press(tcell.KeyEnd, tcell.KeyLeft)
		return testing.AllocsPerRun(5, func() { e.write("1") })
	}
	assert.Less(t, allocations(100_000), 2*allocations(1000))
}

func TestSaveRefusesAFileThatChangedAndLosesNeitherText(t *testing.T) {
	e := start(t, "1")
	e.write("2")
	require.NoError(t, os.WriteFile(e.path, []byte("[3]"), 0o600))
	e.press(tcell.KeyCtrlS)
	assert.Contains(t, e.message, "Not saved")
	assert.Equal(t, "[3]", testenv.Read(t, e.path))
	e.press(tcell.KeyCtrlR)
	e.write("n")
	assert.Equal(t, "21", e.text())
	e.press(tcell.KeyCtrlR)
	e.write("Y")
	assert.Equal(t, "[3]", e.text())
	e.press(tcell.KeyCtrlZ, tcell.KeyCtrlS)
	assert.Equal(t, "21", testenv.Read(t, e.path))
}

func TestSaveCreatesAFile(t *testing.T) {
	b, err := openBuffer(filepath.Join(t.TempDir(), "new.txt"), "")
	require.NoError(t, err)
	require.NoError(t, b.insert("hello"))
	assert.NoFileExists(t, b.path)
	require.NoError(t, b.save())
	assert.Equal(t, "hello", testenv.Read(t, b.path))
}

func TestUpAndDownKeepAColumnFarToTheRight(t *testing.T) {
	long := strings.Repeat("1", 300)
	e := start(t, long+"\n\n"+long+"2")
	e.press(tcell.KeyEnd, tcell.KeyDown, tcell.KeyDown)
	e.write("|")
	assert.Equal(t, long+"\n\n"+long+"|2", e.text())
}

func TestOtherEncodingsAreRefused(t *testing.T) {
	for _, text := range []string{"\"caf\xe9\"", "\xff\xfe1\x00"} {
		e := start(t, "1")
		require.NoError(t, os.WriteFile(e.path, []byte(text), 0o600))
		_, err := openBuffer(e.path, "")
		require.ErrorContains(t, err, "not UTF-8")
		e.press(tcell.KeyCtrlR)
		assert.Contains(t, e.message, "not UTF-8")
		assert.Equal(t, "1", e.text())
	}
}

func TestReloadOfADeletedFileKeepsTheText(t *testing.T) {
	e := start(t, "1")
	require.NoError(t, os.Remove(e.path))
	e.press(tcell.KeyCtrlR, tcell.KeyCtrlS)
	assert.Equal(t, "1", testenv.Read(t, e.path))
}

func TestReloadTakesTheNewLineEnds(t *testing.T) {
	e := start(t, "1\n")
	e.press(tcell.KeyEnd)
	require.NoError(t, os.WriteFile(e.path, []byte("1\r\n"), 0o600))
	e.press(tcell.KeyCtrlR, tcell.KeyEnter)
	assert.Equal(t, "1\r\n\r\n", e.text())
}

func TestClosingBracketLinesUpWithItsPartner(t *testing.T) {
	e := start(t, "")
	for _, line := range []string{"[", "[", "[1]", "]"} {
		e.write(line)
		e.press(tcell.KeyEnter)
	}
	e.write("]")
	assert.Equal(t, "[\n\t[\n\t\t[1]\n\t]\n]", e.text())
	e.press(tcell.KeyCtrlZ)
	assert.Equal(t, "[\n\t[\n\t\t[1]\n\t]\n\t", e.text())

	e = start(t, "[/*\n  \n*/]")
	e.press(tcell.KeyDown, tcell.KeyEnd)
	e.write("]")
	assert.Equal(t, "[/*\n  ]\n*/]", e.text())
}

func TestAByteOrderMarkTakesNoColumn(t *testing.T) {
	e := start(t, bom+"[1 2]")
	assert.Equal(t, `1:4: expected "," or "]", found number 2`, e.describe(e.doc.Root().Diagnostics()[0]))
}

func TestTabIndentsASelection(t *testing.T) {
	e := startAs(t, "a.py", "", "if a:\n  b\n\nc\nd\n")
	e.moveTo(7, false)
	e.moveTo(13, true)
	e.press(tcell.KeyTab)
	assert.Equal(t, "if a:\n    b\n\n  c\nd\n", e.text())
	e.press(tcell.KeyBacktab, tcell.KeyCtrlT)
	assert.Equal(t, "if a:\n#   b\n\n# c\nd\n", e.text())
}

func TestALineStepsBackAtItsColon(t *testing.T) {
	for name, c := range map[string]struct{ text, typed, want string }{
		"a.py": {"if a:\n  b", "else:", "if a:\n  b\nelse:"},
		"b.py": {"if a:\n  b", "c[1:", "if a:\n  b\n  c[1:"},
		"a.go": {"package p\nfunc f() {\n\tswitch {\n\tcase a:\n\t\tb()", "case c:", "package p\nfunc f() {\n\tswitch {\n\tcase a:\n\t\tb()\n\tcase c:"},
	} {
		e := startAs(t, name, "", c.text)
		e.moveTo(len(c.text), false)
		e.press(tcell.KeyEnter)
		e.write(c.typed)
		assert.Equal(t, c.want, e.text())
	}
}

func TestOnlyALanguageHasMistakes(t *testing.T) {
	for grammar, want := range map[string]bool{"": false, "../lua/lua.holly": true} {
		e := startAs(t, "notes.txt", grammar, "1) it's so :(")
		assert.Equal(t, want, slices.Collect(e.mistakesIn(e.doc.Root().FullSpan())) != nil)
	}
}
