package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tandem-mpi/tandem/internal/sys/testenv"
)

const fortranData = "testdata/fortran/"

var bindings = map[string]string{"mpif.h": "-DBINDING=77", "mpi": "-DBINDING=90", "mpi_f08": "-DBINDING=8"}

func fortranWrapper(t *testing.T, name string) string {
	t.Helper()
	testenv.Program(t, "gfortran")
	return installed(t, "bin/"+name)
}

// fortranCommand returns the command that builds a program, and that program.
func fortranCommand(t *testing.T, compiler string, arguments ...string) (command []string, program string) {
	dir := t.TempDir()
	program = filepath.Join(dir, "program")
	return slices.Concat([]string{compiler, "-ffree-line-length-none", "-J" + dir, "-o", program}, arguments), program
}

func compileFortran(t *testing.T, compiler string, arguments ...string) string {
	t.Helper()
	command, program := fortranCommand(t, compiler, arguments...)
	run(t, command...)
	return program
}

func fortranSource(t *testing.T, text string) string {
	file := filepath.Join(t.TempDir(), "program.f90")
	require.NoError(t, os.WriteFile(file, []byte(strings.ReplaceAll(text, "\t", " ")), 0o666))
	return file
}

// passes runs a program that is silent unless it fails.
func passes(t *testing.T, ranks, program string) {
	t.Helper()
	assert.Empty(t, run(t, installed(t, "bin/mpiexec"), "-n", ranks, "--wdir", t.TempDir(), program))
}

func TestEachFortranBindingPassesEachKindOfArgument(t *testing.T) {
	for name, binding := range bindings {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			passes(t, "4", compileFortran(t, fortranWrapper(t, "mpif90"), binding, "-O2", fortranData+"calls.F90"))
		})
	}
}

func TestFortranHasTheLaterCalls(t *testing.T) {
	for _, binding := range []string{"mpi", "mpi_f08"} {
		t.Run(binding, func(t *testing.T) {
			t.Parallel()
			passes(t, "2", compileFortran(t, fortranWrapper(t, "mpifort"), bindings[binding], fortranData+"additions.F90"))
		})
	}
}

func TestFortranKnowsItsConstantsWithASecondUnderscore(t *testing.T) {
	for file, ranks := range map[string]string{"calls.F90": "4", "additions.F90": "2"} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			passes(t, ranks, compileFortran(t, fortranWrapper(t, "mpifort"), bindings["mpi"], "-fsecond-underscore", "-no-pie", "-fno-pie", fortranData+file))
		})
	}
}

// As Python does with its modules, the host keeps each library's symbols from the next.
func TestEveryFortranLibraryOfAProcessHasTheSameSentinels(t *testing.T) {
	t.Parallel()
	mpifort, script := fortranWrapper(t, "mpifort"), filepath.Join(t.TempDir(), "exports")
	require.NoError(t, os.WriteFile(script, []byte("{global: solve; local: *;};"), 0o666))
	object := compileFortran(t, mpifort, "-c", "-fPIC", fortranSource(t, `subroutine solve() bind(C)
		use mpi
		logical :: started
		call MPI_Initialized(started, i)
		if (.not. started) call MPI_Init(i)
		n = 7
		call MPI_Allreduce(MPI_IN_PLACE, n, 1, MPI_INTEGER, MPI_SUM, MPI_COMM_SELF, i)
		print '(i0)', n
		end`))
	plugin := func(flags ...string) string { return compileFortran(t, mpifort, append(flags, "-shared", object)...) }
	host := compile(t, "cc", "-I../include", source(t, `#include <dlfcn.h>
		int main(int n, char **words) {
			void *library = NULL;
			while (*++words) ((void (*)(void))dlsym(library = dlopen(*words, RTLD_NOW), "solve"))();
			return ((int (*)(void))dlsym(library, "MPI_Finalize"))();
		}`), "-ldl")
	assert.Equal(t, "7\n7\n7\n", run(t, host, plugin(), plugin(), plugin("-Wl,--version-script="+script)))
}

func TestAFortranCallRaisesOneErrorForANullCommunicator(t *testing.T) {
	t.Parallel()
	program := compileFortran(t, fortranWrapper(t, "mpifort"), fortranSource(t, `use mpi
		external report
		integer :: n(1) = 0, types(1) = MPI_BYTE
		call MPI_Init(i)
		call MPI_Comm_create_errhandler(report, j, i)
		call MPI_Comm_set_errhandler(MPI_COMM_SELF, j, i)
		call MPI_Alltoallw(a, n, n, types, b, n, n, types, MPI_COMM_NULL, i)
		call MPI_Neighbor_alltoallw(a, n, [0_8], types, b, n, [0_8], types, MPI_COMM_NULL, i)
		call MPI_Finalize(i)
		end

		subroutine report(icomm, icode)
		use mpi
		print '(l1)', icode == MPI_ERR_COMM
		end`))
	assert.Equal(t, "T\nT\n", run(t, program))
}

func TestEveryFortranTypeTakesItsOperators(t *testing.T) {
	t.Parallel()
	passes(t, "4", compileFortran(t, fortranWrapper(t, "mpifort"), bindings["mpi"], fortranData+"types.F90"))
}

func TestFortranArraySections(t *testing.T) {
	t.Parallel()
	passes(t, "3", compileFortran(t, fortranWrapper(t, "mpifort"), bindings["mpi_f08"], "-O1", fortranData+"sections.F90"))
}

func TestFortran77SharesAttributesWithC(t *testing.T) {
	t.Parallel()
	object := compile(t, installed(t, "bin/mpicc"), "-c", fortranData+"old.c")
	passes(t, "2", compileFortran(t, fortranWrapper(t, "mpif77"), "-std=f95", "-Wall", "-Werror", fortranData+"old.f", object))
}

func TestOneStrictFortranProgramUsesBothModules(t *testing.T) {
	t.Parallel()
	passes(t, "2", compileFortran(t, fortranWrapper(t, "mpifort"), "-std=f2018", "-Wall", "-Werror", fortranSource(t, `module older
		use mpi
		private
		public finish
		contains
		subroutine finish(request, n)
			integer :: request, n, e
			call MPI_Wait(request, MPI_STATUS_IGNORE, e)
			call MPI_Allreduce(MPI_IN_PLACE, n, 1, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD, e)
		end subroutine
		end module

		use older
		use mpi_f08
		use mpi_f08_ext
		integer, asynchronous :: a(2, 2) = 1
		type(MPI_Request) :: request
		call MPI_Init()
		call MPI_Iallreduce(MPI_IN_PLACE, a(1, :), 2, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD, request)
		call finish(request%MPI_VAL, a(2, 1))
		if (any(a /= reshape([2, 2, 2, 1], [2, 2])) .or. request /= MPI_REQUEST_NULL) stop 1
		call MPI_Finalize()
		end`)))
}

func TestFortranRefusesSectionsThatItCannotServe(t *testing.T) {
	t.Parallel()
	file := fortranSource(t, `use mpi_f08
		integer :: a(4, 4), e(4)
		type(MPI_Win) :: win
		type(MPI_Request) :: request
		call MPI_Init()
		call MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN)
		call MPI_Isend(a(1, :), 5, MPI_INTEGER, 0, 0, MPI_COMM_SELF, request, e(1))
		call MPI_Win_create(a(1, :), 16_8, 4, MPI_INFO_NULL, MPI_COMM_SELF, win, e(2))
		call MPI_Win_create(a, 64_8, 4, MPI_INFO_NULL, MPI_COMM_SELF, win)
		call MPI_Win_set_errhandler(win, MPI_ERRORS_RETURN)
		call MPI_Put(a(1, :), 2, MPI_2INTEGER, 0, 0_8, 2, MPI_2INTEGER, win, e(3))
		call MPI_Irecv(a(1, :), 2, MPI_2INTEGER, 0, 0, MPI_COMM_SELF, request)
		call MPI_Request_free(request, e(4))
		if (any(e /= [MPI_ERR_COUNT, MPI_ERR_BUFFER, MPI_ERR_BUFFER, MPI_ERR_REQUEST])) stop 1
		call MPI_Cancel(request)
		call MPI_Wait(request, MPI_STATUS_IGNORE)
		call MPI_Win_free(win)
		call MPI_Finalize()
		end`)
	assert.Regexp(t, "MPI_Isend: .* shorter .*\nMPI_Win_create: .* gaps.*\nMPI_Put: .* gaps.*\nMPI_Request_free: .* MPI_Wait\n",
		run(t, compileFortran(t, fortranWrapper(t, "mpifort"), file)))
}

func TestAFortranAbortKeepsTheLastWords(t *testing.T) {
	t.Parallel()
	program := compileFortran(t, fortranWrapper(t, "mpifort"), fortranSource(t, `include 'mpif.h'
		call MPI_Init(i)
		open (10, file='log')
		write (10, '(a)') 'last words'
		call MPI_Abort(MPI_COMM_WORLD, 3, i)
		end`))
	assert.Contains(t, run(t, "sh", "-c", `cd "$1"; "$0"; echo $? $(cat log)`, program, t.TempDir()), "3 last words")
}

func TestWiderFortranKindsAreRightOrRefused(t *testing.T) {
	mpifort := fortranWrapper(t, "mpifort")
	// Build systems take the wrapper's flags, and run the compiler themselves.
	direct := filepath.Join(t.TempDir(), "direct")
	script := "#!/bin/sh\nexec gfortran \"$@\" " + strings.TrimSpace(run(t, mpifort, "--showme:compile")) + " " + run(t, mpifort, "--showme:link")
	require.NoError(t, os.WriteFile(direct, []byte(script), 0o777))
	plain := filepath.Join(t.TempDir(), "plain")
	require.NoError(t, os.WriteFile(plain, []byte(strings.Replace(script, "-frecord-gcc-switches", "", 1)), 0o777))
	for _, c := range []struct{ binding, compiler, flags, refusal string }{
		{"mpif.h", mpifort, "-fdefault-real-8 -fno-record-gcc-switches -DDATATYPE=MPI_REAL", "wider default REAL"},
		{"mpi", direct, "-fdefault-real-8 -DDATATYPE=MPI_REAL", "wider default REAL"},
		{"mpi_f08", mpifort, "-fdefault-real-8 -flto -DDATATYPE=MPI_REAL", "wider default REAL"},
		{"mpi", mpifort, "-fdefault-real-8 -DDATATYPE=MPI_DOUBLE_PRECISION", "add -fdefault-double-8"},
		{"mpi", mpifort, "-fdefault-real-8 -fdefault-double-8 -DDATATYPE=MPI_DOUBLE_PRECISION", ""},
		{"mpif.h", mpifort, "-fdefault-real-8 -DDATATYPE=MPI_REAL8", ""},
		{"mpi_f08", mpifort, "-fdefault-integer-8 -DDATATYPE=MPI_REAL", "default INTEGER of 4 bytes"},
		{"mpif.h", direct, "-fdefault-integer-8 -DDATATYPE=MPI_REAL", "mpi_needs_4_byte_integer"},
		{"mpi", direct, "-fdefault-integer-8 -DDATATYPE=MPI_REAL", "INTEGER(8) to INTEGER(4)"},
		{"mpif.h", direct, "-freal-4-real-8 -DDATATYPE=MPI_REAL4", "mpi_needs_true_real_kinds"},
		{"mpi_f08", direct, "-freal-4-real-8 -DDATATYPE=MPI_REAL4", "kinds that keep their sizes"},
		{"mpi", plain, "-g -fdefault-real-8 -DDATATYPE=MPI_REAL", "wider default REAL"},
		{"mpi_f08", plain, "-fdefault-real-8 -DDATATYPE=MPI_REAL", "wider kind than its datatype"},
		{"mpi_f08", plain, "-fdefault-real-8 -DDATATYPE=MPI_REAL -DDERIVED", "wider kind than its datatype"},
		{"mpi_f08", plain, "-fdefault-real-8 -DDATATYPE=MPI_REAL8 -DDERIVED", ""},
	} {
		t.Run(c.binding+c.flags, func(t *testing.T) {
			command, program := fortranCommand(t, c.compiler, append(strings.Fields(c.flags), bindings[c.binding], fortranData+"sum.F90")...)
			output, err := try(t, command...)
			if err == nil {
				output, err = try(t, installed(t, "bin/mpiexec"), "-n", "2", program)
			}
			assert.Equal(t, c.refusal != "", err != nil, output)
			assert.Contains(t, output, c.refusal)
		})
	}
}

func TestWideFortranIntegersAreRefusedWithoutTheirFlags(t *testing.T) {
	t.Parallel()
	mpifort := fortranWrapper(t, "mpifort")
	file := fortranSource(t, `use mpi_f08
		integer :: i(2) = 1
		call MPI_Init()
		call MPI_Bcast(i, 2_4, MPI_INTEGER, 0_4, MPI_COMM_WORLD)
		end`)
	program := filepath.Join(t.TempDir(), "program")
	run(t, "sh", "-c", `gfortran -fdefault-integer-8 -I"$1" -c -o "$2.o" "$3" && "$0" -o "$2" "$2.o"`, mpifort, installed(t, "include"), program, file)
	output, err := try(t, program)
	assert.Error(t, err)
	assert.Contains(t, output, "wider kind than its datatype")
}

func TestBuildSystemsFindFortran(t *testing.T) {
	fortranWrapper(t, "mpifort")
	prefix := filepath.Join(t.TempDir(), "prefix") // neither can quote every name
	run(t, "cp", "-a", installed(t, ""), prefix)
	for _, c := range []struct{ name, tool, script string }{
		{"CMake", "cmake", `cmake -B build && cmake --build build`},
		{"Meson", "meson", `PKG_CONFIG_PATH="$0/lib/pkgconfig" meson setup build && ninja -C build`},
		{"Meson by wrapper", "meson", `meson setup -Dmethod=config-tool build && ninja -C build`},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			testenv.Program(t, c.tool)
			dir := t.TempDir()
			require.NoError(t, os.CopyFS(dir, os.DirFS(fortranData+"project")))
			run(t, "env", "-C", dir, "-u", "FC", "PATH="+prefix+"/bin:"+os.Getenv("PATH"), "sh", "-c", c.script, prefix)
			assert.Contains(t, run(t, dir+"/build/version"), "Tandem")
			assert.Contains(t, mpiLibrariesOf(t, dir+"/build/version"), "libmpifort_abi.so.1")
		})
	}
}

func TestAnInstallWithoutFortranSaysSo(t *testing.T) {
	prefix := t.TempDir()
	require.NoError(t, os.Mkdir(prefix+"/bin", 0o777))
	script := exec.Command("sh", "build", prefix)
	script.Dir, script.Env = "../fortran", append(os.Environ(), "MPIFORT_FC=no-gfortran")
	said, err := script.CombinedOutput()
	require.NoError(t, err)
	assert.Contains(t, string(said), "found no no-gfortran")
	output, err := try(t, prefix+"/bin/mpifort", "-show")
	assert.Error(t, err)
	assert.Contains(t, output, "installed without Fortran")
}
