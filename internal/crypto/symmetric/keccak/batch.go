package keccak

import "encoding/binary"

// Numbers holds a 16-bit number for each lane.
type Numbers uint64

// Add gives a number to a lane that has none.
func (n *Numbers) Add(lane int, number uint16) { *n |= Numbers(number) << (uint(lane) % Width * 16) }

// FirstLanes returns the set of the lowest count lanes.
func FirstLanes(count int) Mask { return 1<<(count&7) - 1 }

// StartBatch begins a SHAKE in the lowest count lanes, each on the seed and then the two
// bytes of its number, the low one first. The seed has 32 or 64 bytes. The other lanes
// go on as they are.
func (l *Lanes) StartBatch(count int, f Function, seed []byte, numbers Numbers) {
	if len(seed) != 32 && len(seed) != 64 {
		panic("keccak: StartBatch with a seed of another size")
	}
	startBatch(l, count, f, seed, numbers)
}

func startBatchGeneric(l *Lanes, count int, f Function, seed []byte, numbers Numbers) {
	var message [64 + 2]byte
	copy(message[:], seed)
	for lane := range count {
		binary.LittleEndian.PutUint16(message[len(seed):], uint16(numbers>>(16*lane)))
		l.Start(lane, f, message[:len(seed)+2])
	}
}

// SqueezeBlocks is [Lanes.SqueezeBlock] for all four lanes.
func (l *Lanes) SqueezeBlocks(a, b, c, d *[Rate256]byte) { squeezeBlocks(l, a, b, c, d) }

func squeezeBlocksGeneric(l *Lanes, a, b, c, d *[Rate256]byte) {
	l.SqueezeBlock(0, a)
	l.SqueezeBlock(1, b)
	l.SqueezeBlock(2, c)
	l.SqueezeBlock(3, d)
}
