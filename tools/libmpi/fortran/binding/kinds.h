// Default kinds. MPI_REAL has 4 bytes whatever the compiler is told, and a program that
// has widened REAL may mean either size by it. So such a datatype stops the program.
#ifndef STANDARD_ABI

// A prebuilt program has made its peace with its own MPI.
static inline void check_kind(MPI_Fint type) {}
static inline void describe_compiler(void) {}

#else
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

// mpif.h adds this to such a datatype. A module cannot tell how its user is compiled,
// so for those the flags are read that -frecord-gcc-switches has left in the files.
enum { WIDE_MARK = 0x400 };

enum { USABLE, WIDE_REAL, WIDE_DOUBLE };
static char doubts[2 * WIDE_MARK];

static __attribute__((noreturn, noinline)) void stop_for_kind(MPI_Fint type) {
	stop(MPI_ERR_TYPE, doubts[type] == WIDE_REAL ?
		"the program was compiled with a wider default REAL, as by -fdefault-real-8, but MPI_REAL, MPI_COMPLEX and MPI_2REAL "
		"stand for reals of 4 bytes; name the size, as in MPI_REAL8 or MPI_COMPLEX16" :
		"the program was compiled with a wider DOUBLE PRECISION, as by -fdefault-real-8, but MPI_DOUBLE_PRECISION and its like "
		"stand for reals of 8 bytes; add -fdefault-double-8, or name the size, as in MPI_REAL8 or MPI_REAL16");
}

static inline void check_kind(MPI_Fint type) {
	if ((unsigned)type < sizeof doubts && doubts[type] != USABLE) stop_for_kind(type);
}

static void doubt_reals(int offset) {
	doubts[offset + (intptr_t)MPI_REAL] = doubts[offset + (intptr_t)MPI_COMPLEX] = doubts[offset + (intptr_t)MPI_2REAL] = WIDE_REAL;
}

static void doubt_doubles(int offset) {
	doubts[offset + (intptr_t)MPI_DOUBLE_PRECISION] = doubts[offset + (intptr_t)MPI_DOUBLE_COMPLEX] = WIDE_DOUBLE;
	doubts[offset + (intptr_t)MPI_2DOUBLE_PRECISION] = WIDE_DOUBLE;
}

static void read_flags(const char *flags) {
	if (strstr(flags, " -fdefault-integer-8") || strstr(flags, " -finteger-4-integer-8") || strstr(flags, " -freal-4-real-") || strstr(flags, " -freal-8-real-")) {
		fprintf(stderr, "Tandem: MPI needs a default INTEGER of 4 bytes, and kinds that keep their sizes, but the program was compiled by %s\n", flags);
		_exit(1);
	}
	if (!strstr(flags, " -fdefault-real-")) return;
	doubt_reals(0);
	if (!strstr(flags, " -fdefault-double-8")) doubt_doubles(0);
}

// strings_of returns a section of an ELF file if it ends with a null, as strings do.
static const char *strings_of(const char *file, size_t size, const ElfW(Shdr) *s) {
	return s->sh_offset < size && s->sh_size > 0 && s->sh_size <= size - s->sh_offset && !file[s->sh_offset + s->sh_size - 1] ? file + s->sh_offset : NULL;
}

// find_strings returns the section of strings with this name, and its end, or null.
static const char *find_strings(const char *file, size_t size, const char *name, const char **end) {
	const ElfW(Ehdr) *e = (const void *)file;
	if (size < sizeof *e || e->e_shoff > size || e->e_shnum * sizeof(ElfW(Shdr)) > size - e->e_shoff || e->e_shstrndx >= e->e_shnum) return NULL;
	const ElfW(Shdr) *sections = (const void *)(file + e->e_shoff), *index = &sections[e->e_shstrndx];
	const char *names = strings_of(file, size, index), *found;
	for (const ElfW(Shdr) *s = sections; names && s < sections + e->e_shnum; s++)
		if (s->sh_name < index->sh_size && strcmp(names + s->sh_name, name) == 0 && (found = strings_of(file, size, s)))
			return *end = found + s->sh_size, found;
	return NULL;
}

// A file that does not link to this library, such as a BLAS with long integers, may have any kinds.
static void read_recorded_flags(const char *file, size_t size) {
	static const char library[] = "libmpifort_abi.so";
	const char *end, *names_end, *line = find_strings(file, size, ".GCC.command.line", &end);
	const char *names = line ? find_strings(file, size, ".dynstr", &names_end) : NULL;
	if (!names || !memmem(names, names_end - names, library, strlen(library))) return;
	for (; line < end; line += strlen(line) + 1) read_flags(line);
}

static int read_object(struct dl_phdr_info *object, size_t size, void *unused) {
	if (*object->dlpi_name && !strchr(object->dlpi_name, '/')) return 0; // the vDSO
	int fd = open(*object->dlpi_name ? object->dlpi_name : "/proc/self/exe", O_RDONLY | O_CLOEXEC);
	if (fd < 0) return 0;
	struct stat file;
	char *bytes = fstat(fd, &file) == 0 ? mmap(NULL, file.st_size, PROT_READ, MAP_PRIVATE, fd, 0) : MAP_FAILED;
	close(fd);
	if (bytes == MAP_FAILED) return 0;
	read_recorded_flags(bytes, file.st_size);
	munmap(bytes, file.st_size);
	return 0;
}

static __attribute__((constructor)) void find_widened_kinds(void) {
	doubt_reals(WIDE_MARK);
	doubt_doubles(WIDE_MARK);
	dl_iterate_phdr(read_object, NULL);
}

// describe_compiler gives C what MPI_Abi_get_fortran_info and its like report.
static void describe_compiler(void) {
	static const char *const sizes[][2] = {{"mpi_logical_size", "4"}, {"mpi_integer_size", "4"}, {"mpi_real_size", "4"}, {"mpi_double_precision_size", "8"}};
	static const char *const types[] = {"logical1", "logical2", "logical4", "logical8", "logical16", "integer1", "integer2", "integer4", "integer8",
		"integer16", "real2", "real4", "real8", "real16", "complex4", "complex8", "complex16", "complex32", "double_complex"};
	MPI_Info info;
	PMPI_Abi_get_fortran_info(&info);
	if (info == MPI_INFO_NULL) {
		PMPI_Info_create(&info);
		for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) PMPI_Info_set(info, sizes[i][0], sizes[i][1]);
		for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
			char key[MPI_MAX_INFO_KEY];
			snprintf(key, sizeof key, "mpi_%s_supported", types[i]);
			PMPI_Info_set(info, key, "true");
		}
		PMPI_Abi_set_fortran_info(info);
	}
	PMPI_Info_free(&info);
	for (int size = 1, set; size <= 16; size *= 2) {
		char yes[16] = {1}, no[16] = {0};
		PMPI_Abi_get_fortran_booleans(size, yes, no, &set);
		if (!set) PMPI_Abi_set_fortran_booleans(size, yes, no);
	}
}

#endif
