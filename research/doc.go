// Package research has no code. The packages below it are superseded or broken
// schemes, for study only: to protect anything, use mlkem, xwing or mldsa.
//
// The key exchanges share one shape. GenerateKey returns a PrivateKey, whose
// PublicKey goes to the other party. That party calls Encapsulate, and sends back
// the ciphertext for Decapsulate. Where a package has several parameter sets,
// GenerateKey and Encapsulate are methods of a Scheme. Randomness comes from the
// operating system, and a zero value of a key or a Scheme gives an error.
//
// Package fmt never prints a private key. Under GODEBUG=fips140=only, whatever makes
// or uses a key returns an error.
package research
