package binding_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/binding"
	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

// twoCPUs returns the process's mask and two CPUs of it, and restores the mask
// after the test.
func twoCPUs(t *testing.T) (all binding.CPUSet, each [2]binding.CPUSet) {
	all, err := binding.Affinity()
	require.NoError(t, err)
	cpus := slices.Collect(all.All())
	if len(cpus) < 2 {
		testenv.Missing(t, "needs two CPUs")
	}
	t.Cleanup(func() { require.NoError(t, binding.BindProcess(all)) })
	return all, [2]binding.CPUSet{binding.NewCPUSet(cpus[0]), binding.NewCPUSet(cpus[1])}
}

var allowedList = regexp.MustCompile(`Cpus_allowed_list:\s*(\S+)`)

// threadMasks returns the distinct masks that the kernel shows for our threads.
func threadMasks(t *testing.T) []string {
	paths, err := filepath.Glob("/proc/self/task/*/status")
	require.NoError(t, err)
	var masks []string
	for _, path := range paths {
		status, _ := os.ReadFile(path) // the thread may have exited
		if match := allowedList.FindSubmatch(status); match != nil {
			masks = append(masks, string(match[1]))
		}
	}
	slices.Sort(masks)
	return slices.Compact(masks)
}

func TestBindThreadReachesChildrenAndNoOtherThread(t *testing.T) {
	all, each := twoCPUs(t)
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	require.NoError(t, binding.BindThread(each[1]))
	assert.ElementsMatch(t, []string{all.String(), each[1].String()}, threadMasks(t))

	status, err := exec.Command(testenv.Program(t, "cat"), "/proc/self/status").Output()
	require.NoError(t, err)
	assert.Equal(t, each[1].String(), string(allowedList.FindSubmatch(status)[1]))
}

func TestBindingRefusesCPUsThatTheKernelWouldDrop(t *testing.T) {
	all, each := twoCPUs(t)
	absent := binding.NewCPUSet(60000)
	for _, bind := range []func(binding.CPUSet) error{binding.BindThread, binding.BindProcess} {
		assert.ErrorContains(t, bind(binding.CPUSet{}), "empty")
		assert.ErrorContains(t, bind(absent), "CPUs 60000 are absent")
		assert.ErrorContains(t, bind(absent.Union(each[0])), "CPUs 60000 are absent")
		assert.Equal(t, []string{all.String()}, threadMasks(t))
	}
}

func TestBindProcessWhileThreadsAreBorn(t *testing.T) {
	_, each := twoCPUs(t)
	for round := range 20 {
		// Each link pins a thread and starts the next, which needs a new thread.
		release := make(chan struct{})
		var born, gone sync.WaitGroup
		var link func(left int)
		link = func(left int) {
			runtime.LockOSThread() // never unlocked, so the thread ends with it
			if left > 0 {
				gone.Go(func() { link(left - 1) })
			} else {
				born.Done()
			}
			if left%3 != 0 {
				<-release
			}
		}
		for range 3 {
			born.Add(1)
			gone.Go(func() { link(12) })
		}
		err := binding.BindProcess(each[round%2])
		born.Wait()
		masks := threadMasks(t)
		close(release)
		gone.Wait()
		require.NoError(t, err)
		require.Equal(t, []string{each[round%2].String()}, masks)
	}
}

func TestDiscoverObeysTheMask(t *testing.T) {
	all, each := twoCPUs(t)
	whole, err := binding.Discover()
	require.NoError(t, err)
	checkTree(t, whole)
	assert.Equal(t, all, whole.CPUs())

	require.NoError(t, binding.BindProcess(each[1]))
	part, err := binding.Discover()
	require.NoError(t, err)
	assert.Equal(t, each[1], part.CPUs())
	for _, kind := range []binding.Kind{binding.Package, binding.Core} {
		assert.Equal(t, []int{whole.Enclosing(kind, each[1]).ID}, ids(part, kind), "IDs do not depend on the mask")
	}
	asRecording, err := binding.Load("/")
	require.NoError(t, err)
	assert.Equal(t, each[1], asRecording.CPUs())
}

func TestCacheLineSize(t *testing.T) {
	assert.Contains(t, []int{32, 64, 128, 256}, binding.CacheLineSize())
}

func BenchmarkDiscover(b *testing.B) {
	for b.Loop() {
		if _, err := binding.Discover(); err != nil {
			b.Fatal(err)
		}
	}
}
