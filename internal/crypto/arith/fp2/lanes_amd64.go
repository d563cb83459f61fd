//go:build !purego

package fp2

var (
	lanes503 = laneKernels{product: product503, add: add503, mix: mix503, swap: swap503}
	lanes751 = laneKernels{product: product751, add: add751, mix: mix751, swap: swap751}
)
