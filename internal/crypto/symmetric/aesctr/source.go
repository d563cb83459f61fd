package aesctr

import (
	"encoding/binary"
	"io"

	"github.com/keyrace/keyrace/internal/crypto/entropy"
)

// A Source is the randomness of one step of a scheme that needs kilobytes of it.
// In real use it is AES-256-CTR under a fresh key from the operating system.
// Call Init first.
type Source struct {
	random io.Reader
	key    Key
	fills  uint64
}

// Init makes s draw every byte from random or, if that is nil, from a new key.
func (s *Source) Init(random io.Reader) error {
	s.random = random
	if random != nil {
		return nil
	}
	var seed [32]byte
	if err := entropy.Read(nil, seed[:]); err != nil {
		return err
	}
	s.key.Init256(&seed)
	return nil
}

// Fill fills dst, which can stay on the caller's stack.
func (s *Source) Fill(dst []byte) error {
	if s.random != nil {
		return entropy.Read(s.random, dst)
	}
	// Each call has its own 2^64 counter blocks.
	var iv [BlockSize]byte
	binary.BigEndian.PutUint64(iv[:], s.fills)
	s.fills++
	s.key.Stream(dst, &iv)
	return nil
}
