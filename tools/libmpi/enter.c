// The way into Go and back, for each of the program's threads.
#define _GNU_SOURCE
#include "enter.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "closure.h"
#include "record.h"
#include "valgrind.h"

// The runtime would give a thread a signal stack of 32 KiB. A handler that asks for
// one, in a program that has made none, expects the room of an ordinary stack.
enum { SIGNAL_STACK = 4 << 20 };

int tandem_stage;
bool tandem_forked;
THREAD_LOCAL word tandem_goroutine;

enum place_of_thread {
	NEW,     // it has not been in Go yet
	OUTSIDE, // it runs C
	WATCHED, // the same, under Valgrind
	INSIDE,  // it runs Go, so any call comes from a signal handler
};

static THREAD_LOCAL struct {
	volatile enum place_of_thread place;
	struct call {
		int id;
		void *frame; // the last before Go's
	} call;          // while it is INSIDE
	struct raised {
		word handler, handle;
		int code;
	} raised;
} thread;

static enum place_of_thread outside = OUTSIDE; // or WATCHED
static pthread_key_t farewell;                 // holds the thread's signal stack

static void note_fork(void) {
	tandem_forked = true;
	tandem_goroutine = 0;
	thread.place = NEW;
}

static void see_off(void *signal_stack) {
	stack_t current;
	sigaltstack(NULL, &current);
	if (current.ss_sp == signal_stack) sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
	munmap(signal_stack, SIGNAL_STACK);
	thread.place = NEW; // a later destructor may call again
	tandem_goroutine = 0;
	tandem_count_callers(-1);
}

static void start(void) {
	struct rlimit files;
	getrlimit(RLIMIT_NOFILE, &files);
	if (under_valgrind()) {
		outside = WATCHED;
		setenv("TANDEM_CMA", "off", 0); // it would not see what a peer writes into a buffer
	}
	pthread_key_create(&farewell, see_off);
	pthread_atfork(NULL, NULL, note_fork);
	tandem_start_runtime();
	tandem_start_helper();
	tandemWelcome(0); // waits until Go's packages have started, one of which raises the limit
	setrlimit(RLIMIT_NOFILE, &files);
}

// No signal may arrive until the thread's goroutine has room for a handler. The
// runtime's threads inherit the full mask, and keep it.
static void welcome(void) {
	static pthread_once_t started = PTHREAD_ONCE_INIT;
	if (tandem_forked) tandem_fail("a forked child has called MPI, which its parent had started; fork before the first MPI call, or exec");
	sigset_t all, mask;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &mask);
	mute_valgrind(1);

	stack_t current, ours = {.ss_size = SIGNAL_STACK};
	ours.ss_sp = mmap(NULL, SIGNAL_STACK, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
	if (ours.ss_sp == MAP_FAILED) tandem_fail("there is no memory for another thread that calls MPI; raise ulimit -v");
	sigaltstack(NULL, &current);
	if (current.ss_flags & SS_DISABLE) sigaltstack(&ours, NULL);

	pthread_once(&started, start);
	pthread_setspecific(farewell, ours.ss_sp);
	tandem_goroutine = tandemWelcome(tandem_count_callers(1));
	thread.place = outside;

	mute_valgrind(-1);
	pthread_sigmask(SIG_SETMASK, &mask, NULL);
}

void tandem_admit_own_thread(void) { thread.place = OUTSIDE; }

int tandem_call(word function, word a, word b, word c, word d, word e, word f) {
	enum place_of_thread before = thread.place;
	struct call outer = thread.call;
	thread.place = outside;
	mute_valgrind(-1);
	int result = call_back(function, (word[]){a, b, c, d, e, f});
	mute_valgrind(1);
	thread.place = before, thread.call = outer;
	return result;
}

void tandem_raise(word handler, word handle, int code) { thread.raised = (struct raised){handler, handle, code}; }

// Go has returned and nothing is left to do, so the handler may throw, jump or exit.
__attribute__((noinline)) static void run_error_handler(void) {
	struct raised r = thread.raised;
	thread.raised.handler = 0;
	call_back(r.handler, (word[6]){(word)&r.handle, (word)&r.code});
}

int tandem_where(struct frames *f) {
	if (thread.place != INSIDE) return -1;
	tandem_unwind(f, thread.call.frame);
	return thread.call.id;
}

int tandem_in_go(int (*function)(int id, word *args), int id, word *args) {
	thread.call = (struct call){id, __builtin_frame_address(0)};
	thread.place = INSIDE;
	mute_valgrind(1);
	int result = function(id, args);
	mute_valgrind(-1);
	thread.place = outside;
	return result;
}

__attribute__((noinline)) static int enter_slowly(int id, word *args) {
	if (thread.place == INSIDE) tandem_fail("a signal handler has called MPI while its thread was in another MPI call; only MPI_Abort may do that");
	if (thread.place == NEW) welcome();
	return tandem_recording.on ? tandem_record(id, args) : tandem_in_go(tandemEnter, id, args);
}

int tandem_enter(int id, word *args) {
	int result;
	if (__builtin_expect(thread.place == OUTSIDE && !tandem_recording.on, 1)) {
		thread.call = (struct call){id, __builtin_frame_address(0)};
		thread.place = INSIDE;
		result = tandemEnter(id, args);
		thread.place = OUTSIDE;
	} else {
		result = enter_slowly(id, args);
	}
	if (thread.raised.handler) run_error_handler();
	return result;
}
