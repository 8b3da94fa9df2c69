package core

import (
	"math/bits"
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"
)

// A parallel query is cut into parts by the pages that match, and never by the number
// of cores or the layout of memory. Each part has a [Job] of its own, which gathers its
// changes. So it does not matter which goroutine runs a part, or when.
const (
	fewestParts  = 64 // unless fewer pages match
	longestPart  = 16 // in pages
	cacheLineGap = 64
)

// A crew is the memory of a world's parallel queries.
type crew struct {
	jobs   []*Job // one for each part
	parts  int
	taken  atomic.Int32
	done   sync.WaitGroup
	helper func() // made once, so that starting a goroutine allocates nothing

	seed   uint64
	cursor *Cursor        // or nil, for work that is no query
	pages  int            // in a part
	visit  unsafe.Pointer // a func
}

// Parallel runs a parallel query. visit points to a func of a *Job, a Handle and a
// pointer for each of the given components.
func (w *World) Parallel(f *Filter, given int, visit unsafe.Pointer) {
	c, k := w.Begin(f, given), w.takeCrew()
	c.next = uint(len(c.Matches))
	k.cursor, k.visit = c, *(*unsafe.Pointer)(visit)
	k.pages = min(max(len(c.Matches)/fewestParts, 1), longestPart)
	k.run(w, (len(c.Matches)+k.pages-1)/k.pages)
}

// ParallelParts is [World.Parallel] for a func of a *Job and the number of a part.
func (w *World) ParallelParts(parts int, visit unsafe.Pointer) {
	w.RequireSerial()
	k := w.takeCrew()
	k.visit = *(*unsafe.Pointer)(visit)
	k.run(w, max(parts, 0))
}

// takeCrew leaves the world none, as a change that is applied may run another query.
func (w *World) takeCrew() *crew {
	if k := w.crew; k != nil {
		w.crew = nil
		return k
	}
	k := new(crew)
	k.helper = func() {
		defer k.done.Done()
		k.work()
	}
	return k
}

func (k *crew) run(w *World, parts int) {
	for len(k.jobs) < parts {
		k.jobs = append(k.jobs, &Job{world: w, crew: k})
	}
	k.parts, k.seed = parts, mix(w.rand^mix(uint64(w.tick)))
	jobs := k.jobs[:parts]
	defer func() {
		for _, j := range jobs {
			j.reset()
		}
		k.cursor, k.visit, w.crew = nil, nil, k
	}()
	k.share(w)
	drawn := false
	for _, j := range jobs {
		if j.failure != nil {
			panic(j.failure)
		}
		drawn = drawn || j.drawn
	}
	if drawn { // or the next query of this tick would get the same numbers
		w.rand = k.seed
	}
	for _, j := range jobs {
		j.apply()
	}
}

// share returns once every part has been run.
func (k *crew) share(w *World) {
	w.locks++
	w.parallel = true
	defer func() {
		k.done.Wait()
		w.locks--
		w.parallel = false
		if k.cursor != nil {
			w.End(k.cursor)
		}
	}()
	k.taken.Store(0)
	for range min(runtime.GOMAXPROCS(0), k.parts) - 1 {
		k.done.Add(1)
		go k.helper() //tickvet:ignore no result depends on who runs a part
	}
	k.work()
}

func (k *crew) work() {
	for part := int(k.taken.Add(1)) - 1; part < k.parts; part = int(k.taken.Add(1)) - 1 {
		k.runPart(k.jobs[part], part)
	}
}

// runPart stops at a panic. The other parts go on, so the state is then the same on every machine.
func (k *crew) runPart(j *Job, part int) {
	defer j.catch()
	c, visit := k.cursor, unsafe.Pointer(&k.visit)
	if c == nil {
		j.begin(MakeHandle(uint32(part), 0))
		(*(*func(*Job, int))(visit))(j, part)
		return
	}
	type p = unsafe.Pointer
	for i := part * k.pages; i < min((part+1)*k.pages, len(c.Matches)); i++ {
		m, v := &c.Matches[i], &c.values
		entities := c.Entities(m)
		for left := m.Live; left != 0; left &= left - 1 {
			e := entities.At(bits.TrailingZeros64(left))
			j.begin(e)
			switch at := e.Index(); c.given {
			case 1:
				(*(*func(*Job, Handle, p))(visit))(j, e, v[0].address(at))
			case 2:
				(*(*func(*Job, Handle, p, p))(visit))(j, e, v[0].address(at), v[1].address(at))
			case 3:
				(*(*func(*Job, Handle, p, p, p))(visit))(j, e, v[0].address(at), v[1].address(at), v[2].address(at))
			default:
				(*(*func(*Job, Handle, p, p, p, p))(visit))(j, e, v[0].address(at), v[1].address(at), v[2].address(at), v[3].address(at))
			}
		}
	}
}

// mix is the last step of SplitMix64.
func mix(z uint64) uint64 {
	z += 0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
