//go:build unix

package files

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// signalChild starts the child, sends it a signal once it has made so many
// copies, and returns how it ended. The child says "started" first.
func signalChild(t *testing.T, s syscall.Signal, copies int) syscall.WaitStatus {
	cmd := child(t)
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	line, _ := bufio.NewReader(out).ReadString('\n')
	require.Equal(t, "started\n", line)
	ended := make(chan error, 1)
	go func() {
		_, err := io.Copy(io.Discard, out)
		ended <- err
	}()
	for found := []string(nil); len(found) < copies && len(ended) == 0; {
		found, err = filepath.Glob(".holly-*")
		require.NoError(t, err)
	}
	require.NoError(t, cmd.Process.Signal(s))
	require.NoError(t, <-ended)
	_ = cmd.Wait() // the status tells
	return cmd.ProcessState.Sys().(syscall.WaitStatus)
}

// takeInterrupts lets children take Ctrl-C even if this process was started with
// it ignored, as a background job is.
func takeInterrupts(t *testing.T) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	t.Cleanup(func() { signal.Stop(signals) })
}

func TestInterruptLeavesNoCopyAndAllOrNoChanges(t *testing.T) {
	groups := [][]string{{"a1", "a2", "a3", "a4"}, {"b1", "b2", "b3", "b4"}}
	if os.Getenv("HOLLY_CHILD") != "" {
		CleanUpOnInterrupt()
		fmt.Println("started")
		for _, names := range groups {
			go func() {
				for from, to := "old", "new"; ; from, to = to, from {
					var changes []Change
					for _, name := range names {
						changes = append(changes, Change{name, from, to})
					}
					if err := Write(changes...); err != nil {
						panic(err)
					}
				}
			}()
		}
		select {}
	}
	takeInterrupts(t)
	names := slices.Concat(groups...)
	for round := range 20 {
		inFolder(t, names...)
		s := []syscall.Signal{syscall.SIGINT, syscall.SIGTERM}[round%2]
		status := signalChild(t, s, 1+round%4)
		assert.Equal(t, s, status.Signal())
		texts := contents(t)
		require.Equal(t, names, slices.Sorted(maps.Keys(texts)))
		for _, group := range groups {
			for _, name := range group {
				assert.Equal(t, texts[group[0]], texts[name])
			}
		}
	}
}

func TestAProgramKeepsItsOwnSignalHandling(t *testing.T) {
	if os.Getenv("HOLLY_CHILD") != "" {
		signals := make(chan os.Signal, 2)
		signal.Notify(signals, syscall.SIGTERM)
		fmt.Println("started")
		for from, to := "old", "new"; len(signals) == 0; from, to = to, from {
			require.NoError(t, Write(Change{"a", from, to}))
		}
		require.NoError(t, Write(renew("b")))
		require.Len(t, signals, 1)
		return
	}
	inFolder(t, "a", "b")
	status := signalChild(t, syscall.SIGTERM, 1)
	assert.Zero(t, status.ExitStatus())
	assert.Len(t, contents(t), 2)
	assert.Equal(t, "new", contents(t)["b"])
}
