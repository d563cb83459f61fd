package energy

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/keyrace/keyrace/bench"
)

const (
	// defaultTime is how long each op runs in its windows, of which it has up to windowsPerOp.
	defaultTime  = 10 * time.Second
	windowsPerOp = 3
	// maxSliceTime is the most of the user's time for an op that also goes to timing it.
	maxSliceTime = time.Second
)

// A Measurement gives the ops of one race their energy.
type Measurement struct {
	// Absent is why there is no meter, if there is none. The race then only records
	// its windows, so that a log can be laid over them.
	Absent Absent

	recorder *Recorder
}

// Attach opens the meter, and adds it and windows to a race's options. Unless
// options.Time is set, each op runs for opTime, or for a default if that is zero.
// [Measurement.Finish] must be called after the race.
func (r Request) Attach(options *bench.Options, opTime time.Duration) (*Measurement, error) {
	meter, err := r.Open()
	absent, isAbsent := errors.AsType[Absent](err)
	if err != nil && !isAbsent {
		return nil, err
	}
	asked := options.Time
	options.Time = min(asked, maxSliceTime)
	options.Windows = cmp.Or(asked, opTime, defaultTime)
	if isAbsent {
		return &Measurement{Absent: absent}, nil
	}
	// The idle windows take a part of an op's time too.
	needed := (windowsPerOp + 1) * meter.minWindow()
	if asked > 0 && asked < needed {
		meter.Close()
		return nil, fmt.Errorf("the meter (%s) is too slow for --time %v; give at least %v, or leave --time out", meter.Source, asked, needed)
	}
	options.Windows = max(options.Windows, needed)
	recorder := meter.Record()
	options.OnEdge = recorder.Read
	return &Measurement{recorder: recorder}, nil
}

// Finish closes the meter, and gives the ops of results, which may be nil, their energy.
func (m *Measurement) Finish(results *bench.Results) {
	switch {
	case m.recorder != nil:
		m.recorder.Stop(results)
		m.recorder.meter.Close()
	case results != nil:
		warn(results, fmt.Sprintf("There is no meter to read (%v), so energy is not measured. %s", m.Absent, Advice()))
	}
}
