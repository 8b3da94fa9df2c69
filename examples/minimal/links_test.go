package main

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestAGameLinksNoReaderPhysicsSoundOrNetworkThatItDoesNotUse(t *testing.T) {
	packages, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil || !strings.Contains(string(packages), "tickwork/host\n") {
		t.Fatalf("the host is not among the packages: %v\n%s", err, packages)
	}
	unused := regexp.MustCompile(`(?m)^.*(tickwork/(level|physics|audio|netplay|relay|assets)|zstd|websocket).*$`)
	if found := unused.FindAllString(string(packages), -1); found != nil {
		t.Errorf("it links %q", found)
	}
}
