//go:build !amd64 || purego

package fp2

// No level of this build uses lanes.
var lanes503, lanes751 laneKernels
