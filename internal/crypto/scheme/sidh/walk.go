package sidh

import "github.com/keyrace/keyrace/internal/crypto/arith/kummer"

// A degree is what tells a walk of 4-isogenies from one of 3-isogenies.
type degree struct {
	// multiply multiplies a point by the degree, in place.
	multiply    func(*kummer.Line, *kummer.Point)
	mapPoints   func(l *kummer.Line, points []kummer.Point, kernel *kummer.Point)
	setCodomain func(l *kummer.Line, kernel *kummer.Point)
	// multiplyCost and mapCost are for one point.
	multiplyCost, mapCost int
}

// A square takes about two thirds of the time of a product.
const productCost, squareCost = 3, 2

var (
	four = degree{
		multiply: func(l *kummer.Line, p *kummer.Point) {
			l.Double(p, p)
			l.Double(p, p)
		},
		mapPoints: (*kummer.Line).Map4, setCodomain: (*kummer.Line).SetCodomain4,
		multiplyCost: 8*productCost + 4*squareCost, mapCost: 6*productCost + 2*squareCost,
	}
	three = degree{
		multiply:  func(l *kummer.Line, p *kummer.Point) { l.Triple(p, p) },
		mapPoints: (*kummer.Line).Map3, setCodomain: (*kummer.Line).SetCodomain3,
		multiplyCost: 8*productCost + 4*squareCost, mapCost: 4*productCost + 2*squareCost,
	}
)

// A strategy splits an isogeny of h steps, whose kernel a point P generates, in two.
// With m = strategy[h], the point [degree^m]P generates the kernel of the first
// h - m steps. P is kept and mapped through those, and its image generates the
// kernel of the last m. The split changes the cost of a walk, and never its result.
type strategy []int

// optimalStrategy is the dynamic program of De Feo, Jao and Plût (2014): to keep
// a point for m steps of h costs m multiplications, and h - m maps of that point.
func optimalStrategy(steps, multiplyCost, mapCost int) strategy {
	keep, cost := make(strategy, steps+1), make([]int, steps+1)
	for h := 2; h <= steps; h++ {
		for m := 1; m < h; m++ {
			if c := cost[h-m] + cost[m] + m*multiplyCost + (h-m)*mapCost; m == 1 || c < cost[h] {
				keep[h], cost[h] = m, c
			}
		}
	}
	return keep
}

// depth returns the most points that a walk of h steps holds at once.
func (s strategy) depth(h int) int {
	if h == 1 {
		return 1
	}
	return max(1+s.depth(h-s[h]), s.depth(s[h]))
}

// A walk is a chain of isogenies, with the points that each isogeny maps.
type walk struct {
	*degree
	keep   strategy
	line   *kummer.Line
	points []kummer.Point
}

// traverse takes the h steps whose kernel the last point generates, and drops
// that point. The line ends on the last curve only if needCodomain is set.
func (w *walk) traverse(h int, needCodomain bool) {
	top := len(w.points) - 1
	for ; h > 1; h = w.keep[h] {
		// As a slice, the point needs no temporary in every frame of the recursion.
		w.points = append(w.points, w.points[top:]...)
		for range w.keep[h] {
			w.multiply(w.line, &w.points[top+1])
		}
		// Only a multiplication needs the curve. If one step is left after these,
		// the kept point generates its kernel without one.
		w.traverse(h-w.keep[h], w.keep[h] > 1)
	}
	kernel := &w.points[top]
	w.points = w.points[:top]
	w.mapPoints(w.line, w.points, kernel)
	if needCodomain {
		w.setCodomain(w.line, kernel)
	}
}
