package faulty

import (
	"sync/atomic"

	"github.com/tickwork/tickwork/ecs"
)

type nest struct {
	Eggs  int
	Twigs []int
}

var (
	nests, chicks = ecs.NewComponent[nest]("nest"), ecs.NewComponent[nest]("chick")
	season        = ecs.NewResource[nest]("season")
	broods        = ecs.NewQuery1(nests)
	hatched       int
)

func (n *nest) lay() { n.Eggs++ }

func (n *nest) count(_ *ecs.Job, _ ecs.Entity, own *nest) {
	own.lay()
	n.Eggs += own.Eggs // want `writes to n, which all cores share.*in Parallel1`
}

func thaw(job *ecs.Job) {
	ecs.ReadResource(job, season).Eggs++ // want `writes through a lookup`
}

func Nests(w *ecs.World) {
	w.AddSystem("brood", func(w *ecs.World) {
		var sum int
		var laid atomic.Int64
		all, lookup, bySlot, news := season.Get(w), chicks.In(w), map[int]int{}, make(chan int, 9)
		note := func() {
			sum-- // want `writes to sum, which all cores share`
		}
		ecs.Parallel1(w, broods, func(job *ecs.Job, e ecs.Entity, own *nest) {
			local := own.Eggs + sum + all.Eggs + int(w.Tick()) + job.Rand().IntN(3)
			local++
			own.Twigs = append(own.Twigs, local)
			own.lay()
			note()
			thaw(job)
			job.Later(e, func(w *ecs.World, e ecs.Entity) { sum += chicks.Get(w, e).Eggs })
			sum++                // want `writes to sum, which all cores share`
			hatched++            // want `package variable hatched`
			laid.Add(1)          // want `writes to laid`
			all.lay()            // want `writes to all`
			bySlot[e.Slot()] = 1 // want `writes to bySlot`
			news <- 1            // want `writes to news`
			w.Despawn(e)         // want `uses w, which all cores share`
			lookup.Get(e).Eggs++ // want `uses lookup`
			chick, _ := ecs.Read(job, chicks, e)
			chick.Eggs++
			twigs := chick.Twigs
			twigs[0]++ // want `writes through a lookup`
			now := ecs.ReadResource(job, season)
			now.lay() // want `writes through a lookup`
		})
		ecs.Parallel1(w, broods, all.count)
		sums := make([]int, 4)
		ecs.ParallelParts(w, len(sums), func(_ *ecs.Job, part int) {
			sums[part]++
			sums[0]++ // want `writes to sums`
		})
	})
}
