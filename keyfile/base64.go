package keyfile

// encoding/pem and encoding/base64 index tables with the data, which here is a
// private key. This base64 (RFC 4648) computes each digit instead.

// alphabet has the runs of digits: count characters from first, for as many values.
var alphabet = [...]struct{ first, value, count int32 }{
	{'A', 0, 26}, {'a', 26, 26}, {'0', 52, 10}, {'+', 62, 1}, {'/', 63, 1},
}

// within returns all ones if 0 ≤ x < count, and otherwise 0.
func within(x, count int32) int32 {
	belowCount := (x - count) >> 31
	negative := x >> 31
	return belowCount &^ negative
}

func digitFor(value int32) byte {
	var digit int32
	for _, run := range alphabet {
		digit |= within(value-run.value, run.count) & (value - run.value + run.first)
	}
	return byte(digit)
}

// valueOf returns -1 for a character that is no digit.
func valueOf(digit byte) int32 {
	value := int32(-1)
	for _, run := range alphabet {
		offset := int32(digit) - run.first
		value += within(offset, run.count) & (1 + run.value + offset)
	}
	return value
}

func appendBase64(text, data []byte) []byte {
	for ; len(data) > 0; data = data[min(3, len(data)):] {
		var group [3]byte
		size := copy(group[:], data)
		bits := int32(group[0])<<16 | int32(group[1])<<8 | int32(group[2])
		for i := range size + 1 {
			text = append(text, digitFor(bits>>(18-6*i)&63))
		}
		for range len(group) - size {
			text = append(text, '=')
		}
	}
	return text
}

// decodeBase64 takes padded digits, without white space.
func decodeBase64(text []byte) (data []byte, ok bool) {
	if len(text)%4 != 0 {
		return nil, false
	}
	for range 2 {
		if last := len(text) - 1; last >= 0 && text[last] == '=' {
			text = text[:last]
		}
	}
	var bits, count, invalid int32
	for _, digit := range text {
		value := valueOf(digit)
		invalid |= value
		bits = bits<<6 | value&63
		count += 6
		if count >= 8 {
			count -= 8
			data = append(data, byte(bits>>count))
		}
	}
	return data, invalid >= 0
}
