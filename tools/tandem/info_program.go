package main

import (
	"cmp"
	"debug/elf"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tandem-mpi/tandem/internal/sys/printable"
)

// programReport is also the JSON, whose names scripts rely on.
type programReport struct {
	Program     string   `json:"program"`
	ABI         string   `json:"abi"`
	Libraries   []string `json:"libraries"`
	Missing     []string `json:"missing"`
	Unsupported []string `json:"unsupported"`
	Errors      []string `json:"errors"`
}

var abiOfLibrary = map[string]string{
	"libmpi.so.40": "Open MPI", "libmpi.so.12": "MPICH", "libmpich.so.12": "MPICH",
	"libmpi_abi.so.1": "standard", "libmpi_abi.so.0": "standard",
}

// The lines that ldd prints for a library and for a symbol.
var (
	loadedLine    = regexp.MustCompile(`(?m)^\t(?:(\S+) => )?(.+?)(?: \(0x[0-9a-f]+\))?$`)
	undefinedLine = regexp.MustCompile(`(?mi)^undefined symbol: (\w*(?:mpi|opal_|orte_)\w*)`)
)

// findProgram returns the path of a command, or of any file.
func findProgram(name string) (string, error) {
	if found, err := exec.LookPath(name); err == nil {
		name = found
	}
	if _, err := os.Stat(name); err != nil {
		return "", fmt.Errorf("%q is no program in PATH, and no file", name)
	}
	return filepath.Abs(name)
}

func inspectProgram(path string) programReport {
	r := programReport{Program: path, Libraries: []string{}, Missing: []string{}, Unsupported: []string{}, Errors: []string{}}
	if err := r.inspect(); err != nil {
		r.Errors = append(r.Errors, err.Error())
	}
	return r
}

func (r *programReport) inspect() error {
	file, err := elf.Open(r.Program)
	if err != nil {
		return fmt.Errorf("cannot read %s as a program or a library (%w); for a script, name the binary that it starts", r.Program, err)
	}
	defer file.Close()
	if needed, _ := file.ImportedLibraries(); len(needed) == 0 {
		r.ABI = "none"
		return nil
	}
	listing, err := ldd(nil, r.Program)
	if err != nil {
		return err
	}
	for _, m := range loadedLine.FindAllStringSubmatch(listing, -1) {
		r.ABI = cmp.Or(r.ABI, abiOfLibrary[filepath.Base(cmp.Or(m[1], m[2]))])
	}
	r.ABI = cmp.Or(r.ABI, "none")
	return r.link()
}

// link has the loader do what it would under mpiexec, short of running the program.
func (r *programReport) link() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	lib := filepath.Join(self, "../../lib")
	hook := filepath.Join(lib, "tandem/hook.so")
	if _, err := os.Stat(hook); err != nil {
		if r.ABI == "none" {
			return nil
		}
		return fmt.Errorf("this tandem has no C libraries in %s; run the one that tools/libmpi/install puts into a prefix", lib)
	}
	// Here the hook cannot make room for thread-local storage by itself.
	listing, err := ldd([]string{"LD_AUDIT=" + hook, "GLIBC_TUNABLES=glibc.rtld.optional_static_tls=4000000",
		"LD_LIBRARY_PATH=" + strings.TrimSuffix(lib+":"+os.Getenv("LD_LIBRARY_PATH"), ":")}, "-r", r.Program)
	if err != nil {
		return err
	}
	users := []string{r.Program}
	for _, m := range loadedLine.FindAllStringSubmatch(listing, -1) {
		switch {
		case m[2] == "not found":
			r.Errors = append(r.Errors, "the loader does not find "+m[1])
		case strings.HasPrefix(m[2], lib+"/tandem/"), filepath.Clean(m[2]) == lib+"/libmpi_abi.so.1":
			r.Libraries = append(r.Libraries, filepath.Clean(m[2]))
		default:
			users = append(users, m[2])
		}
	}
	for _, m := range undefinedLine.FindAllStringSubmatch(listing, -1) {
		r.Missing = append(r.Missing, m[1])
	}
	refused := symbolsIn(r.Libraries, ".unsupported")
	for _, name := range symbolsIn(users, "") {
		if _, found := slices.BinarySearch(refused, name); found {
			r.Unsupported = append(r.Unsupported, name)
		}
	}
	slices.Sort(r.Missing)
	r.Missing = slices.Compact(r.Missing)
	return nil
}

func ldd(variables []string, arguments ...string) (string, error) {
	cmd := exec.Command("ldd", arguments...)
	cmd.Env = slices.Concat(os.Environ(), variables, []string{"LC_ALL=C"})
	output, err := cmd.CombinedOutput()
	if _, stop, found := strings.Cut(string(output), "mpiexec: "); found {
		stop, _, _ = strings.Cut(stop, "\n")
		return "", fmt.Errorf("mpiexec would stop it: %s", stop)
	}
	if err != nil {
		return "", fmt.Errorf("ldd: %w: %s", err, strings.TrimSpace(string(output)))
	}
	return string(output), nil
}

// symbolsIn returns, sorted, the dynamic symbols of the files in a section. Those that a file needs are in "".
func symbolsIn(paths []string, section string) (names []string) {
	for _, path := range paths {
		file, err := elf.Open(path)
		if err != nil { // the kernel's own library is no file
			continue
		}
		symbols, _ := file.DynamicSymbols()
		for _, s := range symbols {
			if int(s.Section) < len(file.Sections) && file.Sections[s.Section].Name == section {
				names = append(names, s.Name)
			}
		}
		file.Close()
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (r programReport) failures() []string {
	if len(r.Missing) > 0 {
		return append(slices.Clip(r.Errors), "Tandem lacks symbols that the program needs; start it with its own MPI's launcher")
	}
	return r.Errors
}

func (r programReport) write(stdout io.Writer) error {
	if r.ABI == "" {
		return nil
	}
	text := printable.Text(r.Program) + "\n"
	row := func(label string, values ...string) {
		for _, value := range values {
			text += fmt.Sprintf("  %-13s%s\n", label, printable.Text(value))
			label = ""
		}
	}
	if r.ABI == "none" {
		row("ABI", "none: it links no MPI library that Tandem knows, though it may load one later")
	} else {
		row("ABI", r.ABI)
	}
	row("Libraries", r.Libraries...)
	if len(r.Libraries) > 0 && len(r.Missing) == 0 {
		row("Symbols", "Tandem has every one")
	}
	row("Missing", r.Missing...)
	row("Unsupported", r.Unsupported...)
	_, err := io.WriteString(stdout, text)
	return err
}
