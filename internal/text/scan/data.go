package scan

import "strings"

// DataMark is what stands before the data of an inline image.
const DataMark = ";base64,"

// DataLength measures the base64 that opens s. A short run is left alone, since it may be an example.
func DataLength(s string) int {
	const shortest = 1024
	if n := run(s, 0, func(c byte) bool { return IsAlnum(c) || c == '+' || c == '/' || c == '=' }); n >= shortest {
		return n
	}
	return 0
}

// withoutBlankData closes the gap that the blanked data of each inline image has left.
func withoutBlankData(s string) string {
	const gap = DataMark + "  "
	if !strings.Contains(s, gap) {
		return s
	}
	parts := strings.Split(s, gap)
	for i := 1; i < len(parts); i++ {
		parts[i] = strings.TrimLeft(parts[i], " ")
	}
	return strings.Join(parts, DataMark+"...")
}
