// Go's runtime starts at the first call that needs it, and leaves the program's
// signals alone. The loader runs Go's constructor, which only looks at a table of
// signals and asks for a thread. So this file empties the table beforehand, refuses
// the thread, and runs the constructor again when the time has come.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

#include "guest.h"
#include "valgrind.h"

// Go preempts by a signal. And a stack that shrank would lose its room for a handler.
#define DEBUG_SETTINGS "asyncpreemptoff=1,gcshrinkstackoff=1"

// The address space that the runtime and its threads reserve, and hardly use.
#define ADDRESS_SPACE_MIB 1700
#define TEXT(x) #x
#define TEXT_OF(x) TEXT(x)

// An entry of runtime.sigtable, and two of its flags.
struct go_signal {
	int32_t flags;
	const char *name;
	size_t name_length;
};
enum { GO_SIGNALS = 65, GO_LEAVE_ALONE = 1 << 4, GO_ALWAYS_UNBLOCK = 1 << 7 };

enum { FIRST_LIBC_SIGNAL = 32, AUXILIARY_TYPES = 64 };

static struct go_signal *go_signals;
static int32_t go_sigbus_flags;
static constructor *go_constructor;
static int argument_count = 1;
static char **arguments = &program_invocation_name;

__attribute__((no_sanitize_address)) static bool is_signal_table(const void *p) {
	static const char name[] = "SIGNONE: no trap";
	const struct go_signal *first = p;
	return first->name_length == strlen(name) && tandem_in_image(first->name, strlen(name)) && !memcmp(first->name, name, strlen(name));
}

// Left to itself the runtime installs handlers, changes the flags of the program's,
// and unblocks SIGCHLD, SIGPROF and SIGRTMIN in every thread that it touches.
__attribute__((constructor(101))) static void before_go(int argc, char **argv) {
#ifdef __GLIBC__ // musl gives a constructor no arguments
	argument_count = argc;
	arguments = argv;
#endif
	go_signals = tandem_find_data(is_signal_table, GO_SIGNALS * sizeof *go_signals);
	if (!go_signals) return;
	go_sigbus_flags = go_signals[SIGBUS].flags;
	for (int n = 1; n < GO_SIGNALS; n++) {
		bool unblocked = n == SIGSEGV || n == SIGBUS || n == SIGFPE || n == SIGILL || n == SIGTRAP || (n == RECALL_SIGNAL && under_valgrind());
		if (n < FIRST_LIBC_SIGNAL || n >= SIGRTMIN) go_signals[n].flags = GO_LEAVE_ALONE | (unblocked ? GO_ALWAYS_UNBLOCK : 0);
	}
}

// Weak, because cgo first links these files without the runtime.
__attribute__((weak)) void __real_x_cgo_sys_thread_create(void *(*run)(void *), void *argument);

__attribute__((visibility("hidden"))) void __wrap_x_cgo_sys_thread_create(void *(*run)(void *), void *argument) {
	if (go_constructor) __real_x_cgo_sys_thread_create(run, argument);
	else go_constructor = tandem_constructor_near(run);
}

// The runtime would crash with a page of its own stacks.
static void check_address_space(void) {
	size_t size = (size_t)ADDRESS_SPACE_MIB << 20;
	void *room = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
	if (room == MAP_FAILED) {
		tandem_fail("the library needs " TEXT_OF(ADDRESS_SPACE_MIB) " MiB of address space, though little memory; raise ulimit -v");
	}
	munmap(room, size);
}

// The runtime opens descriptors as it starts, and in a library it does not first fill
// the standard ones that are closed. From then on package stdfd sees to it.
static void reserve_standard_descriptors(void) {
	int fd;
	do fd = open("/dev/null", O_RDWR | O_CLOEXEC);
	while (fd >= 0 && fd <= STDERR_FILENO);
	if (fd >= 0) close(fd);
}

// start_vector returns what the kernel gives a new process, as of now: the arguments,
// the environment and the auxiliary vector, each ended by zeros. The runtime keeps it.
static char **start_vector(void) {
	static char **vector;
	size_t variables = 0;
	while (environ && environ[variables]) variables++;
	const char *chosen = getenv("GODEBUG");
	char *debug, **next = vector = calloc(argument_count + variables + 3 + 2 * AUXILIARY_TYPES, sizeof *vector);
	if (!vector || asprintf(&debug, "GODEBUG=%s," DEBUG_SETTINGS, chosen ? chosen : "") < 0) tandem_fail("there is no memory to start MPI");

	for (int i = 0; i < argument_count; i++) *next++ = arguments[i];
	next++;
	*next++ = debug; // the first of a name counts
	for (size_t i = 0; i < variables; i++) *next++ = environ[i];
	next++;
	for (unsigned long type = 1; type < AUXILIARY_TYPES; type++) {
		if (!getauxval(type)) continue;
		*next++ = (char *)type;
		*next++ = (char *)getauxval(type);
	}
	return vector;
}

void tandem_start_runtime(void) {
	check_address_space();
	reserve_standard_descriptors();
	// A write through a mapping recovers when another process cuts the file short.
	struct sigaction sigbus;
	sigaction(SIGBUS, NULL, &sigbus);
	if (go_signals && sigbus.sa_handler == SIG_DFL) go_signals[SIGBUS].flags = go_sigbus_flags;
	go_constructor(argument_count, start_vector(), environ);
}
