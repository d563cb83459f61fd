// Package interop has only tests: those that check keyrace's schemes against other
// libraries and their published answers.
//
// They are kept apart from the schemes for two reasons. go mod tidy downloads whatever
// the tests of an imported package import, and users must not pay for a peer. And
// loading a C library makes a program dynamic, while the kernels' tests must stay
// static to run under an emulator.
package interop
