// Package browsertest opens the pages that keyrace writes in Chromium. It is a
// module of its own, never published, so that keyrace does not require a browser
// driver. Run "go test" in this folder. The tests skip unless chromium is on the path.
//
// To test another page, have runKeyrace write it, pass it to openPage, and call
// checkBasics. report_test.go is an example.
package browsertest
