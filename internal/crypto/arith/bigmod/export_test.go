package bigmod

var (
	Fastest = fastest
	Lookup  = lookup
)
