//go:build linux

// Shapes runs holly on awkward inputs of growing size, each run in a process of
// its own with a cap on memory and time. It prints every run that fails or grows
// faster than its input, and then the worst figures of each operation.
//
//	cd bench && go run ./shapes
//	cd bench && go run ./shapes -only 'go/.*chain/check' -sizes 1000000,4000000 -v
package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/parser/grammar"
	"github.com/holly-syntax/holly/syntax"
)

var (
	only    = flag.String("only", "", "run only the cases whose language/shape/operation matches")
	sizes   = flag.String("sizes", "100000,1000000,10000000", "the sizes of the inputs, in bytes")
	verbose = flag.Bool("v", false, "print every case")
	edit    = flag.Int("edit", -1, "edit the file that is the argument, as the language with this index (the program calls itself so)")
)

const (
	// A run may take this much, and a GiB and a second more for each MB of input
	// past the first four.
	addressSpace = 4 << 30
	timeLimit    = 30 * time.Second

	// slack is how many times faster than its input a cost may grow.
	slack = 3
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if *edit >= 0 {
		editFile(subjects()[*edit], flag.Arg(0))
		return
	}
	dir := must(os.MkdirTemp("", "holly-shapes"))
	r := runner{holly: filepath.Join(dir, "holly"), file: filepath.Join(dir, "input"), filter: regexp.MustCompile(*only), worst: map[string]*worst{}}
	must(exec.Command("go", "-C", "..", "build", "-o", r.holly, "./cmd/holly").Output())
	for i, s := range subjects() {
		r.runSubject(i, s)
	}
	fmt.Printf("\n%d cases, %d at fault. At the largest size:\n", r.cases, r.faults)
	for _, operation := range []string{"parse", "dump", "tokens", "check", "edit", "search", "rewrite", "scan", "fmt", "set"} {
		if w := r.worst[operation]; w != nil {
			fmt.Printf("%-7s at most %.1f s (%s) and %d MB (%s)\n", operation, w.time.Seconds(), w.slowest, w.memory>>20, w.largest)
		}
	}
	if err := os.RemoveAll(dir); err != nil || r.faults > 0 {
		os.Exit(1)
	}
}

// editFile opens a file, types at its start, middle and end, and undoes that.
func editFile(s subject, path string) {
	if s.lang == nil {
		s.lang = must(grammar.Load(string(must(os.ReadFile(s.grammar))), grammar.Funcs{})).Language
	}
	src := string(must(os.ReadFile(path)))
	doc := must(incremental.Open(s.lang, src))
	for _, at := range []int{0, len(src) / 2, len(src)} {
		must(doc.Edit(syntax.Edit{Span: syntax.Span{Start: at, End: at}, Text: "1"}))
		doc.Undo()
	}
	if doc.Root().FullText() != src {
		panic("the text did not come back")
	}
}

// A cost is the processor time and the peak memory of a run.
type cost struct {
	time   time.Duration
	memory int
}

type worst struct {
	cost
	slowest, largest string
}

type runner struct {
	holly, file   string
	filter        *regexp.Regexp
	cases, faults int
	worst         map[string]*worst
}

func (r *runner) runSubject(index int, s subject) {
	name, choose := "toyc", "--grammar="+s.grammar
	if s.lang != nil {
		name, choose = s.lang.Name(), "--lang="+s.lang.Name()
	}
	commands := [][]string{
		{"parse", r.holly, "parse", choose, "--format=text"},
		{"dump", r.holly, "parse", choose, "--format=json"},
		{"tokens", r.holly, "tokens", choose},
		{"check", r.holly, "check", choose},
		{"edit", os.Args[0], "-edit", strconv.Itoa(index)},
		{"search", r.holly, "search", choose, s.pattern},
		{"rewrite", r.holly, "rewrite", choose, s.pattern, s.template},
		{"scan", r.holly, "scan", choose, "--rules", r.writeRule(s)},
	}
	if family := strings.TrimSuffix(name, "5"); family == "json" || family == "yaml" || family == "toml" {
		set := []string{"set", r.holly, family, "set", "/a", "2"}
		if family == "yaml" {
			set = append(set, "--doc=0")
		}
		commands = append(commands, set)
	}
	if s.formats {
		commands = append(commands, []string{"fmt", r.holly, "fmt", choose})
	}
	for _, shape := range s.shapes {
		for _, command := range commands {
			if title := name + "/" + shape.name + "/" + command[0]; r.filter.MatchString(title) {
				r.runCase(title, command[0], shape, append(command[1:], r.file))
			}
		}
	}
}

// writeRule writes a rule file that finds the subject's pattern, and returns its path.
func (r *runner) writeRule(s subject) string {
	folder := filepath.Dir(r.file)
	language := must(filepath.Rel(folder, must(filepath.Abs(s.grammar))))
	if s.lang != nil {
		language = s.lang.Name()
	}
	rule := fmt.Sprintf("id: a\nlanguage: %q\nrule: {pattern: %q}\n", language, s.pattern)
	path := filepath.Join(folder, "rule.yml")
	if err := os.WriteFile(path, []byte(rule), 0o600); err != nil {
		log.Fatal(err)
	}
	return path
}

func (r *runner) runCase(title, operation string, s shape, command []string) {
	var (
		line, fault string
		last        cost
		lastSize    int
	)
	for field := range strings.SplitSeq(*sizes, ",") {
		size := must(strconv.Atoi(field))
		if err := os.WriteFile(r.file, []byte(s.text(size)), 0o600); err != nil {
			log.Fatal(err)
		}
		var c cost
		c, fault = measure(command, size)
		line += fmt.Sprintf("  %.2f s %d MB", c.time.Seconds(), c.memory>>20)
		const noise = 20 * time.Millisecond
		if growth := slack * size / max(lastSize, 1); fault == "" && lastSize > 0 &&
			(c.time > time.Duration(growth)*max(last.time, noise) || c.memory > growth*last.memory) {
			fault = "grows faster than its input"
		}
		if last, lastSize = c, size; fault != "" {
			r.faults++
			break
		}
	}
	if r.cases++; fault != "" || *verbose {
		fmt.Printf("%-50s%s  %s\n", title, line, fault)
	}
	if r.worst[operation] == nil {
		r.worst[operation] = new(worst)
	}
	w := r.worst[operation]
	if last.time > w.time {
		w.time, w.slowest = last.time, title
	}
	if last.memory > w.memory {
		w.memory, w.largest = last.memory, title
	}
}

// measure runs a command under the caps, and says what went wrong, if anything.
func measure(command []string, size int) (c cost, fault string) {
	extra := max(size>>20-4, 0)
	ctx, cancel := context.WithTimeout(context.Background(), timeLimit+time.Duration(extra)*time.Second)
	defer cancel()
	capped := fmt.Sprintf(`ulimit -v %d; exec "$@"`, (addressSpace+extra<<30)>>10)
	cmd := exec.CommandContext(ctx, "sh", append([]string{"-c", capped, "sh"}, command...)...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	_ = cmd.Run() // the exit code is read below
	state := cmd.ProcessState
	c = cost{state.UserTime() + state.SystemTime(), int(state.SysUsage().(*syscall.Rusage).Maxrss) << 10}
	isRefusal := state.ExitCode() == 2 && !strings.Contains(stderr.String(), "goroutine ") && command[1] == "scan"
	if code := state.ExitCode(); code != 0 && code != 1 && !isRefusal { // scan gives 2 for a file that does not parse
		message, _, _ := strings.Cut(stderr.String(), "\n")
		fault = fmt.Sprintf("%v: %.100s", state, message)
	}
	return c, fault
}
