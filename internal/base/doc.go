// Package base is the wing of small helpers that several other wings need: ops names
// the standard ops, rotation cycles a timed op's inputs, quantity puts a number and
// its unit into words, suggest makes the error for an unknown name, textfile reads
// users' text files, and version reports the build.
//
// Any part of the workbench may import them. They import nothing else of keyrace.
package base
