package ofi

import (
	"bytes"
	"maps"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/param"
	"github.com/tandem-mpi/tandem/internal/sys/testenv"
	"github.com/tandem-mpi/tandem/internal/transport"
	"github.com/tandem-mpi/tandem/internal/transport/transporttest"
	"github.com/tandem-mpi/tandem/net/ofi/internal/fabric"
)

// strictVariable passes the built testdata/strict.c on to ranks.
const strictVariable = "OFI_TEST_STRICT"

func TestMain(m *testing.M) {
	os.Setenv("FI_TCP_IFACE", "lo")
	os.Unsetenv("FI_PROVIDER")
	inherited := os.Getenv(strictVariable)
	m.Run()
	if built := os.Getenv(strictVariable); built != inherited {
		os.RemoveAll(filepath.Dir(built))
	}
}

// settingsFor returns those that choose a provider, of the libfabric that TANDEM_OFI_LIBRARY names.
func settingsFor(t *testing.T, provider string) map[string]string {
	environment, err := param.Load(os.Environ(), nil)
	require.NoError(t, err)
	library := param.OFILibrary.Get(environment)
	if _, err := fabric.Load(library); err != nil {
		testenv.Missing(t, "%v", err)
	}
	if provider == "strict" {
		library = buildStrict(t, library)
	}
	return map[string]string{"btl": "ofi", "ofi_library": library, "ofi_provider": provider, "encrypt": "auto"}
}

func buildStrict(t *testing.T, real string) string {
	if os.Getenv(strictVariable) == "" {
		cc := testenv.Program(t, "cc")
		if exec.Command(cc, "-E", "-include", "rdma/fabric.h", "-x", "c", os.DevNull).Run() != nil {
			testenv.Missing(t, "needs libfabric's headers")
		}
		dir, err := os.MkdirTemp("", "strict")
		require.NoError(t, err)
		os.Setenv(strictVariable, filepath.Join(dir, "strict.so"))
		output, err := exec.Command(cc, "-shared", "-fPIC", "-Wl,-Bsymbolic", `-DREAL="`+real+`"`, "-o", os.Getenv(strictVariable), "testdata/strict.c", "-ldl").CombinedOutput()
		require.NoError(t, err, "%s", output)
	}
	return os.Getenv(strictVariable)
}

// eachProvider covers one that demands nothing, one that wants virtual addresses and has
// no descriptor to wait on, and one that demands everything.
func eachProvider(t *testing.T, test func(t *testing.T, settings map[string]string)) {
	for _, provider := range []string{"tcp", "shm", "strict"} {
		t.Run(provider, func(t *testing.T) { test(t, settingsFor(t, provider)) })
	}
}

// A lingerer keeps its endpoint until the test ends. Within one process, those of the shm
// provider use each other's mappings, which must not go while a peer is in a call.
type lingerer struct{ *module }

func (l lingerer) Close() error { return l.depart() }

// inOneProcess is for ranks that are goroutines.
func inOneProcess(t *testing.T, settings ...map[string]string) transporttest.Config {
	cfg := transporttest.Config{Open: open, Settings: map[string]string{}}
	for _, some := range settings {
		maps.Copy(cfg.Settings, some)
	}
	if cfg.Settings["ofi_provider"] != "shm" {
		return cfg
	}
	if library, _ := fabric.Load(cfg.Settings["ofi_library"]); library.Version() == "2.6" {
		t.Skip("this version's shm provider fails between endpoints of one process")
	}
	var mu sync.Mutex
	var opened []*fabric.Endpoint
	t.Cleanup(func() {
		for _, f := range opened {
			assert.NoError(t, f.Close())
		}
	})
	cfg.Open = func(job transport.Job) (transport.Transport, error) {
		m, err := open(job)
		if err != nil {
			return nil, err
		}
		mu.Lock()
		defer mu.Unlock()
		opened = append(opened, m.(*module).fabric)
		return lingerer{m.(*module)}, nil
	}
	return cfg
}

func start(t *testing.T, n int, settings ...map[string]string) []*transporttest.Rank {
	return transporttest.Start(t, inOneProcess(t, settings...), n)
}

func TestConformance(t *testing.T) {
	eachProvider(t, func(t *testing.T, settings map[string]string) {
		transporttest.Run(t, inOneProcess(t, settings))
	})
}

// More transfers than there are slots, of sizes that are copied, registered, and refused at
// the limit, to a part of a cached region, while messages compete for the same slots.
func TestTransfersAtTheLimit(t *testing.T) {
	const count, size = 100, 100_000
	eachProvider(t, func(t *testing.T, settings map[string]string) {
		ranks := start(t, 2, settings, map[string]string{"registration_limit": "10M"})
		whole, owner := transporttest.Pattern(1, count*size+7), ranks[1].Endpoint(0).(transport.Remote)
		_, ok := owner.Register(whole)
		require.True(t, ok)
		mem := whole[7:]
		region, _ := owner.Register(mem)
		require.EqualValues(t, 1, ranks[1].Transport.(transport.Registrar).CacheCounters().Hits)
		want := bytes.Clone(mem)
		transporttest.Each(ranks, func(r *transporttest.Rank) {
			if r.Number == 1 {
				for i := range uint64(count) {
					transporttest.Expect(t, r.Receive(), i, 100)
				}
				return
			}
			remote, ballast := r.Endpoint(1).(transport.Remote), make([]byte, 10<<20-5*size)
			defer runtime.KeepAlive(ballast)
			_, ok := remote.Register(ballast)
			assert.True(t, ok)
			var reads [count][]byte
			for i := range count {
				n := []int{0, 8, 16 << 10, 16<<10 + 1, size / 2}[i%5]
				reads[i] = make([]byte, n)
				remote.Read(reads[i], region, i*size, uint64(2*i))
				remote.Write(transporttest.Pattern(uint64(i), n), region, i*size+size/2, uint64(2*i+1))
				copy(want[i*size+size/2:], transporttest.Pattern(uint64(i), n))
			}
			for i, got := range reads {
				r.Send(1, transport.Header{A: uint64(i)}, transporttest.Pattern(uint64(i), 100))
				assert.NoError(t, r.AwaitTransfer(uint64(2*i)))
				assert.True(t, bytes.Equal(want[i*size:][:len(got)], got), "read %d", i)
				assert.NoError(t, r.AwaitTransfer(uint64(2*i+1)))
				assert.True(t, bytes.Equal(want[i*size:][:size], mem[i*size:][:size]), "write %d has not landed", i)
			}
			remote.Read(make([]byte, 2), region, len(mem)-1, 2*count)
			assert.ErrorContains(t, r.AwaitTransfer(2*count), "outside what rank 1 registered")
		})
		assert.NotZero(t, ranks[0].Transport.(transport.Registrar).CacheCounters().Refusals)
	})
}

func TestASleepingRankServesTransfers(t *testing.T) {
	eachProvider(t, func(t *testing.T, settings map[string]string) {
		ranks := start(t, 2, settings, map[string]string{"preconnect": "true", "liveness": "0"})
		sleeper, want, got := ranks[1], transporttest.Pattern(3, 1<<20), make([]byte, 1<<20)
		region, ok := sleeper.Endpoint(0).(transport.Remote).Register(want)
		require.True(t, ok)
		transporttest.Each(ranks, func(r *transporttest.Rank) { // so that nothing of the greeting is left to ring the bell
			r.Send(1-r.Number, transport.Header{}, nil)
			r.Receive()
			r.PollUntil("all has completed", func() bool { return r.Endpoint(1-r.Number).(*endpoint).operations == 0 })
		})
		sleep := func() {
			sleeper.Bell.Arm(transport.Waiter)
			for sleeper.Transport.Arm(); sleeper.Transport.Poll(); {
			}
		}
		sleep()
		defer sleeper.Transport.Disarm()
		reader := ranks[0].Endpoint(1).(*endpoint)
		reader.Read(got, region, 0, 1)
		ranks[0].PollUntil("the read ends", func() bool {
			if sleeper.Bell.Sleep(0) { // the alert for the greeting may be late
				sleep()
			}
			return reader.operations == 0 && reader.waiting.Empty()
		})
		require.NoError(t, ranks[0].AwaitTransfer(1))
		assert.True(t, bytes.Equal(want, got))
	})
}

func TestLittleOfALongTransferLiesAheadOfAHeartbeat(t *testing.T) {
	ranks := start(t, 2, settingsFor(t, "tcp"), map[string]string{"preconnect": "true"})
	want := transporttest.Pattern(4, 40<<20)
	region, ok := ranks[1].Endpoint(0).(transport.Remote).Register(want)
	require.True(t, ok)
	reader, got := ranks[0].Endpoint(1).(*endpoint), make([]byte, len(want))
	reader.Read(got, region, 0, 1)
	require.False(t, reader.waiting.Empty())
	assert.LessOrEqual(t, reader.waiting.First().posted, 16<<20)
	ranks[0].PollUntil("the read ends", func() bool {
		ranks[1].Transport.Poll()
		return reader.operations == 0 && reader.waiting.Empty()
	})
	require.NoError(t, ranks[0].AwaitTransfer(1))
	assert.True(t, bytes.Equal(want, got))
}

func TestAPeerThatDoesNotAnswerIsLost(t *testing.T) {
	for want, settings := range map[string]map[string]string{
		"lost its ofi connection to node 0 .*silent for 200ms":                      {"liveness": "200ms", "preconnect": "true"},
		"cannot reach node 0 .* over ofi: it has not answered through provider tcp": {"connect_timeout": "200ms"},
	} {
		ranks := start(t, 2, settingsFor(t, "tcp"), settings) // and rank 1 never polls
		e := ranks[0].Endpoint(1)
		e.Send(transport.Header{}, nil)
		ranks[0].PollUntil("the peer is lost", func() bool { return len(ranks[0].Failures) > 0 })
		assert.Regexp(t, want, ranks[0].Failures[0])
		assert.True(t, e.Send(transport.Header{}, nil), "what follows is dropped")
		ranks[1].Transport.(transport.Burier).Bury(0, time.Hour)
	}
}

func TestBadSettingsAreExplained(t *testing.T) {
	for _, c := range []struct{ setting, value, want string }{
		{"ofi_library", "absent.so", "cannot load libfabric: absent.so.*; install it"},
		{"ofi_library", "libc.so.6", "cannot load libfabric: .*fi_getinfo"},
		{"ofi_provider", "absent", "has no provider absent .*tandem info"},
		{"ofi_domain", "absent0", "offers only lo at 127.0.0.1.*ofi_domain"},
		{"encrypt", "always", "clear text"},
	} {
		settings := settingsFor(t, "tcp")
		settings[c.setting] = c.value
		transporttest.Open(t, transporttest.Config{Settings: settings, Open: func(job transport.Job) (transport.Transport, error) {
			_, err := open(job)
			assert.Regexp(t, c.want, err)
			return nil, nil
		}}, 1)
	}
}

func TestTheChoiceOfAnOffer(t *testing.T) {
	loopback, ethernet, ib0, ib1 := netip.MustParseAddr("::1"), netip.MustParseAddr("10.0.0.1"), netip.MustParseAddr("10.1.0.1"), netip.MustParseAddr("10.2.0.1")
	offers := []fabric.Offer{
		{Provider: "verbs", Domain: "mlx5_0", IP: ib0}, {Provider: "verbs", Domain: "mlx5_1", IP: ib1},
		{Provider: "tcp", Domain: "eth0", IP: ethernet}, {Provider: "tcp", Domain: "lo", IP: loopback},
		{Provider: "cxi", Domain: "cxi0"}, {Provider: "cxi", Domain: "cxi1"},
	}
	for _, c := range []struct {
		domain  string
		allowed []netip.Addr
		want    string
	}{
		{"", []netip.Addr{ethernet, ib0, ib1}, "mlx5_0"},
		{"", []netip.Addr{ib1, ib0}, "mlx5_1"},
		{"", []netip.Addr{loopback, ethernet}, "lo"},
		{"eth0", []netip.Addr{ib0, ethernet}, "eth0"},
		{"", []netip.Addr{netip.MustParseAddr("10.3.0.1")}, "cxi0"},
		{"cxi1", []netip.Addr{ib0}, "cxi1"},
		{"eth0", []netip.Addr{ib0}, ""},
	} {
		got, err := choose(offers, c.domain, c.allowed)
		assert.Equal(t, c.want, got.Domain)
		assert.Equal(t, c.want == "", err != nil)
	}
}
