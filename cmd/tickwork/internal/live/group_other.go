//go:build !unix

package live

import "os/exec"

// inGroup leaves a command on the console, whose Ctrl+C reaches all that it starts.
func inGroup(cmd *exec.Cmd) *exec.Cmd { return cmd }

func killGroup(cmd *exec.Cmd) error { return cmd.Process.Kill() }
