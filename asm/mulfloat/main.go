// Command mulfloat generates the floating-point products of internal/study/bignum/mulmethod.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"

	"github.com/keyrace/keyrace/asm/internal/digits"
	"github.com/keyrace/keyrace/asm/internal/emit"
)

//go:generate go run .

func main() {
	TEXT("floatLooped", 0, "func("+digits.Arguments+", size, span int)")
	Doc("floatLooped sets z to xy/R mod n, with digits in doubles.")
	Pragma("noescape")
	digits.Kernel{
		Lanes:      digits.Floats{},
		Size:       digits.Variable("size"),
		Span:       digits.Variable("span"),
		MaxVectors: 98, // 8192 + 3 bits, in digits of 21
	}.Emit()

	// The shapes of 256, 512, 1024 and 2048 bits.
	for _, shape := range []struct{ size, span int }{{4, 4}, {6, 7}, {12, 12}, {24, 25}} {
		name := fmt.Sprintf("floatUnrolled%dx%d", shape.size, shape.span)
		TEXT(name, 0, "func("+digits.Arguments+")")
		Doc(fmt.Sprintf("%s equals floatLooped with a size of %d and a span of %d.", name, shape.size, shape.span))
		Pragma("noescape")
		digits.Kernel{
			Lanes: digits.Floats{}, Size: digits.Fixed(shape.size), Span: digits.Fixed(shape.span), MaxVectors: shape.size,
		}.Emit()
	}
	emit.AMD64("internal/study/bignum/mulmethod", "float")
}
