package stopwatch

import (
	"runtime"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// time.Now and GetThreadTimes move in steps of up to 15.6 ms. These counters are fine.
var (
	kernel32                  = windows.NewLazySystemDLL("kernel32.dll")
	queryPerformanceCounter   = kernel32.NewProc("QueryPerformanceCounter")
	queryPerformanceFrequency = kernel32.NewProc("QueryPerformanceFrequency")
	queryThreadCycleTime      = kernel32.NewProc("QueryThreadCycleTime")
	queryProcessCycleTime     = kernel32.NewProc("QueryProcessCycleTime")
)

var countsPerSecond = sync.OnceValue(func() int64 {
	var frequency int64
	_, _, _ = queryPerformanceFrequency.Call(uintptr(unsafe.Pointer(&frequency))) // It is documented not to fail.
	return frequency
})

func wallTime() time.Duration {
	var count int64
	_, _, _ = queryPerformanceCounter.Call(uintptr(unsafe.Pointer(&count))) // It is documented not to fail.
	frequency := countsPerSecond()
	seconds, rest := count/frequency, count%frequency
	return time.Duration(seconds)*time.Second + time.Duration(rest*int64(time.Second)/frequency)
}

func cycles(query *windows.LazyProc, handle windows.Handle) float64 {
	var count uint64
	_, _, _ = query.Call(uintptr(handle), uintptr(unsafe.Pointer(&count))) // A counter that fails stands at zero, and is not used.
	return float64(count)
}

// nanosecondsPerCycle is found from the least disturbed of a few short loops. It is
// zero, which turns the CPU clocks off, except on x86: only there do cycles have a fixed length.
var nanosecondsPerCycle = sync.OnceValue(func() float64 {
	const loops, length = 20, 500 * time.Microsecond
	if runtime.GOARCH != "amd64" && runtime.GOARCH != "386" {
		return 0
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	fastest := 0.0
	for range loops {
		start := wallTime()
		before := cycles(queryThreadCycleTime, windows.CurrentThread())
		for wallTime()-start < length {
			continue
		}
		counted := cycles(queryThreadCycleTime, windows.CurrentThread()) - before
		fastest = max(fastest, counted/float64(wallTime()-start))
	}
	if fastest == 0 {
		return 0
	}
	return 1 / fastest
})

func threadCPU() time.Duration {
	return time.Duration(nanosecondsPerCycle() * cycles(queryThreadCycleTime, windows.CurrentThread()))
}

func processCPU() time.Duration {
	return time.Duration(nanosecondsPerCycle() * cycles(queryProcessCycleTime, windows.CurrentProcess()))
}
