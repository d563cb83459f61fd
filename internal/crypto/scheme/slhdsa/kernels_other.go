//go:build !amd64 || purego

package slhdsa

import "github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"

func (h *hasher) lanes() int { return keccak.Width }

func (h *hasher) walk(links []link, steps int) { h.walkGeneric(links, steps) }

func (h *hasher) sum(dst []node, b *batch) { h.sumGeneric(dst, b) }
