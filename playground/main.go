// Playground builds a page on which to try holly, and serves it on loopback.
//
//	cd playground && go run .
//
// It needs npm. The page is static, and is all of the folder dist.
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const dist = "dist"

func main() {
	log.SetFlags(0)
	port := flag.Int("port", 8340, "the port to serve on; 0 takes a free one")
	onlyBuild := flag.Bool("build", false, "build the folder dist, and serve nothing")
	isBuilt := flag.Bool("built", false, "serve the folder dist as it is")
	flag.Parse()
	if !*isBuilt {
		if err := build(); err != nil {
			log.Fatal(err)
		}
	}
	if !*onlyBuild {
		log.Fatal(serve(*port))
	}
}

func build() error {
	if err := os.RemoveAll(dist); err != nil {
		return err
	}
	if err := os.CopyFS(dist, os.DirFS("static")); err != nil {
		return fmt.Errorf("%w; run this in the folder playground", err)
	}
	if err := copyRuntime(); err != nil {
		return err
	}
	wasm := exec.Command("go", "build", "-trimpath", "-ldflags=-s", "-o", filepath.Join(dist, "holly.wasm"), "./wasm")
	wasm.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	install := exec.Command("npm", "ci", "--loglevel", "error", "--no-audit", "--no-fund")
	for _, step := range []*exec.Cmd{wasm, install, exec.Command("npm", "run", "--silent", "bundle")} {
		step.Stdout, step.Stderr = os.Stderr, os.Stderr
		if err := step.Run(); err != nil {
			return fmt.Errorf("%v: %w", step, err)
		}
	}
	return nil
}

// copyRuntime copies the script that runs Go in a browser, which must be that of the compiler.
func copyRuntime() error {
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	script, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(goroot)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dist, "wasm_exec.js"), script, 0o644)
}

func serve(port int) error {
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return err
	}
	fmt.Printf("http://%v/\n", listener.Addr())
	server := http.Server{Handler: http.FileServer(http.Dir(dist)), ReadHeaderTimeout: time.Minute}
	return server.Serve(listener)
}
