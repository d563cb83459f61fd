//go:build !amd64 || purego

package multisha

func sum256(dst, prefix []byte, counter Counter, first uint32) {
	sum256Generic(dst, prefix, counter, first)
}
