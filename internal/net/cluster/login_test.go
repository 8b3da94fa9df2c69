//go:build nats && linux

package cluster_test

import (
	"encoding/base64"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/nats-io/nkeys"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/check/bots"
)

// An identity is a key of NATS that is made for one test.
type identity struct {
	nkeys.KeyPair
	public, seed string
}

func newIdentity(t *testing.T, kind nkeys.PrefixByte) identity {
	pair, err := nkeys.CreatePair(kind)
	assert.NoError(t, err)
	public, err := pair.PublicKey()
	assert.NoError(t, err)
	seed, err := pair.Seed()
	assert.NoError(t, err)
	return identity{pair, public, string(seed)}
}

// issue returns a JWT. claims are the fields of its object "nats".
func (i identity) issue(t *testing.T, subject identity, claims string) string {
	encode := base64.RawURLEncoding.EncodeToString
	text := encode([]byte(`{"typ":"JWT","alg":"ed25519-nkey"}`)) + "." +
		encode(fmt.Appendf(nil, `{"iat":1,"iss":%q,"sub":%q,"nats":{"version":2,%s}}`, i.public, subject.public, claims))
	signature, err := i.Sign([]byte(text))
	assert.NoError(t, err)
	return text + "." + encode(signature)
}

func tempFile(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "file")
	assert.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestRelaysLogInByTokenKeyOrCredentials(t *testing.T) {
	t.Parallel()
	user, stranger := newIdentity(t, nkeys.PrefixByteUser), newIdentity(t, nkeys.PrefixByteUser)
	operator, system, account := newIdentity(t, nkeys.PrefixByteOperator), newIdentity(t, nkeys.PrefixByteAccount), newIdentity(t, nkeys.PrefixByteAccount)
	const (
		subjects  = `["tickwork.>", "$JS.API.>", "_INBOX.>"]` // all that docs/cluster.md asks for
		unlimited = `"subs":-1,"data":-1,"payload":-1`
		jetStream = `"mem_storage":-1,"disk_storage":-1,"streams":-1,"consumer":-1`
	)
	credentials := func(holder identity) string {
		return tempFile(t, fmt.Sprintf("-----BEGIN NATS USER JWT-----\n%s\n------END NATS USER JWT------\n\n"+
			"-----BEGIN USER NKEY SEED-----\n%s\n------END USER NKEY SEED------\n", account.issue(t, user, `"type":"user",`+unlimited), holder.seed))
	}
	for name, c := range map[string]struct{ server, right, wrong string }{
		"NATS_TOKEN": {`authorization {token: "sesame"}`, "sesame", "barley"},
		"NATS_NKEY": {
			fmt.Sprintf("authorization {users: [{nkey: %s, permissions: {publish: %s, subscribe: %[2]s}}]}", user.public, subjects),
			tempFile(t, user.seed), tempFile(t, stranger.seed),
		},
		"NATS_CREDS": {
			fmt.Sprintf("operator: %q\nsystem_account: %s\nresolver: MEMORY\nresolver_preload: {%[2]s: %q, %s: %q}",
				operator.issue(t, operator, `"type":"operator"`), system.public, operator.issue(t, system, `"type":"account"`),
				account.public, operator.issue(t, account, `"type":"account","limits":{"conn":-1,`+unlimited+`,`+jetStream+`}`)),
			credentials(user), credentials(stranger),
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, 1, "-c", tempFile(t, c.server+"\n"))
			s.addRelay(false, name+"="+c.right)
			s.addRelay(false, name+"="+c.right)
			fleet := s.play(bots.Config{Matches: 1, Players: 2, Every: time.Second / 4, Frame: time.Second / 30})
			assert.NoError(t, fleet.Finish(s.deadline()))

			refused := exec.CommandContext(s.deadline(), s.relayProgram(), "-listen", "127.0.0.1:0", "-nats", s.url())
			refused.Env = []string{name + "=" + c.wrong}
			output, _ := refused.CombinedOutput() // the status tells
			assert.Equal(t, refused.ProcessState.ExitCode(), 1)
			assert.Mentions(t, string(output), "Authorization")
		})
	}
}
