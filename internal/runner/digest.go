package runner

import (
	"encoding/binary"
	"fmt"

	"github.com/zeebo/xxh3"

	"github.com/tickwork/tickwork/internal/core"
)

// digest writes all that is in a run's record, in the quick form of a checksum.
func (r *Runner) digest(e *core.Encoder, h core.Handle) {
	at := &r.runs[h.Index()]
	script, mark := r.scripts[at.script], at.mark
	if r.stepOf(at).Branches != nil {
		mark = 0
	}
	if !r.isBranch(at) {
		locals := script.locals.Encode(e, at.locals)
		e.Bytes = append(e.Bytes, locals...)
	}
	for _, n := range [...]uint64{
		uint64(h), uint64(at.entity), uint64(at.parent), uint64(at.task), uint64(r.follow(at.joins)), mark, script.digestOf(at.step),
	} {
		e.Bytes = binary.LittleEndian.AppendUint64(e.Bytes, n)
	}
}

// digestOf stands for the names in the record of any run at a step.
func (s *Script) digestOf(step int32) uint64 {
	if s.digests == nil {
		for i, step := range s.steps {
			place := fmt.Sprint(i, s.shape)
			if step.Label != "" {
				place = step.Label
			}
			s.digests = append(s.digests, xxh3.HashString(fmt.Sprintln(s.def.Name(), step.Op, place)))
		}
	}
	return s.digests[step]
}
