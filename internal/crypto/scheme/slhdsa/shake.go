package slhdsa

import "github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"

func (h *hasher) walkSHAKE(links []link, steps int) {
	words := h.n >> 3
	valueAt := words + addressSize/8
	var message [maxN + addressSize + maxN]byte
	copy(message[:], h.seed[:])
	var input, state keccak.Lanes
	for len(links) > 0 {
		group := links[:min(len(links), keccak.Width)]
		for lane := range group {
			copy(message[h.n:], group[lane].address[:])
			copy(message[h.n+addressSize:], group[lane].value[:])
			input.Start(lane, keccak.SHAKE256, message[:2*h.n+addressSize])
		}
		for range steps {
			state = input
			state.Permute(keccak.FirstLanes(len(group)))
			copy(input[valueAt:], state[:words])
			for lane := range keccak.Width {
				input[valueAt-1][lane] += 1 << 56 // The address's last byte counts the steps.
			}
		}
		for lane := range group {
			state.Squeeze(lane, group[lane].value[:])
		}
		links = links[len(group):]
	}
}

// shakeMessage makes a whole, padded message of record i.
func (h *hasher) shakeMessage(b *batch, i int) []byte {
	message := b.record(i)[addressAt-h.n : nodesAt+b.size]
	copy(message, h.seed[:h.n])
	return keccak.SHAKE256.Pad(message)
}

func (h *hasher) sumSHAKE(dst []node, b *batch) {
	if len(dst) == 1 {
		var state keccak.State
		for message := h.shakeMessage(b, 0); len(message) > 0; message = message[keccak.Rate256:] {
			state.AbsorbBlock((*[keccak.Rate256]byte)(message))
			state.Permute()
		}
		state.Squeeze(dst[0][:])
		return
	}
	for first := 0; first < len(dst); first += keccak.Width {
		group := dst[first:min(len(dst), first+keccak.Width)]
		var messages [keccak.Width][]byte
		for lane := range group {
			messages[lane] = h.shakeMessage(b, first+lane)
		}
		var state keccak.Lanes
		for at := 0; at < len(messages[0]); at += keccak.Rate256 {
			for lane := range group {
				state.Absorb(lane, (*[keccak.Rate256]byte)(messages[lane][at:]))
			}
			state.Permute(keccak.FirstLanes(len(group)))
		}
		for lane := range group {
			state.Squeeze(lane, group[lane][:])
		}
	}
}
