// Toyc runs a program in Toy C, a language that toyc.holly defines. The parser
// and the typed nodes are generated, and the interpreter walks those.
//
//	go run ./examples/toyc examples/toyc/sample.tc
//
// With -fmt it prints the program formatted, by the formatter in format.go.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
)

//go:generate go run github.com/holly-syntax/holly/cmd/holly gen toyc.holly

func main() {
	formats := flag.Bool("fmt", false, "print the program formatted, in place of running it")
	if flag.Parse(); flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: toyc [-fmt] FILE")
		os.Exit(2)
	}
	src, err := os.ReadFile(flag.Arg(0))
	if err == nil && *formats {
		err = printFormatted(string(src), os.Stdout)
	} else if err == nil {
		err = run(flag.Arg(0), string(src), os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// run runs a program, unless it has syntax errors.
func run(name, src string, out io.Writer) error {
	root, err := Language.Parse(src)
	if err != nil {
		return err
	}
	mistakes := root.Diagnostics()
	if len(mistakes) == 0 {
		mistakes = interpret(Program{root}, out)
	}
	var errs []error
	for _, d := range mistakes {
		errs = append(errs, fmt.Errorf("%s:%v: %s", name, root.Location(d.Span.Start), d.Message))
	}
	return errors.Join(errs...)
}
