//go:build !amd64 || purego

package x25519

func (r *row) lookup(dst *addend, index uint64) { r.lookupGeneric(dst, index) }
