package rotation

import (
	"testing"
	"time"
)

func TestSlowInputsMakeASmallerPool(t *testing.T) {
	for cost, want := range map[time.Duration]int{
		time.Microsecond: 16, 10 * time.Millisecond: 4, 500 * time.Millisecond: 2, time.Second: 1,
	} {
		var clock time.Duration
		inputs := 0
		err := Fill(func() time.Duration { return clock }, func(int) error {
			clock += cost
			inputs++
			return nil
		})
		if err != nil || inputs != want {
			t.Errorf("at %v each: %d inputs, want %d; error %v", cost, inputs, want, err)
		}
	}
}
