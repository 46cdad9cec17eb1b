package scan

import (
	"regexp"
	"strings"
)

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
	if !strings.Contains(s, DataMark+"  ") {
		return s
	}
	return blankData.ReplaceAllString(s, DataMark+"...")
}

var blankData = regexp.MustCompile(DataMark + "  +")
