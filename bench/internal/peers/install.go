package peers

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/bench/internal/kernel"
	"github.com/tandem-mpi/tandem/bench/internal/result"
)

// Prepare installs and builds what is missing. Run needs no network after it.
func (c *Config) Prepare(ctx context.Context) error {
	all := []contender{c.tandem(result.Tandem, c.Executable, c.Executable, "bench", kernel.Word)}
	if c.Rows[0].heat > 0 {
		if all[0].program = []string{heatSource}; !exists(heatSource) {
			return fmt.Errorf("there is no %s here; go to the top of a checkout of Tandem", heatSource)
		}
	}
	if c.Baseline != "" {
		baseline, err := c.baseline(ctx)
		if err != nil {
			return err
		}
		all = append(all, baseline)
	}
	if c.Library != "" {
		twin, err := c.buildWithLibrary(ctx)
		if err != nil {
			return err
		}
		library := c.tandem(result.Library, c.Executable, twin)
		library.twin = true
		all = append(all, library)
	}
	if slices.ContainsFunc(c.Rows, func(r Row) bool { return r.encrypted }) {
		all = append(all, c.tandem(clearTCP, c.Executable, all[0].program...))
	}
	for _, name := range c.Peers {
		prefix, err := c.install(ctx, name)
		if err != nil {
			return err
		}
		headers := prefix
		if name == intel { // it comes without a header, and shares MPICH's ABI
			if headers, err = c.install(ctx, mpich); err != nil {
				return err
			}
		}
		twin, err := c.build(ctx, filepath.Join(headers, "include"), filepath.Join(prefix, "lib", "libmpi.so"))
		if err != nil {
			return err
		}
		all = append(all, peer(name, prefix, twin)...)
	}
	c.all = all
	return nil
}

// baseline returns a column for another build of Tandem, on the rows that it lists.
func (c *Config) baseline(ctx context.Context) (contender, error) {
	baseline := c.tandem(result.Baseline, c.Baseline, c.Baseline, "bench", kernel.Word)
	names, err := exec.CommandContext(ctx, c.Baseline, c.Listing...).Output()
	if err != nil {
		return baseline, fmt.Errorf("%s cannot list these rows: %w; --baseline takes another build of the tandem command", c.Baseline, err)
	}
	baseline.rows = map[string]bool{}
	for name := range strings.FieldsSeq(string(names)) {
		baseline.rows[anySizeOf(name)] = true
	}
	return baseline, nil
}

// install returns the prefix of a peer, which it fetches if need be.
func (c *Config) install(ctx context.Context, name string) (string, error) {
	prefix := filepath.Join(c.Dir, name)
	if exists(filepath.Join(prefix, "bin", "mpiexec")) {
		return prefix, nil
	}
	fmt.Fprintf(c.Log, "installing %s from conda-forge into %s\n", name, prefix)
	install := exec.CommandContext(ctx, "micromamba", "create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge", name)
	if output, err := install.CombinedOutput(); err != nil {
		return "", fmt.Errorf("cannot install %s: %w; it takes micromamba and conda-forge, or --dir with a folder that has it\n%s", name, err, output)
	}
	return prefix, nil
}

// buildWithLibrary links the twin against c.Library. Any header of the standard ABI
// will do: the library's own if it is near, or else MPICH's.
func (c *Config) buildWithLibrary(ctx context.Context) (string, error) {
	if !exists(c.Library) {
		return "", fmt.Errorf("there is no library %s", c.Library)
	}
	dir := filepath.Dir(c.Library)
	for _, include := range []string{dir, filepath.Join(dir, "include"), filepath.Join(dir, "..", "include")} {
		if exists(filepath.Join(include, "mpi_abi.h")) {
			return c.build(ctx, include, c.Library, "-DTWIN_ABI_HEADER")
		}
		if exists(filepath.Join(include, "mpi.h")) {
			return c.build(ctx, include, c.Library)
		}
	}
	prefix, err := c.install(ctx, mpich)
	if err != nil {
		return "", err
	}
	return c.build(ctx, filepath.Join(prefix, "include"), c.Library, "-DTWIN_ABI_HEADER")
}

// build compiles the twin, unless the cache has it for the same source and library.
func (c *Config) build(ctx context.Context, include, library string, defines ...string) (string, error) {
	info, err := os.Stat(library)
	if err != nil {
		return "", err
	}
	// The old kind of run path wins over LD_LIBRARY_PATH, which may name another MPI.
	words := slices.Concat(strings.Fields(cmp.Or(os.Getenv("CC"), "cc")), defines, []string{
		"-O2", "-I", include, "-x", "c", "-", "-x", "none", library, "-lm",
		"-Xlinker", "-rpath", "-Xlinker", filepath.Dir(library), "-Wl,--disable-new-dtags,--allow-shlib-undefined",
	})
	key := sha256.Sum256(fmt.Append(nil, c.Twin, words, info.ModTime()))
	twin := filepath.Join(c.Cache, fmt.Sprintf("twin-%x", key[:8]))
	if exists(twin) {
		return twin, nil
	}
	if err := os.MkdirAll(c.Cache, 0o777); err != nil {
		return "", err
	}
	partial := fmt.Sprintf("%s.%d", twin, os.Getpid())
	cc := exec.CommandContext(ctx, words[0], append(words[1:], "-o", partial)...)
	cc.Stdin = strings.NewReader(c.Twin)
	if output, err := cc.CombinedOutput(); err != nil {
		return "", fmt.Errorf("cannot build the C twin with %s: %w; set CC to a C compiler that works\n%s", library, err, output)
	}
	return twin, os.Rename(partial, twin)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
