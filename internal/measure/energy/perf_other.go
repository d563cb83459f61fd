//go:build !linux

package energy

import "errors"

func openEvent(uint32, uint64, int, float64) (sensor, error) {
	return sensor{}, errors.New("only Linux has perf events")
}
