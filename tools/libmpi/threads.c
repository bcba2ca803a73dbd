// The library's own threads. The linker sends the runtime's calls of the wrapped
// functions here, and not the program's.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <pthread.h>
#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "guest.h"
#include "valgrind.h"

// The first thread starts the runtime, which at once starts its monitor. When that
// finds the program computing twice in a row, it goes to sleep, and the next MPI call
// has to wake it. It then takes the rank's core every 20 µs. A timer slack keeps its
// looks far apart, and as a batch thread it does not preempt the rank.
enum { FIRST = 1, MONITOR = 2, MONITOR_SLACK_NS = 16000000 };

struct task {
	void *(*run)(void *);
	void *argument;
	bool is_monitor;
};

static _Atomic int begun, ended;

// A thread inherits these, so the monitor's would spread.
static long usual_slack;
static int usual_policy;

static void *run_task(void *allocated) {
	struct task task = *(struct task *)allocated;
	free(allocated);
	begun++;
	prctl(PR_SET_TIMERSLACK, task.is_monitor ? MONITOR_SLACK_NS : usual_slack, 0L, 0L, 0L);
	if (usual_policy == SCHED_OTHER) pthread_setschedparam(pthread_self(), task.is_monitor ? SCHED_BATCH : SCHED_OTHER, &(struct sched_param){0});
	fesetenv(FE_DFL_ENV); // the program may trap on what the collector computes
	void *result = under_valgrind() ? tandem_run_muted(task.run, task.argument) : task.run(task.argument);
	ended++;
	return result;
}

__typeof__(pthread_create) __real_pthread_create;

static int create(pthread_t *thread, const pthread_attr_t *attr, struct task task) {
	struct task *allocated = malloc(sizeof task);
	if (!allocated) return EAGAIN;
	*allocated = task;
	int result = __real_pthread_create(thread, attr, run_task, allocated);
	if (result) free(allocated);
	return result;
}

__attribute__((visibility("hidden")))
int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attr, void *(*run)(void *), void *argument) {
	static _Atomic int created;
	int number = ++created;
	if (number == FIRST) {
		usual_slack = prctl(PR_GET_TIMERSLACK, 0L, 0L, 0L, 0L);
		usual_policy = sched_getscheduler(0);
	}
	return create(thread, attr, (struct task){run, argument, number == MONITOR});
}

void tandem_start_thread(void *(*run)(void *)) {
	pthread_t thread;
	if (create(&thread, NULL, (struct task){.run = run})) tandem_fail("cannot start a thread; raise ulimit -u or ulimit -v");
	pthread_detach(thread);
}

// The quick paths need a mutex's bias, and that needs this registration. It is done at once while a
// process has one thread. Later the kernel takes some ten milliseconds, in which every call would enter Go.
__attribute__((constructor)) static void register_for_barriers(void) {
#ifdef __x86_64__
	enum { REGISTER_PRIVATE_EXPEDITED = 1 << 4 };
	syscall(SYS_membarrier, REGISTER_PRIVATE_EXPEDITED, 0, 0);
#endif
}

// The kernel counts a main thread that has exited until the process ends. Reading
// begun before its count and ended after it can only leave some of ours out.
bool tandem_only_own_threads_remain(void) {
	char text[1024] = "", state;
	int own = begun, all, fd = open("/proc/self/stat", O_RDONLY | O_CLOEXEC);
	const char *fields = read(fd, text, sizeof text - 1) > 0 ? strrchr(text, ')') : NULL;
	close(fd);
	own -= ended;
	return fields && sscanf(fields, ") %c %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %d", &state, &all) == 2 &&
	       state == 'Z' && all == own + 1;
}

// Weak, because cgo first links these files without the runtime.
__attribute__((weak)) void __real_x_cgo_getstackbound(uintptr_t bounds[2]);

// The runtime asks at each call that comes from a coroutine's stack, and for the
// main thread libc finds the answer by reading /proc/self/maps.
__attribute__((visibility("hidden"))) void __wrap_x_cgo_getstackbound(uintptr_t bounds[2]) {
	static THREAD_LOCAL uintptr_t known[2];
	if (!known[1]) __real_x_cgo_getstackbound(known);
	memcpy(bounds, known, sizeof known);
}
