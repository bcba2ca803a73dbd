// Package figure summarizes samples, writes sizes and times for people, and scales plots.
package figure

import (
	"math"
	"slices"
	"strconv"
)

// Median returns the middle of samples, of which there is at least one.
func Median(samples []float64) float64 { return Quantile(samples, 0.5) }

// Quantile returns the value below which the fraction q of samples lies.
func Quantile(samples []float64, q float64) float64 {
	sorted := slices.Sorted(slices.Values(samples))
	whole, part := math.Modf(q * float64(len(sorted)-1))
	low, high := sorted[int(whole)], sorted[min(int(whole)+1, len(sorted)-1)]
	return low + part*(high-low)
}

// Spread returns half the interquartile range, as a fraction of the median.
func Spread(samples []float64) float64 {
	return (Quantile(samples, 0.75) - Quantile(samples, 0.25)) / 2 / Median(samples)
}

// Size writes a number of bytes exactly and in one word: "4KiB", but "4097B".
func Size(bytes int) string {
	unit := 0
	for ; bytes != 0 && bytes%1024 == 0 && unit < 3; unit++ {
		bytes /= 1024
	}
	return strconv.Itoa(bytes) + []string{"B", "KiB", "MiB", "GiB"}[unit]
}

// Number writes a positive figure with at least three digits, and no exponent.
func Number(x float64) string {
	decimals := 0
	for limit := 99.95; x < limit && decimals < 6; limit /= 10 {
		decimals++
	}
	return strconv.FormatFloat(x, 'f', decimals, 64)
}

// Ratio writes a figure near 1.
func Ratio(x float64) string { return strconv.FormatFloat(x, 'f', 2, 64) }

// Time writes nanoseconds with a unit that suits them.
func Time(ns float64) string {
	unit := 0
	for ; ns >= 999.5 && unit < 3; unit++ {
		ns /= 1000
	}
	return Number(ns) + []string{" ns", " µs", " ms", " s"}[unit]
}
