// Default kinds. MPI_REAL has 4 bytes whatever the compiler is told, and a program that
// has widened REAL may mean either size by it. So such a datatype stops the program.

// gfortran's numbers for the intrinsic types. Both kinds of descriptor agree on the first four.
enum { INTEGER = 1, LOGICAL, REAL, COMPLEX, CHARACTER = 6 };

#ifndef STANDARD_ABI

// A prebuilt program has made its peace with its own MPI.
static inline void check_kind(MPI_Fint type) {}
static inline void note_derivation(MPI_Fint from) {}
static inline void check_buffer(int class, size_t element, MPI_Fint type) {}
static inline void describe_compiler(void) {}

#else
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

// mpif.h adds this to such a datatype. A module cannot tell how its user is compiled,
// so for those the flags are read that -frecord-gcc-switches or -g has left in the files.
// Where a file has neither, the descriptors of mpi_f08 tell the kinds of its buffers.
enum { WIDE_MARK = 0x400 };

enum { USABLE, WIDE_REAL, WIDE_DOUBLE };
static char doubts[2 * WIDE_MARK];
static bool flags_unknown;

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

static struct default_kind {
	MPI_Datatype type;
	size_t size; // of one integer, logical or real
	int class;
	bool is_derived_from;
} default_kinds[] = {
	{MPI_INTEGER, 4, INTEGER}, {MPI_2INTEGER, 4, INTEGER}, {MPI_LOGICAL, 4, LOGICAL},
	{MPI_REAL, 4, REAL}, {MPI_COMPLEX, 4, REAL}, {MPI_2REAL, 4, REAL},
	{MPI_DOUBLE_PRECISION, 8, REAL}, {MPI_DOUBLE_COMPLEX, 8, REAL}, {MPI_2DOUBLE_PRECISION, 8, REAL},
};

#define EACH_KIND(k) for (struct default_kind *k = default_kinds; k < default_kinds + sizeof default_kinds / sizeof *k; k++)

// note_derivation spares most calls with a derived datatype the search for its element.
static void note_derivation(MPI_Fint from) {
	EACH_KIND(k)
		if (from == (intptr_t)k->type) __atomic_store_n(&k->is_derived_from, true, __ATOMIC_RELAXED);
}

// is_made_of does not look into a struct of several members, since a buffer may be only the first.
static bool is_made_of(MPI_Datatype type, MPI_Datatype element) {
	MPI_Count ints, addresses, counts, types;
	int combiner;
	if ((uintptr_t)type < abi_predefinedHandles) return type == element;
	if (PMPI_Type_get_envelope_c(type, &ints, &addresses, &counts, &types, &combiner) != MPI_SUCCESS || types != 1) return false;
	MPI_Count *room = allocate((ints + addresses + counts) * sizeof *room);
	PMPI_Type_get_contents_c(type, ints, addresses, counts, 1, (int *)room, room + ints, room + ints + addresses, &type);
	free(room);
	bool is = is_made_of(type, element);
	PMPI_Type_get_envelope_c(type, &ints, &addresses, &counts, &types, &combiner);
	if (types > 0) PMPI_Type_free(&type); // the predefined ones stay
	return is;
}

static __attribute__((cold, noinline)) void compare_kinds(int class, size_t element, MPI_Fint type) {
	if (class == COMPLEX) class = REAL, element /= 2;
	EACH_KIND(k) {
		if (k->class != class || element <= k->size) continue;
		if (type == (intptr_t)k->type || (__atomic_load_n(&k->is_derived_from, __ATOMIC_RELAXED) && is_made_of((MPI_Datatype)WIDENED(datatypes, type), k->type)))
			stop(MPI_ERR_TYPE, "a buffer has a wider kind than its datatype, as after -fdefault-real-8 or -fdefault-integer-8; name the size, "
				"as in MPI_REAL8 or MPI_INTEGER8, or if the mismatch is meant, compile with mpifort or -frecord-gcc-switches");
	}
}

static inline void check_buffer(int class, size_t element, MPI_Fint type) {
	if (__builtin_expect(flags_unknown, 0) && element > 4) compare_kinds(class, element, type);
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

// read_section reports whether a section has any of gfortran's command lines.
static bool read_section(const char *file, size_t size, const char *name) {
	static const char compiler[] = "GNU Fortran";
	bool found = false;
	for (const char *end, *line = find_strings(file, size, name, &end); line && line < end; line += strlen(line) + 1)
		if (strncmp(line, compiler, strlen(compiler)) == 0) read_flags(line), found = true;
	return found;
}

// A file that does not link to this library, such as a BLAS with long integers, may have any kinds.
// So may a static library, which -g describes along with the program. That is why it comes second.
static void read_recorded_flags(const char *file, size_t size) {
	static const char library[] = "libmpifort_abi.so";
	const char *end, *names = find_strings(file, size, ".dynstr", &end);
	if (!names || !memmem(names, end - names, library, strlen(library)) || read_section(file, size, ".GCC.command.line")) return;
	read_section(file, size, ".debug_str");
	flags_unknown = true; // of the parts that were compiled without -g
}

extern const __attribute__((visibility("hidden"))) ElfW(Ehdr) __ehdr_start;

static int read_object(struct dl_phdr_info *object, size_t size, void *unused) {
	if (*object->dlpi_name && !strchr(object->dlpi_name, '/')) return 0; // the vDSO
	if (object->dlpi_addr == (uintptr_t)&__ehdr_start) return 0;          // this library, which has its own name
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
