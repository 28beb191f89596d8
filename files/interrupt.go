package files

import (
	"errors"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
)

var (
	// writing is read-locked by each Write while it may have temporary files.
	// The signal handler locks it, and never unlocks it.
	writing sync.RWMutex

	// interrupted is set once the signal handler has begun to end the program.
	interrupted atomic.Bool

	errInterrupted = errors.New("interrupted")
	handlerOnce    sync.Once
)

// CleanUpOnInterrupt makes Ctrl-C and SIGTERM leave no temporary file. Call it
// once, at the start of main. The signal still ends the program, but first each
// [Write] in progress removes its copies or, if it has begun to replace files,
// finishes. So it still makes all of its changes or none.
//
// A program that handles these signals itself should not call it, and should let
// Write return before it exits. Without this call, the package leaves signals
// alone.
func CleanUpOnInterrupt() {
	handlerOnce.Do(func() {
		signals := make(chan os.Signal, 1)
		for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
			if !signal.Ignored(s) { // as Ctrl-C is, for a script's background job
				signal.Notify(signals, s)
			}
		}
		go func() { exitAfterWrites(<-signals) }()
	})
}

// exitAfterWrites ends the program by the signal itself, so that a shell stops
// the loop or the script that ran it. Windows cannot send one.
func exitAfterWrites(s os.Signal) {
	const statusOfCtrlC = 130
	interrupted.Store(true)
	writing.Lock()
	signal.Reset(s)
	self, err := os.FindProcess(os.Getpid())
	if err != nil || self.Signal(s) != nil {
		os.Exit(statusOfCtrlC)
	}
}

// deferInterrupt runs write, and keeps the signal handler waiting until it is
// done. After a signal it does not return, since the program is about to end.
func deferInterrupt(write func() error) error {
	writing.RLock()
	err := write()
	writing.RUnlock()
	if interrupted.Load() {
		select {}
	}
	return err
}
