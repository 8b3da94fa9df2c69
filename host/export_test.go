package host

import "time"

// DrawOn is Draw for a canvas that records, so that tests need no display.
func (b *Batch) DrawOn(dst canvas) { b.draw(dst) }

// DrawOn is Draw for a canvas that records.
func (m *Tilemap) DrawOn(dst canvas, camera *Camera, elapsed time.Duration) {
	m.draw(dst, camera, elapsed)
}
