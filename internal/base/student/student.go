// Package student gives Student's 95 % confidence interval of a mean.
package student

import "gonum.org/v1/gonum/stat/distuv"

const confidence = 0.95

// HalfWidth returns how far the interval reaches on either side of the mean of n
// values, given that mean's standard error. n must be at least 2.
func HalfWidth(standardError float64, n int) float64 {
	t := distuv.StudentsT{Sigma: 1, Nu: float64(n - 1)}
	return t.Quantile((1+confidence)/2) * standardError
}
