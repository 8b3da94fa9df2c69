package live

import (
	"net/http"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
)

func TestNoOtherSiteCanReadFrameOrJoinThePage(t *testing.T) {
	b, err := newBrowser(Page{}, t.Logf)
	assert.NoError(t, err)
	defer b.close()
	assert.Mentions(t, b.url, "http://127.0.0.1:")
	get := func(path, host string, header http.Header) (status int, policy string) {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, b.url+path, nil)
		assert.NoError(t, err)
		request.Host, request.Header = host, header
		response, err := http.DefaultClient.Do(request)
		assert.NoError(t, err)
		assert.NoError(t, response.Body.Close())
		return response.StatusCode, response.Header.Get("Content-Security-Policy")
	}

	_, policy := get("", "localhost", nil)
	assert.Equal(t, policy, "frame-ancestors 'self'")
	status, _ := get("", "other.example", nil)
	assert.Equal(t, status, http.StatusMisdirectedRequest)
	for origin, want := range map[string]int{
		"http://localhost:8800": http.StatusSwitchingProtocols, "http://localhost:8801": http.StatusForbidden, "http://other.example": http.StatusForbidden,
	} {
		status, _ = get("tickwork-dev", "localhost:8800", http.Header{
			"Origin": {origin}, "Connection": {"Upgrade"}, "Upgrade": {"websocket"},
			"Sec-Websocket-Version": {"13"}, "Sec-Websocket-Key": {"AAAAAAAAAAAAAAAAAAAAAA=="},
		})
		assert.Equal(t, status, want)
	}
}
