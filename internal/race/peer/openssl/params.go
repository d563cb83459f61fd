package openssl

import (
	"encoding/binary"
	"slices"
	"structs"
	"unsafe"

	"github.com/keyrace/keyrace/internal/race/dynlib"
)

// A param is an OSSL_PARAM: a named value, or room for one.
type param struct {
	_        structs.HostLayout
	name     *byte
	kind     uint32
	data     *byte
	size     int
	returned int
}

// The kinds of param.
const (
	unsignedInteger = 2 // of any length, and little-endian wherever libraries can be loaded
	utf8String      = 4
	octetString     = 5
)

func newParam(name string, kind uint32, data []byte) param {
	p := param{name: &dynlib.CString(name)[0], kind: kind}
	p.set(data)
	return p
}

func (p *param) set(data []byte) { p.data, p.size = unsafe.SliceData(data), len(data) }

func text(name, value string) param {
	return newParam(name, utf8String, dynlib.CString(value)[:len(value)])
}

// number takes a big-endian value.
func number(name string, value []byte) param {
	return newParam(name, unsignedInteger, reversed(value))
}

func integer(name string, value int) param {
	return number(name, binary.BigEndian.AppendUint64(nil, uint64(value)))
}

func reversed(value []byte) []byte {
	value = slices.Clone(value)
	slices.Reverse(value)
	return value
}

// list returns params with the empty one that ends them.
func list(params ...param) []param { return append(slices.Clip(params), param{}) }
