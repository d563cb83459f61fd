// Package present is the only wing that lays out text or draws: render writes each
// format, chart draws SVG and PDF, units formats the cells of tables, and output
// writes files safely. browsertest, a module of its own, opens the pages in Chromium.
//
// Only cmd/keyrace imports this wing. It may import bench, base, and the packages
// whose plain data it shows, such as those of analyse. It measures nothing.
package present
