package compute

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestLoopsEqualTheirPortableTwins(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.IntRange(3, 7).Draw(t, "side")
		whole := rapid.Map(rapid.IntRange(-99, 99), func(i int) float64 { return float64(i) }) // so that nothing is rounded
		cube := rapid.SliceOfN(whole, side*side*side, side*side*side)
		in, got, a, b := cube.Draw(t, "in"), cube.Draw(t, "out"), whole.Draw(t, "a"), whole.Draw(t, "b")
		want := slices.Clone(got)
		var box Box
		for d := range 3 {
			box.Start[d] = rapid.IntRange(1, side-2).Draw(t, "start")
			box.Size[d] = rapid.IntRange(1, side-1-box.Start[d]).Draw(t, "size")
		}
		Stencil(got, in, side, box, a, b)
		plainStencil(want, in, (box.Start[0]*side+box.Start[1])*side+box.Start[2], side, box.Size, a, b)
		require.Equal(t, want, got)
		Combine(got, in, a, b)
		plainCombine(want, in, a, b)
		require.Equal(t, want, got)
		require.Equal(t, plainDot(want, in), Dot(got, in))
		CopySquare(got, in, side-1, side, box.Size[0], box.Size[1])
		plainCopySquare(want, in, side-1, side, box.Size[0], box.Size[1])
		require.Equal(t, want, got)
	})
}

// inGNUSyntax rewrites Go's assembly as a string in C.
func inGNUSyntax(text string) string {
	text = text[strings.Index(text, "TEXT"):]
	for _, rule := range [][2]string{
		{`TEXT ·(\w+)Loop.*\n.*FP.*`, "${1}_loop:"},
		{`PCALIGN \$`, ".balign "},
		{`\)\((\w+)\*(\d)\)`, ",$1,$2)"},
		{`\b([ACD]X|[SD]I)\b`, "%r$1"},
		{`\bR(\d+)\b`, "%r$1"},
		{`\bX(\d)\b`, "%xmm$1"},
		{`(?m)^\t?(.+)$`, `        "$1\n"`},
	} {
		text = regexp.MustCompile(rule[0]).ReplaceAllString(text, rule[1])
	}
	return strings.ToLower(text)
}

func TestTwinHasTheSameInstructions(t *testing.T) {
	ours, err := os.ReadFile("loops_amd64.s")
	require.NoError(t, err)
	theirs, err := os.ReadFile("../../twin/compute.h")
	require.NoError(t, err)
	if want := inGNUSyntax(string(ours)); !strings.Contains(string(theirs), want) {
		t.Fatalf("compute.h should have:\n%s", want)
	}
}
