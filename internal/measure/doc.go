// Package measure holds no code. Its folders measure what a race costs: stopwatch
// reads the clocks, energy reads meters and power logs, handshake times key
// exchanges over TCP, and link models a slow network.
//
// They may import bench, and internal/'s base, crypto and race, but nothing of
// analyse, study or present. stopwatch is imported by bench, and so cannot import it.
package measure
