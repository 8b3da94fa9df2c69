package relay

import (
	"net/http"
	"strings"
	"testing"
)

func FuzzOriginsAndAddresses(f *testing.F) {
	f.Add("*.example.com", "https://a.example.com:8080", "192.0.2.1, 2001:db8::1")
	f.Add("https://[::1]:*/", "null", "[fe80::1%eth0]:1")
	f.Fuzz(func(t *testing.T, pattern, origin, forwarded string) {
		if checkPattern(pattern) != nil {
			return
		}
		s := &Server{config: Config{Origins: []string{pattern}, AddressHeader: "Via"}}
		r := &http.Request{Host: "\x00", Header: http.Header{"Origin": {origin}, "Via": {forwarded}}}
		_, host, _ := splitPattern(pattern)
		if s.admitsPage(r) && origin != "" && !strings.ContainsAny(host+origin, "*%") && !strings.Contains(strings.ToLower(origin), host) {
			t.Errorf("%q admits %q", pattern, origin)
		}
		if network := s.networkOf(r); network.IsValid() && network.Bits() != 32 && network.Bits() != 64 {
			t.Errorf("%q is the network %v", forwarded, network)
		}
	})
}
