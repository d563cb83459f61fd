package bench

import (
	"errors"
	"slices"
	"strconv"

	"github.com/keyrace/keyrace/internal/base/ops"
)

// DefaultMessageBytes is the usual length of what is signed or encrypted.
const DefaultMessageBytes = 32

// A MessageTimer is a [Timer] that can work on messages of any length. Only such a
// Timer can follow [Options.MessageBytes].
type MessageTimer interface {
	Timer
	// WithMessageBytes returns a timer for the same code, on messages of n bytes.
	// Each of the two timers is closed by itself.
	WithMessageBytes(n int) Timer
}

var errFixedMessage = errors.New("its timer takes only one length of message")

// contestants returns impl with the ops that it is to run on its own length of message,
// and a copy of it for each other length. Each copy is checked on its own messages.
func (r *race) contestants(impl Implementation) []*contestant {
	own := &contestant{Implementation: &impl, timer: NewTimer(impl, r.Clock)}
	var messageOps []string
	for _, op := range own.timer.Ops() {
		if !r.wants(&impl, op) {
			continue
		}
		if len(r.MessageBytes) > 0 && impl.takesAnyMessage(op) {
			messageOps = append(messageOps, op)
			if !slices.Contains(r.MessageBytes, impl.messageBytes()) {
				continue
			}
		}
		own.ops = append(own.ops, op)
	}
	all := []*contestant{own}
	for _, n := range r.MessageBytes {
		if n != impl.messageBytes() && messageOps != nil {
			all = append(all, r.resize(impl, n, messageOps))
		}
	}
	return all
}

// wants reports whether op is to be timed for impl.
func (r *race) wants(impl *Implementation, op string) bool {
	if len(r.Ops) > 0 {
		return slices.Contains(r.Ops, op)
	}
	return impl.racedByDefault(op)
}

// takesAnyMessage reports whether the race chooses op's message. An [Op] brings its own.
func (impl *Implementation) takesAnyMessage(op string) bool {
	isOwn := slices.ContainsFunc(impl.Ops, func(own Op) bool { return own.Name == op })
	return ops.TakesMessage(op) && !isOwn
}

// resize returns a contestant that runs impl's ops on messages of n bytes.
func (r *race) resize(impl Implementation, n int, messageOps []string) *contestant {
	impl.MessageBytes = n
	c := &contestant{Implementation: &impl, ops: messageOps, resized: true}
	if timer, ok := impl.Timer.(MessageTimer); ok {
		impl.Timer = timer.WithMessageBytes(n)
	} else if impl.Timer != nil {
		impl.Timer = nil
		c.fault = errFixedMessage
	}
	c.timer = NewTimer(impl, r.Clock)
	return c
}

// sameMessages reports whether two contestants are checked on the same messages. One length
// may be too long for a scheme, and that must cost only the rows of that length.
func sameMessages(a, b *contestant) bool {
	if !a.resized && !b.resized {
		return true
	}
	return a.messageBytes() == b.messageBytes()
}

// messageSuffix ends the id of a row whose message is not its implementation's own.
func messageSuffix(n int) string { return "/message=" + strconv.Itoa(n) }
