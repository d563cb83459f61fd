// Package child runs contestants in another process: keyrace at another level of
// kernels, a C library, a submission, or a user's program. The child times its own
// batches, so talking to it costs its rows nothing.
//
// All speak the protocol of docs/exec.md. keyrace's own children, which [Serve]
// answers for, have threads and a stopwatch of their own, and many implementations
// of one scheme. They therefore get three more requests:
//
//	list                                JSON: one description for each implementation
//	batch IMPL OP CALLS BYTES THREADS   JSON: stopwatch.Batch. It takes the place of time.
//	release IMPL BYTES                  frees the inputs of batch
//
// JSON is sent in hex, like any bytes. IMPL is a position in the answer to list. It
// also stands for the scheme in other requests, where a step adds its kind: 3/kem.
package child
