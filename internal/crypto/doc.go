// Package crypto has no code but [Sources]. Its folders hold everything that touches a secret:
// the schemes in scheme, and what they are built from in arith and symmetric. The public
// packages are thin wrappers around them. docs/auditing.md says where to start reading.
//
// These packages and their tests import nothing of the workbench, and nothing outside
// the standard library but golang.org/x/sys.
package crypto
