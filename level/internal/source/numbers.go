package source

import (
	"bytes"
	"strconv"
)

// Numbers is [CSV] for a JSON array, which is that in brackets.
func Numbers(in Place, list Raw, want int) []uint32 {
	if !list.Is('[') {
		return *Decode[[]uint32](in, list) // fails unless it is absent
	}
	return CSV(in.At(list), list[1:len(list)-1], want)
}

// CSV returns the cells of a text that starts at a place. It stops at one more than
// is wanted. A comma at the end of a line is optional.
func CSV(at Place, text []byte, want int) []uint32 {
	cells := make([]uint32, 0, min(want, len(text)/2)+1)
	for i := skipSpace(text, 0); i < len(text) && len(cells) <= want; {
		start := i
		for i < len(text) && text[i] != ',' && text[i] > ' ' {
			i++
		}
		n, err := strconv.ParseUint(string(text[start:i]), 10, 32)
		cell := ID(n)
		if err != nil && cell.parse(string(text[start:i])) != "" {
			at.below(bytes.Count(text[:start], []byte("\n"))).Failf("%.40q is not a tile number; want whole numbers from 0 with commas between", text[start:i])
		}
		cells = append(cells, uint32(cell))
		if i = skipSpace(text, i); i < len(text) && text[i] == ',' {
			i = skipSpace(text, i+1)
		}
	}
	return cells
}

func skipSpace(text []byte, i int) int {
	for i < len(text) && text[i] <= ' ' {
		i++
	}
	return i
}
