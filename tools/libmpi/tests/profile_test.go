package tests

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tandem-mpi/tandem/internal/launch/profile"
	"github.com/tandem-mpi/tandem/internal/launch/profile/profiletest"
)

func checkProfile(t *testing.T, program string) *profile.Profile {
	file := filepath.Join(t.TempDir(), "p.json")
	output := run(t, installed(t, "bin/mpiexec"), "-n", "3", "--profile", file, program)
	p := profiletest.Load(t, file)
	profiletest.CheckDelays(t, p, output, "planted.c", 5)
	for _, l := range p.Summary().Lines {
		if slices.Contains([]string{"MPI_Isend", "MPI_Recv", "MPI_Wait", "MPI_Put"}, l.Call) {
			assert.Equal(t, 1500.0, l.Count, l.Call)
		}
	}
	// Five calls of Allgather send 16 bytes to each rank, and 200 of Bcast 8.
	assert.ElementsMatch(t, []profile.Flow{{Peer: 2, Count: 205, Bytes: 1680}, {Peer: 0, Count: 1205, Bytes: 9680}, {Peer: 1, Count: 705, Bytes: 5680}}, p.Ranks[2].Sent)
	return p
}

func TestProfileOfC(t *testing.T) {
	t.Parallel()
	program := compile(t, installed(t, "bin/mpicc"), "-g", "-O2", "-DREGIONS", "testdata/profile/planted.c")
	assert.Equal(t, "ring", checkProfile(t, program).Ranks[0].Regions[0].Name)

	file := filepath.Join(t.TempDir(), "t.json")
	run(t, installed(t, "bin/mpiexec"), "-n", "3", "--trace", file, program)
	events, arrows := profiletest.LoadTrace(t, file)
	assert.Len(t, arrows, 3002)
	for _, a := range arrows {
		assert.Contains(t, a.From.Args.Source, "planted.c:")
		assert.Positive(t, a.Took)
	}
	assert.True(t, slices.ContainsFunc(events, func(e profiletest.Event) bool { return e.Name == "ring" }))
}

// With a core for each rank, most calls end in C.
func TestProfileOfQuickPaths(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "p.json")
	output := run(t, installed(t, "bin/mpiexec"), "-n", "2", "--profile", file, compile(t, installed(t, "bin/mpicc"), "-g", "testdata/profile/planted.c"))
	p := profiletest.Load(t, file)
	profiletest.CheckDelays(t, p, output, "planted.c", 5)
	assert.Contains(t, p.Ranks[1].Sent, profile.Flow{Peer: 0, Count: 1805, Bytes: 14480})
	assert.ElementsMatch(t, []profile.Flow{{Peer: 0, Count: 1500, Bytes: 6856}, {Peer: 1, Count: 1500, Bytes: 6856}}, p.Ranks[1].Fetched)
	assert.Contains(t, p.Ranks[1].Sizes, profile.Size{Bits: 3, Count: 2572, Bytes: 10288})
	assert.Equal(t, 6000.0, profiletest.Count(p, "MPI_Get"))
}

func TestProfileOfPrebuiltPrograms(t *testing.T) {
	t.Parallel()
	installed(t, "")
	for _, wrapper := range []string{"mpicc.openmpi", "mpicc.mpich"} {
		checkProfile(t, peerOf(t, wrapper).build(t, "-g", "testdata/profile/planted.c"))
	}
}

func TestProfileOfFortran(t *testing.T) {
	t.Parallel()
	program, file := compileFortran(t, fortranWrapper(t, "mpifort"), "-g", fortranData+"planted.f90"), filepath.Join(t.TempDir(), "p.json")
	output := run(t, installed(t, "bin/mpiexec"), "-n", "2", "--profile", file, program)
	profiletest.CheckDelays(t, profiletest.Load(t, file), output, "planted.f90", 1)
}
