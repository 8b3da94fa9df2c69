package main

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestAGameLinksNoReaderPhysicsSoundOrNetworkThatItDoesNotUse(t *testing.T) {
	packages, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil || !strings.Contains(string(packages), "tickwork/host\n") {
		t.Fatalf("the host is not among the packages: %v\n%s", err, packages)
	}
	unused := regexp.MustCompile(`(?m)^.*(tickwork/(level|physics|audio|netplay|relay|assets)|zstd|websocket|bitmapfont|ebitenui).*$`)
	if found := unused.FindAllString(string(packages), -1); found != nil {
		t.Errorf("it links %q", found)
	}
}

func TestAGameLinksNoLightsFogOrLoaderOfShadersThatItDoesNotUse(t *testing.T) {
	program := filepath.Join(t.TempDir(), "minimal")
	if said, err := exec.Command("go", "build", "-ldflags=-w", "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	symbols, err := exec.Command("go", "tool", "nm", program).Output()
	if err != nil || !strings.Contains(string(symbols), "drawing.(*HUD).Text") {
		t.Fatalf("the HUD is not among the symbols: %v", err)
	}
	unused := regexp.MustCompile(`(?m) T .*drawing\.(\(\*(Lighting|Fog)\)\.|Draw(Lights|Fog)|compile).*$`)
	if found := unused.FindAllString(string(symbols), -1); found != nil {
		t.Errorf("it links %q", found)
	}
}
