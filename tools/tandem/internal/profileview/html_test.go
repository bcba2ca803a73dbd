package profileview

import (
	"context"
	"flag"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/launch/profile"
	"github.com/tandem-mpi/tandem/internal/sys/callsite"
	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

var pictures = flag.String("pictures", "", "keep pictures of the pages in this `folder`")

const hostile = `</script></title><b id="injected">'"`

// ring has each rank send its successor 1 KiB, and wait for the last.
func ring(size int) *profile.Profile {
	p := &profile.Profile{Command: hostile, Size: size, Resolution: 1e-4}
	p.Sites = append(p.Sites, profile.Site{Site: callsite.Site{Call: "Allreduce", Function: hostile, File: "/" + hostile + ".go", Line: 88}})
	for rank := range size {
		r := profile.Rank{Rank: rank, Host: hostile, Elapsed: 2, Finished: true}
		waited := 1.5 * float64(size-1-rank) / float64(size-1)
		r.Calls = append(r.Calls, profile.Calls{Count: 10, Time: waited + 0.25, Waited: waited})
		r.Waits = append(r.Waits, profile.Wait{For: size - 1, Time: waited})
		r.Sent = append(r.Sent, profile.Flow{Peer: (rank + 1) % size, Count: 2, Bytes: 1024})
		r.Sizes = append(r.Sizes, profile.Size{Bits: 10, Count: 2, Bytes: 1024})
		r.Regions = append(r.Regions, profile.Region{Name: hostile, Count: 1, Time: 1})
		p.Ranks = append(p.Ranks, r)
	}
	return p
}

// probe uses the page as a reader would, and adds what it has seen.
const probe = `<script>
function look(id, row, column) {
	const canvas = document.querySelector("#" + id + " canvas"), box = canvas.getBoundingClientRect(), x = (column + 0.5) / n, y = (row + 0.5) / n;
	canvas.dispatchEvent(new PointerEvent("pointermove", {clientX: box.left + x * box.width, clientY: box.top + y * box.height}));
	const painted = canvas.getContext("2d").getImageData(x * canvas.width, y * canvas.height, 1, 1).data[3] > 0;
	return document.querySelector("#" + id + " .readout").textContent + (painted ? " (painted)" : " (blank)");
}
const seen = [look("traffic", 1, 2), look("traffic", 2, 1), look("waits", 0, n - 1), look("times", n - 1, 0)];
unit.value = "Messages";
unit.dispatchEvent(new Event("change"));
seen.push(look("traffic", 1, 2), "injected: " + !!document.getElementById("injected"),
	"overflows: " + (document.documentElement.scrollWidth > innerWidth), "heading: " + document.querySelector("h1").textContent);
add(document.body, "p", "", seen.join("\n"));
</script>`

func TestPageInABrowser(t *testing.T) {
	browser := testenv.Program(t, "chromium")
	for _, size := range []int{4, 256} {
		var page strings.Builder
		require.NoError(t, WriteHTML(&page, ring(size)))
		dir := t.TempDir()
		file := filepath.Join(dir, "page.html")
		require.NoError(t, os.WriteFile(file, []byte(page.String()+probe), 0o666))
		// The browser's helpers may outlive it for a moment, and write into its folder.
		state, err := os.MkdirTemp("", "browser")
		require.NoError(t, err)
		defer os.RemoveAll(state)
		args := []string{"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
			"--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir=" + state, "--window-size=1150,1400", "--dump-dom"}
		if os.Geteuid() == 0 {
			args = append(args, "--no-sandbox")
		}
		if *pictures != "" {
			args = append(args, fmt.Sprintf("--screenshot=%s/%d.png", *pictures, size))
		}
		ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
		defer cancel()
		dom, err := exec.CommandContext(ctx, browser, append(args, "file://"+file)...).Output()
		require.NoError(t, err)
		_, seen, _ := strings.Cut(string(dom), `<p class="">`)
		seen, _, _ = strings.Cut(seen, "</p>")
		assert.Equal(t, []string{
			"rank 1 to rank 2: 1 KiB (painted)",
			"rank 2 to rank 1: 0 B (blank)",
			fmt.Sprintf("rank 0 waited for rank %d: 1.5 s (painted)", size-1),
			"rank 0: computing 250 ms, waiting 1.5 s, moving data 250 ms (painted)",
			"rank 1 to rank 2: 2 messages (painted)",
			"injected: false", "overflows: false", "heading: Profile of " + hostile,
		}, strings.Split(html.UnescapeString(seen), "\n"))
	}
}

func TestManyRanksShareCells(t *testing.T) {
	d := dataOf(ring(1000))
	assert.Equal(t, [2]int{4, 250}, [2]int{d.Group, d.Cells})
	assert.Equal(t, []float64{3072, 1024, 0}, d.Bytes[:3])
}
