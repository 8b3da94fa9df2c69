package relay

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"strings"
)

// splitPattern takes apart one of [Config.Origins]. The scheme and the port are
// "*" where it has none.
func splitPattern(pattern string) (scheme, host, port string) {
	pattern = strings.ToLower(strings.TrimSuffix(pattern, "/"))
	scheme, host, hasScheme := strings.Cut(pattern, "://")
	if !hasScheme {
		scheme, host = "*", pattern
	}
	if host, port, err := net.SplitHostPort(host); err == nil {
		return scheme, host, port
	}
	if host, port, err := net.SplitHostPort(host + ":*"); err == nil {
		return scheme, host, port
	}
	return scheme, host, "*"
}

func checkPattern(pattern string) error {
	scheme, host, port := splitPattern(pattern)
	_, notAddress := netip.ParseAddr(host)
	const letters, digits = "abcdefghijklmnopqrstuvwxyz*", "0123456789*"
	only := func(text, allowed string) bool { return text != "" && strings.Trim(text, allowed) == "" }
	if !only(scheme, letters+"-") || !only(port, digits) || notAddress != nil && !only(host, letters+digits+".-_") {
		return fmt.Errorf("relay: the origin %q is malformed; write a host such as example.com, *.example.com or example.com:8080", pattern)
	}
	return nil
}

// admitsPage reports whether the page that opens a connection may do so. A program
// that is not a browser names none.
func (s *Server) admitsPage(r *http.Request) bool {
	origin, private := r.Header.Get("Origin"), s.isPrivate(r)
	if origin == "" || len(s.config.Origins) == 0 && !private {
		return true
	}
	page, err := url.Parse(strings.ToLower(origin))
	if err != nil {
		return false
	}
	if len(s.config.Origins) == 0 {
		return page.Hostname() == "localhost" || net.ParseIP(page.Hostname()).IsLoopback()
	}
	matches := func(pattern, text string) bool {
		matched, _ := path.Match(pattern, text) // checkPattern has seen it
		return matched
	}
	for _, pattern := range s.config.Origins {
		if scheme, host, port := splitPattern(pattern); matches(scheme, page.Scheme) && matches(host, page.Hostname()) && matches(port, portOf(page)) {
			return true
		}
	}
	return !private && strings.EqualFold(page.Host, r.Host) // on loopback, any site could point its name here
}

func portOf(page *url.URL) string {
	if page.Port() == "" {
		return map[string]string{"http": "80", "https": "443"}[page.Scheme]
	}
	return page.Port()
}

// isPrivate reports whether the relay may be meant for this machine only.
func (s *Server) isPrivate(r *http.Request) bool {
	local, isTCP := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return isTCP && local.IP.IsLoopback() && !s.public
}
