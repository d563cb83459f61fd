//go:build !amd64 || purego

package aesctr

func (k *Key) init(key []byte)                        { k.initPortable(key) }
func (k *Key) encrypt(dst, src []byte)                { k.encryptPortable(dst, src) }
func (k *Key) stream(dst []byte, iv *[BlockSize]byte) { k.streamPortable(dst, *iv) }
func (k *Key) littleEndian(dst []byte, first uint64)  { k.littleEndianPortable(dst, first) }
