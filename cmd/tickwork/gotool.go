package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
)

// engineModule is the path of Tickwork itself.
const engineModule = "github.com/tickwork/tickwork"

// A goTool runs the go command in a folder, with more of the environment.
type goTool struct {
	dir string
	env []string
}

// run returns the standard output. An error has what the command said.
func (g goTool) run(ctx context.Context, args ...string) ([]byte, error) {
	var said bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = g.dir, &said
	cmd.Env = append(cmd.Environ(), g.env...)
	out, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case err != nil && said.Len() > 0:
		return out, fmt.Errorf("go %s failed:\n%s", args[0], strings.TrimSpace(said.String()))
	case err != nil:
		return out, fmt.Errorf("go %s: %w", args[0], err)
	}
	return out, nil
}

// decode runs a command that prints one value of JSON.
func (g goTool) decode(ctx context.Context, into any, args ...string) error {
	out, err := g.run(ctx, args...)
	if err != nil {
		return err
	}
	return json.Unmarshal(out, into)
}
