package netplay_test

import (
	"testing"
	"time"

	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/netplay/nettest"
)

// In these tests a player leaves, or is away, while the others meet or start again.

func (r *rig) rematch(peers ...*peer) {
	for _, p := range peers {
		p.SetRematch(true)
	}
	r.run(2 * time.Second)
}

func TestALaterRematchWaitsForNoOneWhoHasLeft(t *testing.T) {
	r := newRig(t)
	ann := r.meet(netplay.Host, netplay.Config{Players: 2})
	guest := netplay.Config{Players: 2, Code: ann.Code()}
	bo, cy := r.meet(netplay.Join, guest), r.meet(netplay.Join, guest)
	r.rematch(ann, bo, cy)
	r.agree(ann, bo, cy)
	assert.NoError(t, cy.Close())
	r.rematch(ann, bo)
	r.agree(ann, bo)

	assert.NoError(t, bo.Close())
	r.rematch(ann)
	assert.Equal(t, ann.Notice(), "Waiting for players: 1 of 2") // the game takes two
}

func TestAWishThatIsTakenBackWithNoConnectionDoesNotCount(t *testing.T) {
	r := newRig(t)
	ann := r.meet(netplay.Host, netplay.Config{ReadyCheck: true})
	bo := r.meet(netplay.Join, netplay.Config{Code: ann.Code()})
	ann.SetReady(true)
	r.run(time.Second)
	ann.line.Cut(time.Second)
	r.frame()
	ann.SetReady(false)
	r.run(3 * time.Second)
	bo.SetReady(true)
	r.run(time.Second)
	assert.Equal(t, []any{ann.Status(), bo.room()}, []any{netplay.Waiting, "1 2+"})
}

func TestASeatInTheWaitingRoomIsKeptUntilAnotherNeedsIt(t *testing.T) {
	r := newRig(t)
	ann := r.meet(netplay.Host, netplay.Config{Name: "Ann", Players: 2, Seats: 2, ReadyCheck: true})
	away := func() {
		ann.asleep = true // as on a phone, while she sends the code to a friend
		r.run(90 * time.Second)
	}
	away()
	r.meet(netplay.Join, netplay.Config{Name: "Bo", Code: ann.Code()})
	ann.asleep = false
	r.run(2 * time.Second)
	assert.Equal(t, []any{ann.Status(), ann.room()}, []any{netplay.Waiting, "1Ann 2Bo"})

	away()
	assert.Equal(t, r.meet(netplay.Join, netplay.Config{Code: ann.Code()}).Player(), 1)
	ann.asleep = false
	r.wantRefused(ann, "replaced")
}

func TestASessionThatIsClosedBeforeItsWelcomeHoldsNoSeat(t *testing.T) {
	r := newRig(t)
	ann := r.join(0, netplay.Config{Seats: 2})
	assert.NoError(t, r.add(100*ms, netplay.Config{}).Close())
	r.run(time.Second)
	r.agree(ann, r.join(0, netplay.Config{}))
}

func TestAQuickMatchWhoseMakerGivesNoStateIsLookedForAgain(t *testing.T) {
	for name, leave := range map[string]func(p *peer){
		"leaves": func(p *peer) { assert.NoError(t, p.Close()) },
		"hangs":  func(p *peer) { p.asleep = true },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.newGame = warWith(freight(200_000))
			maker := r.meet(netplay.QuickMatch, netplay.Config{})
			maker.line.SetQuality(nettest.Quality{Up: megabit / 4})
			ann := r.meet(netplay.QuickMatch, netplay.Config{})
			assert.Equal(t, []any{maker.Player(), ann.Status()}, []any{events.Player(1), netplay.Loading})
			leave(maker)
			r.await(ann, netplay.Waiting)
			bo := r.meet(netplay.QuickMatch, netplay.Config{})
			r.await(bo, netplay.Playing)
			r.agree(ann, bo)
		})
	}
}

func TestARematchIsNotMadeForOneWhoAskedAndIsGone(t *testing.T) {
	r := newRig(t)
	ann, bo := r.join(0, netplay.Config{}), r.join(0, netplay.Config{})
	bo.say(1)
	r.rematch(ann)
	ann.line.Cut(time.Hour)
	r.run(15 * time.Second)
	r.rematch(bo)
	r.run(time.Minute)
	assert.Equal(t, []any{bo.Status(), len(bo.tally().Last)}, []any{netplay.Playing, 0})
}
