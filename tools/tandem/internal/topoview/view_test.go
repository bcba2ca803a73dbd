package topoview

import (
	"encoding/json"
	"encoding/xml"
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/sys/topotest"
)

var mixed = topotest.Machine{Cores: []string{"0-1", "2"}, Nodes: []string{"0-2", ""}, L3s: []string{"0-2"}, Efficiency: "2"}

func TestText(t *testing.T) {
	assert.Equal(t, `m: 1 package, 2 NUMA nodes, 2 cores, 3 threads
├─ package 0 + NUMA node 0 (16 GiB) + L3 (32 MiB): CPUs 0-2
│  ├─ L2 (1 MiB) + core 0 (performance): CPUs 0-1
│  └─ L2 (1 MiB) + core 1 (efficiency): CPU 2
└─ NUMA node 1 (16 GiB): no usable CPUs

NUMA distances (10 is local, 0 unknown):
  node    0    1
     0   10   20
     1   20   10
`, Text(mixed.Load(t), "m"))
}

func TestSize(t *testing.T) {
	for bytes, want := range map[int64]string{48 << 10: "48 KiB", 1280 << 10: "1.25 MiB", 1000 << 20: "1000 MiB", 3 << 40: "3 TiB"} {
		assert.Equal(t, want, size(bytes))
	}
}

func TestJSON(t *testing.T) {
	text, err := JSON(mixed.Load(t))
	require.NoError(t, err)
	var fields map[string]json.RawMessage
	require.NoError(t, json.Unmarshal([]byte(text), &fields))
	assert.JSONEq(t, `{"packages":1,"numa_nodes":2,"cores":2,"threads":3}`, string(fields["counts"]))
	assert.JSONEq(t, `{"nodes":[0,1],"matrix":[[10,20],[20,10]]}`, string(fields["distances"]))
	var tree object
	require.NoError(t, json.Unmarshal(fields["tree"], &tree))
	assert.Equal(t, object{Kind: "numa_node", Index: 1, ID: 1, Bytes: 16 << 30}, tree.Children[1])
	assert.Contains(t, text, `"core_kind": "efficiency"`)
}

func TestSVG(t *testing.T) {
	const title = `<script>&"`
	for _, machine := range []topotest.Machine{mixed, topotest.Uniform(2, 1, 2, 13, 2)} {
		topology := machine.Load(t)
		var picture struct {
			Width  int      `xml:"width,attr"`
			Height int      `xml:"height,attr"`
			Texts  []string `xml:"text"`
			Rects  []struct {
				Class  string `xml:"class,attr"`
				X      int    `xml:"x,attr"`
				Y      int    `xml:"y,attr"`
				Width  int    `xml:"width,attr"`
				Height int    `xml:"height,attr"`
			} `xml:"rect"`
		}
		require.NoError(t, xml.Unmarshal([]byte(SVG(topology, title)), &picture))
		assert.Equal(t, title, picture.Texts[0])
		assert.LessOrEqual(t, picture.Width, pageWidth+1)

		// Frames come before what they hold, so a box lies within or beside each earlier one.
		earlier, counts := []image.Rectangle{image.Rect(0, 0, picture.Width, picture.Height)}, map[string]int{}
		for _, r := range picture.Rects {
			rect := image.Rect(r.X, r.Y, r.X+r.Width, r.Y+r.Height)
			require.True(t, rect.In(earlier[0]))
			for _, other := range earlier {
				require.True(t, rect.In(other) || !rect.Overlaps(other), "%v cuts %v", rect, other)
			}
			earlier = append(earlier, rect)
			counts[r.Class]++
		}
		for kind := binding.Machine; kind <= binding.Thread; kind++ {
			assert.Len(t, topology.Objects(kind), counts[identifier(kind)])
		}
	}
}
