package energy

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/energy/powerlog"
)

const (
	// maxWatts is more than any one counter's zone draws. A step that implies more,
	// even allowing for a counter that lags by maxLag, is a reset.
	maxWatts = 2000
	maxLag   = 100 * time.Millisecond
	// Over more than maxGap, a counter may have wrapped twice.
	maxGap = 10 * time.Second
	// A counter is read twice in the shortest time in which it can wrap, but within
	// these bounds. A gauge is read as often as a counter ever is.
	minPeriod, maxPeriod = 20 * time.Millisecond, time.Second
	// A reading is tried so many times if it fails, or if it takes over slowRead,
	// which leaves its time in doubt.
	attempts = 3
	slowRead = 2 * time.Millisecond
)

// A Recorder reads a meter from a race's first window until it is stopped.
type Recorder struct {
	meter   *Meter
	begin   sync.Once
	stop    chan struct{}
	polling sync.WaitGroup

	mutex sync.Mutex
	last  reading
	spans []powerlog.Span
	// fault is why the first reading or step was dropped.
	fault error
}

// A reading has a figure from each sensor.
type reading struct {
	at     time.Time
	values []float64
}

// Record returns a recorder whose [Recorder.Read] is to be the race's OnEdge.
func (m *Meter) Record() *Recorder { return &Recorder{meter: m, stop: make(chan struct{})} }

func (m *Meter) period() time.Duration {
	if !m.counts || m.lag > 0 {
		return minPeriod
	}
	period := maxPeriod
	for _, s := range m.sensors {
		shortestWrap := s.wrapsAt / maxWatts
		seconds := min(shortestWrap/2, maxPeriod.Seconds())
		period = min(period, time.Duration(seconds*float64(time.Second)))
	}
	return max(period, minPeriod)
}

// Read takes a reading now. The first call also starts regular ones.
func (r *Recorder) Read() {
	r.begin.Do(func() { r.polling.Go(r.poll) })
	r.mutex.Lock()
	defer r.mutex.Unlock()
	now, err := r.meter.read()
	if err != nil {
		r.fault = cmp.Or(r.fault, err)
		// A counter's next reading makes up for this one. A gauge's does not.
		if !r.meter.counts {
			r.last = reading{}
		}
		return
	}
	switch {
	case r.last.values == nil:
		r.last = now
	case r.meter.counts && r.meter.lag > 0 && slices.Equal(now.values, r.last.values):
		// A slow counter's spans go from one update to the next.
	case now.at.Sub(r.last.at) < time.Microsecond:
		// Unix seconds cannot tell the two readings apart.
	default:
		r.addSpan(now)
		r.last = now
	}
}

// addSpan records the power from the last reading to this one.
func (r *Recorder) addSpan(now reading) {
	span, err := r.meter.between(r.last, now)
	if err != nil {
		r.fault = cmp.Or(r.fault, err)
		return
	}
	r.spans = append(r.spans, span)
}

func (r *Recorder) poll() {
	ticker := time.NewTicker(r.meter.period())
	defer ticker.Stop()
	for {
		select {
		case <-r.stop:
			return
		case <-ticker.C:
			r.Read()
		}
	}
}

func (m *Meter) read() (now reading, err error) {
	now.values = make([]float64, len(m.sensors))
	for range attempts {
		began := time.Now()
		for i, s := range m.sensors {
			now.values[i], err = s.read()
			if err != nil {
				return reading{}, err
			}
		}
		// The wall clock, unlike the monotonic one, runs on while the machine sleeps.
		now.at = time.Now().Round(0)
		if !m.counts || time.Since(began) < slowRead {
			break
		}
	}
	return now, nil
}

// between returns the power between two readings.
func (m *Meter) between(before, now reading) (powerlog.Span, error) {
	span := powerlog.Span{Start: powerlog.Seconds(before.at), End: powerlog.Seconds(now.at)}
	length := now.at.Sub(before.at)
	if length > maxGap+m.lag {
		return span, fmt.Errorf("the meter could not be read for %v", length.Round(time.Second))
	}
	if !m.counts {
		span.StartWatts = floats.Sum(before.values)
		span.EndWatts = floats.Sum(now.values)
		return span, nil
	}
	steps := make([]float64, len(m.sensors))
	for i, s := range m.sensors {
		steps[i] = now.values[i] - before.values[i]
		if steps[i] < 0 {
			steps[i] += s.wrapsAt
		}
		switch {
		case steps[i] < 0:
			return span, errors.New("a counter fell, and its range is unknown")
		case steps[i] > maxWatts*(length+maxLag+m.lag).Seconds():
			return span, errors.New("a counter jumped, as after a reset")
		case length > maxPeriod && s.wrapsAt > 0 && s.wrapsAt < maxWatts*length.Seconds():
			return span, fmt.Errorf("a counter may have wrapped twice in the %v between two readings", length.Round(time.Second))
		}
	}
	joules := floats.Sum(steps)
	if m.redundant {
		joules = slices.Max(steps)
	}
	span.StartWatts = joules / (span.End - span.Start)
	span.EndWatts = span.StartWatts
	return span, nil
}

// Stop ends the readings, and gives the ops of results, which may be nil, their energy.
func (r *Recorder) Stop(results *bench.Results) {
	r.Read()
	close(r.stop)
	r.polling.Wait()
	if results == nil {
		return
	}
	t := newTally(results)
	for _, span := range r.spansFor(t) {
		t.add(span)
	}
	missing := t.measure(r.meter.counts || r.meter.lag > 0)
	t.write(r.meter.Source)
	if r.fault != nil && len(missing.rows[notCovered])+len(missing.rows[tooFewSamples]) > 0 {
		warn(results, fmt.Sprintf("Readings of %s were dropped: %v.", r.meter.Source, r.fault))
	}
	missing.warn(results, "meter")
	if len(t.windows) > 0 && t.windows[0].end-t.windows[0].start < r.meter.minWindow().Seconds() {
		warn(results, fmt.Sprintf("This meter is slow, and windows under %v give no figure. Raise --time.", r.meter.minWindow()))
	}
}

// spansFor returns the spans to lay over a tally's windows. A slow meter has one for each.
func (r *Recorder) spansFor(t *tally) (spans []powerlog.Span) {
	if r.meter.lag == 0 {
		return r.spans
	}
	for _, s := range t.windows {
		if span, ok := r.meter.settledSpan(r.spans, s.start, s.end); ok {
			spans = append(spans, span)
		}
	}
	return spans
}
