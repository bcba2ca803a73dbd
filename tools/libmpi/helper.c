// One sleeping thread does what no thread of the program can. It aborts the job for
// a caller that may be a signal handler, and it ends the process after the program's
// last thread, which libc would do were it not for the runtime's threads.
#define _GNU_SOURCE
#include <errno.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "enter.h"
#include "guest.h"

enum {
	ABORT_PATIENCE_S = 3, // more than Go gives a launcher to read the output and to act
	WATCH_EVERY_US = 20000,
};

static sem_t wake;
static _Atomic bool running, aborting;
static _Atomic int callers; // the program's live threads that have been in Go
static _Atomic(MPI_Comm) abort_comm;
static _Atomic int abort_code;
static THREAD_LOCAL bool is_helper;

static void *help(void *unused) {
	is_helper = true;
	tandem_admit_own_thread();
	for (;;) {
		sem_wait(&wake);
		while (!aborting && callers == 0) {
			if (tandem_only_own_threads_remain()) exit(0);
			usleep(WATCH_EVERY_US);
		}
		if (aborting) PMPI_Abort(abort_comm, abort_code);
	}
	return unused;
}

void tandem_start_helper(void) {
	sem_init(&wake, 0, 0);
	tandem_start_thread(help);
	running = true;
}

int tandem_count_callers(int change) {
	int now = callers += change;
	if (now == 0) sem_post(&wake);
	return now;
}

// This returns only on the helper, which goes on into Go. A caller that has interrupted
// the runtime may hold that up for good, so it waits only so long.
void tandem_abort(MPI_Comm comm, int code) {
	if (is_helper) return;
	if (!tandem_forked) tandem_flush(); // a child has copies of its parent's buffers
	if (running && !tandem_forked) {
		abort_comm = comm;
		abort_code = code;
		aborting = true;
		sem_post(&wake);
		struct timespec left = {ABORT_PATIENCE_S, 0};
		while (nanosleep(&left, &left) && errno == EINTR) {}
	}
	_exit(code && !(code & 0xff) ? 1 : code); // as pmiwire.AbortStatus
}

void tandem_fail(const char *reason) {
	dprintf(STDERR_FILENO, "tandem: %s\n", reason);
	tandem_abort(MPI_COMM_WORLD, 1);
	_exit(1);
}
