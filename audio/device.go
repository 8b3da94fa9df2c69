package audio

import (
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"
)

// bufferFrames is what the device holds, and what waits for it: 43 ms each. It is
// a power of two, which a browser needs on a page without HTTPS.
const bufferFrames = 2048

type device struct {
	*oto.Context
	ready chan struct{}
}

// theDevice is shared by all mixers, as a process can open only one.
var theDevice = sync.OnceValues(func() (device, error) {
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: Rate, ChannelCount: 2, Format: oto.FormatFloat32LE,
		BufferSize: bufferFrames*time.Second/Rate + 1, // oto rounds down
	})
	return device{context, ready}, err
})

// Open loads the sounds and plays their mix on the default device. A file that
// does not decode is silent, and [Config.Report] hears its name and the cause. It is an
// error if none decodes, or if two have one name. A process can open the device only
// once, so Ebitengine's package audio cannot be used beside this.
//
// Having no device is not an error: the game goes on in silence, and
// [Config.Report] hears of it once. A browser allows sound only after the first
// touch, click or key. Music waits for that, and earlier effects are dropped. The
// same holds while the tab is hidden.
func Open(config Config) (*Mixer, error) {
	m, err := New(config)
	if err != nil {
		return nil, err
	}
	m.noDevice = runtime.GOOS == "js"
	go func() {
		err := m.feedDevice()
		m.setNoDevice(true)
		if err != nil {
			m.report(fmt.Errorf("the game goes on without sound: %w", err))
		}
	}()
	return m, nil
}

// feedDevice returns when the mixer is closed or the device fails.
func (m *Mixer) feedDevice() error {
	d, err := theDevice()
	if err != nil {
		return err
	}
	select {
	case <-d.ready:
	case <-m.closed:
		return nil
	}
	if d.Err() != nil {
		return d.Err()
	}
	m.setNoDevice(false)
	player := d.NewPlayer(blockReader{m})
	defer player.PauseAndStopReading()
	player.SetBufferSize(bufferFrames * frameBytes)
	player.Play()

	check := time.NewTicker(time.Second) // oto has no other way to tell of a fault
	defer check.Stop()
	for d.Err() == nil {
		select {
		case <-check.C:
		case <-m.closed:
			return nil
		}
	}
	return d.Err()
}

func (m *Mixer) setNoDevice(noDevice bool) {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.noDevice = noDevice
}

// A blockReader gives one block at a time. oto asks for a whole buffer as soon as
// any is free, and giving that would double the delay.
type blockReader struct{ mixer *Mixer }

func (r blockReader) Read(p []byte) (int, error) {
	p, hidden := p[:min(len(p), blockFrames*frameBytes)], pageHidden()
	if r.mixer.setNoDevice(hidden); hidden {
		clear(p)
		return len(p), nil
	}
	return r.mixer.Read(p)
}
