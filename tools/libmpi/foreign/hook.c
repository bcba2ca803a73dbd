// The loader's audit hook, which mpiexec names in LD_AUDIT; see rtld-audit(7). It hands
// a process Tandem's library wherever it asks for another MPI's, and stops one that
// would get another MPI all the same.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#ifdef __GLIBC__ // no other loader has such hooks

static char folder[PATH_MAX]; // of this hook and the layers
static char **arguments;

__attribute__((constructor)) static void start(int argc, char **argv) {
	Dl_info self;
	arguments = argv;
	if (dladdr(folder, &self) && realpath(self.dli_fname, folder)) *strrchr(folder, '/') = 0;
}

unsigned la_version(unsigned version) { return version < LAV_CURRENT ? version : LAV_CURRENT; }

static int starts(const char *text, const char *prefix) { return !strncmp(text, prefix, strlen(prefix)); }

// A hook has a libc of its own. With two, Valgrind misses a program's errors and reports
// false ones. So its command passes no hook on, and LD_LIBRARY_PATH alone finds the layers.
__attribute__((constructor)) static void spare_valgrind(int argc, char **argv) {
	char *hooks = getenv("LD_AUDIT");
	if (hooks && argc && starts(basename(*argv), "valgrind")) *hooks = 0;
}

// replacement returns the path of Tandem's library for a file's name, or null.
static char *replacement(const char *name) {
	static char path[PATH_MAX + NAME_MAX];
	const char *version = strstr(name, ".so.");
	if (starts(name, "libmpi_abi.so")) {
		snprintf(path, sizeof path, "%s/../libmpi_abi.so.1", folder);
	} else if (starts(name, "libmpi") && version) {
		int length = version + 4 + strcspn(version + 4, ".") - name; // only the major version counts
		snprintf(path, sizeof path, "%s/%.*s", folder, length, name);
	} else {
		return NULL;
	}
	return access(path, F_OK) ? NULL : path;
}

// The loader asks first with the name that is wanted, and then with each path that it tries.
char *la_objsearch(const char *name, uintptr_t *cookie, unsigned flag) {
	char target[PATH_MAX], *ours = replacement(basename(name));
	// A name without a version, such as libmpi.so, has the ABI of the file that it links to.
	if (!ours && starts(basename(name), "libmpi") && strchr(name, '/') && realpath(name, target)) ours = replacement(basename(target));
	return ours ? ours : (char *)name;
}

// table returns what an entry of the dynamic section points to. Most of these the loader has relocated.
static const void *table(const struct link_map *map, ElfW(Sxword) tag) {
	for (const ElfW(Dyn) *d = map->l_ld; d && d->d_tag != DT_NULL; d++)
		if (d->d_tag == tag) return (const void *)(d->d_un.d_ptr + (d->d_un.d_ptr < map->l_addr ? map->l_addr : 0));
	return NULL;
}

static int defines(const struct link_map *map, const char *name) {
	const ElfW(Sym) *symbols = table(map, DT_SYMTAB);
	const char *strings = table(map, DT_STRTAB);
	const uint32_t *gnu = table(map, DT_GNU_HASH), *sysv = table(map, DT_HASH);
	uint32_t first = 0, end = sysv ? sysv[1] : 0;
	if (gnu) { // only the chain of the name's bucket, whose last entry is odd
		uint32_t hash = 5381;
		for (const char *c = name; *c; c++) hash = 33 * hash + *c;
		const uint32_t *buckets = (const uint32_t *)((const ElfW(Addr) *)(gnu + 4) + gnu[2]), *chains = buckets + gnu[0];
		first = end = gnu[0] ? buckets[hash % gnu[0]] : 0;
		while (first && !(chains[end++ - gnu[1]] & 1)) {}
	}
	for (uint32_t i = first; i < end; i++)
		if (symbols[i].st_shndx != SHN_UNDEF && !strcmp(strings + symbols[i].st_name, name)) return 1;
	return 0;
}

__attribute__((format(printf, 1, 2))) static void stop(const char *format, ...) {
	char text[3 * PATH_MAX];
	va_list list;
	va_start(list, format);
	vsnprintf(text, sizeof text, format, list);
	va_end(list);
	dprintf(STDERR_FILENO, "mpiexec: %s\n", text);
	_exit(127);
}

// note_abi is given each library that user needs, and returns whether that is an MPI which Tandem
// replaces. The ABIs share their names, so a process can have only one.
static int note_abi(const char *user, const char *needed) {
	static const char *first_abi;
	static char first_user[PATH_MAX];
	const char *abi = NULL;
	if (starts(needed, "libmpi_abi.so")) abi = "the standard ABI";
	if (starts(needed, "libmpi.so.40")) abi = "Open MPI";
	if (starts(needed, "libmpi.so.12") || starts(needed, "libmpich.so.12")) abi = "MPICH";
	if (abi && !first_abi) {
		first_abi = abi;
		snprintf(first_user, sizeof first_user, "%s", user);
	}
	if (abi && strcmp(abi, first_abi))
		stop("%s is built for %s, but %s for %s; one process cannot use two MPIs, so install both for the same one", user, abi, first_user, first_abi);
	return abi != NULL;
}

static void check(const struct link_map *map) {
	// The parts of other MPIs that reach into their libmpi, and so cannot run on a layer.
	static const char *const private[] = {"libmpi_mpifh", "libmpi_usempi", "libmpifort.so", "libmpichfort", "libmpi_java", "libmpijava", "libmpi_ilp64", "liboshmem"};
	const char *strings = table(map, DT_STRTAB), *user = *map->l_name ? map->l_name : *arguments, *soname = basename(map->l_name);
	if (!strings) return;
	for (const ElfW(Dyn) *d = map->l_ld; d->d_tag != DT_NULL; d++)
		if (d->d_tag == DT_SONAME) soname = strings + d->d_un.d_val;
	// A library that needs an MPI is none, whatever it defines: some profilers wrap the PMPI_ names too.
	int runs_on_tandem = defines(map, "Tandem_Init"), replaced = replacement(soname) != NULL;
	for (const ElfW(Dyn) *d = map->l_ld; d->d_tag != DT_NULL; d++) {
		if (d->d_tag != DT_NEEDED) continue;
		const char *needed = basename(strings + d->d_un.d_val);
		int is_layer = replaced && starts(needed, "libmpi_abi.so");
		runs_on_tandem |= is_layer || note_abi(user, needed);
	}
	if (*map->l_name && !runs_on_tandem && defines(map, "PMPI_Init"))
		stop("%s is another MPI library, and Tandem has none to take its place; build the program with Tandem's mpicc, or start it with its own MPI's launcher", user);
	for (size_t i = 0; !replaced && i < sizeof private / sizeof *private; i++)
		if (starts(soname, private[i]))
			stop("%s is part of another MPI, and Tandem has nothing to take its place; start the program with its own MPI's launcher", user);
}

static size_t tls_size(const char *path) {
	ElfW(Ehdr) header;
	ElfW(Phdr) segment;
	size_t size = 0;
	int fd = strchr(path, '/') ? open(path, O_RDONLY | O_CLOEXEC) : -1;
	if (fd < 0) return 0;
	if (pread(fd, &header, sizeof header, 0) == sizeof header)
		for (int i = 0; i < header.e_phnum && pread(fd, &segment, sizeof segment, header.e_phoff + i * sizeof segment) == sizeof segment; i++)
			if (segment.p_type == PT_TLS) size = segment.p_memsz + segment.p_align;
	close(fd);
	return size;
}

// With an audit hook, glibc lays out thread-local storage before it loads a program's
// libraries, which then share a small reserve. An allocator or a sanitizer overflows it.
// None of the program has run yet, so it starts again with a reserve that is large enough.
static void reserve_tls(const struct link_map *map) {
	enum { DEFAULT_RESERVE = 512, SLACK = 512 };
	static const char key[] = "glibc.rtld.optional_static_tls=";
	static size_t needed;
	if (!getauxval(AT_BASE)) return; // the loader itself was run, and has taken its arguments
	needed += tls_size(map->l_name);
	size_t reserve = DEFAULT_RESERVE;
	const char *tunables = getenv("GLIBC_TUNABLES");
	for (const char *p = tunables; p && (p = strstr(p, key));) reserve = strtoul(p += strlen(key), NULL, 0);
	char *raised, program[PATH_MAX];
	if (needed <= reserve + SLACK || !realpath("/proc/self/exe", program)) return;
	if (asprintf(&raised, "%s%s%s%zu", tunables ? tunables : "", tunables ? ":" : "", key, needed + 4 * SLACK) < 0) return;
	if (!setenv("GLIBC_TUNABLES", raised, 1)) execv(program, arguments);
}

static int started;

void la_activity(uintptr_t *cookie, unsigned flag) { started |= flag == LA_ACT_CONSISTENT; }

unsigned la_objopen(struct link_map *map, Lmid_t space, uintptr_t *cookie) {
	check(map);
	if (!started) reserve_tls(map);
	return 0; // no audit of its symbols, so calls cost nothing more
}

#endif
