package audio

import (
	"encoding/binary"
	"io"
	"math"
	"time"
)

// Rate is the number of frames in a second of a mixer's output.
const Rate = 48000

// Changes take effect between blocks, and glide over one so that they do not click.
const (
	blockTime   = 5 * time.Millisecond
	blockFrames = 240
	frameBytes  = 8
)

type block [blockFrames]frame

// output is the last block that was mixed.
type output struct {
	mixed   block
	encoded [blockFrames * frameBytes]byte
	unread  []byte
	// reduction is the fraction by which the limiter lowers the volume.
	reduction float32
}

// Read fills p with the mix: [Rate] frames a second, each a left and a right
// float32, little-endian, from -1 to 1. Reading is what makes sounds advance, so
// read only a mixer from [New]. After [Mixer.Close] it returns [io.EOF].
func (m *Mixer) Read(p []byte) (n int, err error) {
	for n < len(p) {
		if m.isClosed() {
			return n, io.EOF
		}
		copied, faults := m.readBlock(p[n:])
		n += copied
		for _, fault := range faults {
			m.report(fault)
		}
	}
	return n, nil
}

func (m *Mixer) readBlock(p []byte) (n int, faults []error) {
	m.lock.Lock()
	defer m.lock.Unlock()
	if len(m.unread) == 0 {
		faults = m.mixBlock()
		m.encode()
	}
	n = copy(p, m.unread)
	m.unread = m.unread[n:]
	return n, faults
}

func (m *Mixer) mixBlock() (faults []error) {
	m.mixed = block{}
	for i := range m.voices {
		v := &m.voices[i]
		switch {
		case !v.held && !v.stopping:
			v.fade = min(max(v.fade+v.fadeStep, 0), 1)
			v.stopping = v.fade == 0
			v.mix(&m.mixed, m.gainOf(v))
		case !v.silent():
			v.mix(&m.mixed, frame{})
		}
		if v.err != nil && v.stopping {
			faults = append(faults, v.err)
		}
	}
	m.sweep()
	return faults
}

func (m *Mixer) gainOf(v *voice) frame {
	_, pan := v.heardFrom(m.view)
	// The sine keeps the power of a cross-fade constant.
	gain := m.volume(Master) * m.loudness(&v.settings) * math.Sin(v.fade*math.Pi/2)
	return frame{float32(gain * min(1-pan, 1)), float32(gain * min(1+pan, 1))}
}

// encode passes the mix through a limiter, which changes nothing until the sum is
// too loud. It then lowers the volume at once and raises it again slowly, which
// sounds far better than clipping.
func (o *output) encode() {
	const release, negligible = 1 - 1/(0.1*Rate), 1e-6
	for i, f := range o.mixed {
		peak := max(f[0], -f[0], f[1], -f[1], 1)
		o.reduction = max(o.reduction*release, 1-1/peak)
		if o.reduction < negligible {
			o.reduction = 0
		}
		for channel, sample := range f {
			sample = min(max(sample*(1-o.reduction), -1), 1)
			binary.LittleEndian.PutUint32(o.encoded[i*frameBytes+channel*4:], math.Float32bits(sample))
		}
	}
	o.unread = o.encoded[:]
}
