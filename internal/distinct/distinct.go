// Package distinct keeps short lists in the order of first mention, with no item twice.
package distinct

import "slices"

// Append adds the items that the list does not hold yet.
func Append[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
