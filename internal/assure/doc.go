// Package assure checks the built cryptographic code: that no branch, address or
// division depends on a secret, and that every assembly routine stays in its buffers.
// docs/security.md describes the checks.
//
// They need Linux on amd64, valgrind and GNU binutils, and take minutes, so they run
// only if KEYRACE_ASSURE is set. They change a copy of the code, through go build's
// -overlay; shipped code has no hooks for them. The default tests make sure that this
// copy compiles, and that the routines in testdata/exemptions.txt exist.
//
// # Markers
//
// Where a value that was computed from a secret may steer the code, a comment on the
// line above the statement says so, and why:
//
//	//assure:public REASON             the condition of an if, the results of a return,
//	                                   or the variables that an assignment sets
//	//assure:public(OPERAND) REASON    a variable, field or slice expression, written
//	                                   without spaces, as it is before the statement
//	//assure:public-division REASON    the statement or function divides only public values
//	//assure:public-rejections REASON  which half-bytes ML-DSA's secret sampler drops
//
// A public value is a []byte, or has no pointers.
//
// # Adding a package
//
// Write a function in ./probe that returns the package's operations, each named
// PACKAGE/SOMETHING, and add it to the list in probe/operations.go. Taint, traces and
// scans then cover it. The patterns in constanttime_test.go leave out operations that
// are too slow, and pick those in which AVX-512 kernels are single-stepped.
package assure
