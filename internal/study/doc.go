// Package study defines what a repeat of a published study is, how it is run, and
// how it finds its rows in the results. Below it are:
//
//   - a folder for each study, with the code that only it needs;
//   - claim, which gives verdicts, and cell, which makes the cells of tables;
//   - steps, with what the two studies of speed-ups share;
//   - thesis, with what the two studies of energy share;
//   - registry, which lists the studies for the command.
//
// These packages may import bench, and base, crypto, measure and race. They never
// import present: a study's tables hold numbers, which present/render formats.
//
// To add a study, make a package here that exports a [Study], and list it in
// registry. Package newhopesampling is a short example.
package study
