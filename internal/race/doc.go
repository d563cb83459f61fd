// Package race holds the packages that decide who runs in a race.
//
//	catalog     every scheme's facts, and keyrace's own code for it
//	lineup      turns what the user asked for into contestants
//	peer/...    adapters for other libraries, in Go and in C
//	foreign     finds C libraries, which dynlib loads
//	submission  builds and runs folders of C code
//	child       runs contestants in another process
//	party       turns a library's functions into the parties of package bench
//	modexp      the inputs of the modexp-* races
//	vectors     reads files of test vectors
//
// They may import bench, the public scheme packages, internal/crypto, internal/base
// and internal/measure/stopwatch, but not analyse, study or present. The catalog
// imports no peer, so that a scheme's facts can be read without linking one.
package race
