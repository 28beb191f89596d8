// Holly parses, checks, searches, rewrites and formats source files, and serves
// editors. Run "holly help" for its commands.
//
// Results go to standard output and all else to standard error. The exit code is
// 0 when done; 1 for syntax errors, no match, or something skipped or refused;
// and 2 for wrong usage or a file that cannot be read or written.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/holly-syntax/holly/files"
	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/workspace"
)

// A status is an exit code. Of two, the higher is the worse.
type status int

const (
	done     status = iota
	findings        // syntax errors, no match, or something skipped or refused
	failure         // wrong usage, or I/O
)

// An app is one run of the command.
type app struct {
	workspace      workspace.Workspace // as the flags have set it up
	stdout, stderr stream
	status         status
	total          counts
	progress       progress
}

// A stream is an output, and what may be written to it.
type stream struct {
	*bufio.Writer
	terminal, colour bool
}

func newStream(w io.Writer) stream {
	file, ok := w.(*os.File)
	terminal := ok && term.IsTerminal(int(file.Fd()))
	color := terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return stream{bufio.NewWriterSize(w, 64<<10), terminal, color}
}

func main() {
	files.CleanUpOnInterrupt()
	collectLess()
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// ballast counts as kept, and takes no memory as it is never touched.
var ballast []byte //nolint:unused // only the collector reads it

// collectLess keeps the collector from running every few megabytes, as it would since the command keeps
// little but the files at hand. To allocate the ballast starts a collection, so that waits for the first,
// which a short run never reaches.
func collectLess() {
	const firstAt64MB = 1600
	usual := debug.SetGCPercent(firstAt64MB)
	if usual != 100 { // the user has set GOGC
		debug.SetGCPercent(usual)
		return
	}
	runtime.AddCleanup(new([64]byte), func(percent int) {
		ballast = make([]byte, 32<<20)
		debug.SetGCPercent(percent)
	}, usual)
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdout: newStream(stdout), stderr: newStream(stderr)}
	a.progress = progress{out: a.stderr, next: time.Now().Add(time.Second)}
	a.workspace = workspace.Workspace{Languages: lang.All(), Stdin: stdin, Progress: a.progress.show}
	root := a.command()
	root.SetArgs(args)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	err := root.Execute()
	if flushed := a.flush(); err == nil {
		err = flushed
	}
	if err != nil && !errors.Is(err, syscall.EPIPE) {
		fmt.Fprintf(stderr, "holly: %v\n", withAdvice(err))
		return int(failure)
	}
	return int(a.status)
}

func (a *app) command() *cobra.Command {
	root := &cobra.Command{
		Use:   "holly",
		Short: "Parse, check, search, rewrite and format source files, losing nothing",
		Long: `Parse, check, search, rewrite and format source files, losing nothing.

The language of a file comes from its name, or from a flag. "-" is standard input.
Exit codes: 0 done; 1 syntax errors, no match, or something skipped or refused;
2 wrong usage or I/O.`,
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error { return usageError(cmd, err) })
	root.AddCommand(
		a.parseCommand(),
		a.tokensCommand(),
		a.checkCommand(),
		a.searchCommand(),
		a.rewriteCommand(),
		a.scanCommand(),
		a.testCommand(),
		a.genCommand(),
		a.fmtCommand(),
		a.lspCommand(),
	)
	for _, c := range configCommands {
		root.AddCommand(a.configCommand(c))
	}
	return root
}

// flush writes out what is buffered, and returns the first error that standard
// output has had.
func (a *app) flush() error {
	err := a.stdout.Flush()
	_ = a.stderr.Flush() // there is nowhere to report this
	return err
}

// worsen raises the exit code to at least s.
func (a *app) worsen(s status) { a.status = max(a.status, s) }

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nusage: %s", err, cmd.UseLine())
}

// withUsage adds the command's usage line to the error of a check of arguments.
func withUsage(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if err := check(cmd, args); err != nil {
			return usageError(cmd, err)
		}
		return nil
	}
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
