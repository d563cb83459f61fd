//go:build !linux || !amd64

package main

import "log"

func traceWhole(operation) { log.Fatal("traces need Linux on amd64") }

func newStepper(string) func(operation) { return traceWhole }
