package main

import (
	stdjson "encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/lang/json/jsonedit"
)

func init() {
	suites["tiny-library"] = tinyLibrary
	suites["tiny-command"] = tinyCommand
}

func tinyLibrary() {
	const src = `{"name": "holly", "port": 8080, "tags": ["a", "b"]}`
	data, root := []byte(src), must(json.Language.Parse(src))
	parse := func() { must(json.Language.Parse(src)) }
	row{"parse 50 bytes of JSON", "encoding/json", 1}.faster(hundred(parse), hundred(func() {
		var value any
		check(stdjson.Unmarshal(data, &value))
	}))
	for _, op := range []struct {
		name string
		work func()
	}{
		{"`Open` them", func() { must(incremental.Open(json.Language, src)) }},
		{"`Reparse` them", func() { must(incremental.Reparse(json.Language, root, insertion(len(`{"name": "h`), "x"))) }},
		{"`Set` a value in them", func() { must(jsonedit.Set(json.Language, root, "/port", "9090")) }},
	} {
		name := fmt.Sprintf("%s, which allocates %.1f KB", op.name, allocated(hundred(op.work))/100/1e3)
		row{name, "a parse of them", 4}.slower(hundred(op.work), hundred(parse))
	}
}

// hundred repeats work that takes little longer than a reading of the clock.
func hundred(work func()) func() {
	return func() {
		for range 100 {
			work()
		}
	}
}

func allocated(work func()) float64 {
	var before, after runtime.MemStats
	work()
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

func tinyCommand() {
	file := scratch("one.go")
	check(os.WriteFile(file, []byte("package p\n"), 0o600))
	holly, gofmt := hollyCommand(), goroot("bin", "gofmt")
	ours, theirs := race(func() { output(exec.Command(holly, "check", file)) },
		func() { output(exec.Command(gofmt, "-l", file)) })
	row{"check a one-line file, whole process", "gofmt", 2}.share(ours, theirs, "")
}
