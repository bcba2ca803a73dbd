// Package figure summarizes samples, writes sizes and times for people, and scales plots.
package figure

import "strconv"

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
