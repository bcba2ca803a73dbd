// The program's signals and children, beside the Go runtime.
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

static volatile sig_atomic_t ticks;

// This needs more stack than a goroutine has to spare.
static void tick(int number) {
	volatile char frame[12 << 10];
	for (size_t i = 0; i < sizeof frame; i++) frame[i] = -1;
	ticks++;
}

static void interrupt_calls(void) {
	setitimer(ITIMER_REAL, &(struct itimerval){{0, 500}, {0, 500}}, NULL);
	for (int least = ticks = 0; least < 20;) MPI_Allreduce(&(int){ticks}, &least, 1, MPI_INT, MPI_MIN, WORLD);
	setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
}

static sigjmp_buf before_fault;
static void fault(int number) { siglongjmp(before_fault, 1); }

static void own_fault(void) {
	volatile char *page = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	signal(SIGSEGV, fault);
	CHECK(sigsetjmp(before_fault, 1) || *page);
	MPI_Barrier(WORLD);
}

static void children(void) {
	int status;
	pid_t child = fork();
	if (child == 0) _exit(5);
	CHECK(waitpid(child, &status, 0) == child && WEXITSTATUS(status) == 5);
	status = system("exit 6");
	CHECK(WEXITSTATUS(status) == 6);
	MPI_Barrier(WORLD);
}

int main(void) {
	start();
	signal(SIGALRM, tick);
	interrupt_calls();
	sigaction(SIGALRM, &(struct sigaction){.sa_handler = tick}, NULL);
	interrupt_calls();
	__sysv_signal(SIGUSR1, tick); // what signal means in strict ISO C
	struct sigaction set;
	sigaction(SIGUSR1, NULL, &set);
	CHECK(set.sa_handler == tick && set.sa_flags & SA_ONSTACK && set.sa_flags & SA_RESETHAND);
	own_fault();
	children();
	return MPI_Finalize();
}
