// What a program does with its process, beside MPI. A scene prints only failures,
// unless its test says otherwise.
#define _GNU_SOURCE
#include <dirent.h>
#include <fenv.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include "../check.h"

static void join(void) {
	int provided;
	MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &provided);
	MPI_Comm_rank(WORLD, &rank);
	MPI_Comm_size(WORLD, &size);
}

static void *call(void *function) { return ((void (*)(void))function)(), NULL; }

static void on_another_thread(void (*function)(void)) {
	pthread_t thread;
	CHECK(!pthread_create(&thread, NULL, call, function) && !pthread_join(thread, NULL));
}

// churn makes garbage in Go, so that its collector runs.
static void churn(void) {
	char value[MPI_MAX_INFO_VAL] = "";
	MPI_Info info;
	memset(value, 'x', sizeof value - 1);
	MPI_Info_create(&info);
	for (int i = 0; i < 10000; i++) MPI_Info_set(info, "key", value);
	MPI_Info_free(&info);
}

// threads counts those that do not block a signal, or with 0 all of them.
static int threads(int signal) {
	int count = 0;
	DIR *tasks = opendir("/proc/self/task");
	for (struct dirent *task; (task = readdir(tasks));) {
		char line[512];
		unsigned long blocked;
		sprintf(line, "/proc/self/task/%s/status", task->d_name);
		FILE *status = task->d_name[0] == '.' ? NULL : fopen(line, "r");
		if (!status) continue;
		while (fgets(line, sizeof line, status)) {
			if (sscanf(line, "SigBlk: %lx", &blocked) == 1) count += !signal || !(blocked >> (signal - 1) & 1);
		}
		fclose(status);
	}
	closedir(tasks);
	return count;
}

static void crash(void) {
	printf("early ");
	fflush(stdout);
	join();
	puts("line");
	MPI_Barrier(WORLD);
	if (rank == 1) raise(SIGKILL);
	MPI_Barrier(WORLD);
}

static void blocked_signals(void) {
	int numbers[] = {SIGUSR1, SIGTERM, SIGCHLD, SIGPROF, SIGURG, SIGPIPE, SIGRTMIN, 0};
	sigset_t set;
	sigemptyset(&set);
	for (int *n = numbers; *n; n++) sigaddset(&set, *n);
	sigprocmask(SIG_BLOCK, &set, NULL);
	for (int *n = numbers; *n; n++) kill(getpid(), *n);
	join();
	on_another_thread(churn);
	for (int *n = numbers; *n; n++) CHECK(sigtimedwait(&set, NULL, &(struct timespec){0}) > 0);
	for (int *n = numbers; *n; n++) {
		CHECK(threads(*n) == 0);
		kill(getpid(), *n);
		CHECK(sigtimedwait(&set, NULL, &(struct timespec){0}) == *n);
	}
	MPI_Finalize();
}

static void ignore(int number) {}

static void dispositions(void) {
	struct sigaction before[NSIG] = {0}, after;
	signal(SIGUSR1, ignore);
	signal(SIGBUS, ignore);
	for (int n = 1; n < NSIG; n++) sigaction(n, NULL, &before[n]);
	CHECK(before[SIGSEGV].sa_handler == SIG_DFL && before[SIGURG].sa_handler == SIG_DFL && !(before[SIGUSR1].sa_flags & SA_ONSTACK));
	join();
	for (int n = 1; n < NSIG; n++) CHECK(sigaction(n, NULL, &after) || (after.sa_handler == before[n].sa_handler && after.sa_flags == before[n].sa_flags));
	MPI_Finalize();
}

static volatile sig_atomic_t ticks;

static void deep_tick(int number) {
	volatile char frame[1 << 20];
	for (size_t i = 0; i < sizeof frame; i += 64) frame[i] = -1;
	ticks++;
}

static void timer(int microseconds) { setitimer(ITIMER_REAL, &(struct itimerval){{0, microseconds}, {0, microseconds}}, NULL); }

static void mask_alarm(int how) {
	sigset_t set;
	sigemptyset(&set);
	sigaddset(&set, SIGALRM);
	pthread_sigmask(how, &set, NULL);
}

static void interrupted_calls(void) {
	mask_alarm(SIG_UNBLOCK);
	timer(2000);
	for (int least = ticks = 0; least < 10; churn()) MPI_Allreduce(&(int){ticks}, &least, 1, MPI_INT, MPI_MIN, WORLD);
	timer(0);
	mask_alarm(SIG_BLOCK);
}

static void deep_handlers(void) {
	join();
	sigaction(SIGALRM, &(struct sigaction){.sa_handler = deep_tick}, NULL);
	interrupted_calls();
	on_another_thread(interrupted_calls);
	sigaction(SIGALRM, &(struct sigaction){.sa_handler = deep_tick, .sa_flags = SA_ONSTACK}, NULL);
	interrupted_calls();
	MPI_Finalize();
}

// As Python's faulthandler does, from its start to the interpreter's exit.
static void swapped_signal_stack(void) {
	stack_t own = {.ss_sp = mmap(NULL, 1 << 16, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), .ss_size = 1 << 16}, now;
	sigaltstack(&own, NULL);
	join();
	sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, &now);
	CHECK(now.ss_sp == own.ss_sp);
	munmap(own.ss_sp, own.ss_size);
	sigaction(SIGALRM, &(struct sigaction){.sa_handler = deep_tick, .sa_flags = SA_ONSTACK}, NULL);
	interrupted_calls();
	MPI_Finalize();
}

static sigjmp_buf before_fault;
static void leave_fault(int number) { siglongjmp(before_fault, 1); }

static void own_fault(void) {
	volatile char *page = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	signal(SIGSEGV, leave_fault);
	join();
	CHECK(sigsetjmp(before_fault, 1) || *page);
	MPI_Finalize();
}

static void interrupt_a_wait(void (*handler)(int)) {
	join();
	signal(SIGALRM, handler);
	if (rank == 0) timer(5000);
	for (;;) MPI_Allreduce(MPI_IN_PLACE, &(int){0}, 1, MPI_INT, MPI_SUM, WORLD);
}

static void abort_job(int number) {
	printf("last words");
	MPI_Abort(WORLD, 7);
}

static void query(int number) { MPI_Query_thread(&number); }

static void abort_in_handler(void) { interrupt_a_wait(abort_job); }
static void call_in_handler(void) { interrupt_a_wait(query); }

static void await(pid_t child, int want) {
	int status;
	CHECK(waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == want);
}

static void child_is_rank(void) {
	char text[MPI_MAX_LIBRARY_VERSION_STRING];
	int a, b;
	MPI_Initialized(&a);
	MPI_Get_version(&a, &b);
	MPI_Get_library_version(text, &a);
	CHECK(threads(0) == 1 && MPI_Wtime() > 0 && a == strlen(text) && strstr(text, "Tandem ") == text && strstr(text, ", go1."));
	pid_t child = fork();
	if (child) return await(child, 0);
	join();
	CHECK(size == 2);
	MPI_Finalize();
}

static int expected_stage;

static void child_asks(void) {
	pid_t child = fork();
	if (child) return await(child, expected_stage);
	int initialized, finalized;
	MPI_Initialized(&initialized);
	MPI_Finalized(&finalized);
	_exit(initialized + finalized);
}

static void children(void) {
	child_asks();
	join();
	expected_stage = 1;
	child_asks();
	on_another_thread(child_asks);
	pid_t child = fork();
	if (!child) exit(MPI_Finalize());
	await(child, 0);
	CHECK(system("exit 6") == 6 << 8);
	MPI_Finalize();
	expected_stage = 2;
	on_another_thread(child_asks);
}

static void child_calls(void) {
	join();
	pid_t child = fork();
	if (!child) _exit(MPI_Query_thread(&rank));
	await(child, 1);
	MPI_Finalize();
}

static jmp_buf before_error;

static void leave_error(MPI_Comm *comm, int *code, ...) {
	CHECK(*comm == WORLD);
	longjmp(before_error, class_of(*code));
}

static void jump_from_error_handler(void) {
	MPI_Errhandler handler;
	join();
	MPI_Comm_create_errhandler(leave_error, &handler);
	MPI_Comm_set_errhandler(WORLD, handler);
	for (volatile int round = 0; round < 1000; round++) {
		switch (setjmp(before_error)) {
		case 0: MPI_Send(NULL, 0, MPI_INT, size, 0, WORLD); CHECK(!"reached");
		case MPI_ERR_RANK: MPI_Comm_call_errhandler(WORLD, MPI_ERR_OTHER); CHECK(!"reached");
		case MPI_ERR_OTHER: break;
		default: CHECK(!"reached");
		}
	}
	churn();
	MPI_Finalize();
}

static void late_setting(void) {
	setenv("TANDEM_NO_SUCH_SETTING", "1", 1);
	churn();
	unsetenv("TANDEM_NO_SUCH_SETTING");
	setenv("TANDEM_BTL", "pigeon", 1);
	CHECK(!getenv("GODEBUG"));
	join();
}

static void say_farewell(void) { puts("farewell"); }

static void finish_after_main(void) {
	char text[256];
	do {
		FILE *stat = fopen("/proc/self/stat", "r");
		CHECK(fgets(text, sizeof text, stat));
		fclose(stat);
	} while (!strstr(text, ") Z") && !usleep(1000));
	usleep(100000); // room for an exit that comes too early
	MPI_Finalize();
	atexit(say_farewell);
}

static void main_thread_exits(void) {
	pthread_t thread;
	join();
	pthread_create(&thread, NULL, call, finish_after_main);
	pthread_exit(NULL);
}

static void file_limit(void) {
	struct rlimit limit;
	getrlimit(RLIMIT_NOFILE, &limit);
	CHECK(limit.rlim_cur == 200);
	join();
	getrlimit(RLIMIT_NOFILE, &limit);
	CHECK(limit.rlim_cur == 200);
	MPI_Finalize();
}

static void coroutine(void) {
	extern int stack_lookups;
	static char stack[64 << 10];
	ucontext_t inner, outer;
	join();
	getcontext(&inner);
	inner.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
	inner.uc_link = &outer;
	makecontext(&inner, churn, 0);
	int before = stack_lookups;
	swapcontext(&outer, &inner);
	CHECK(before > 0 && stack_lookups == before);
	MPI_Finalize();
}

static void trapping_arithmetic(void) {
	feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
	join();
	for (int i = 0; i < 5; i++) churn();
	MPI_Finalize();
}

static FILE *silent;

static void read_for_good(void) { fgetc(silent); }

static void blocked_reader(void) {
	int ends[2];
	pthread_t thread;
	CHECK(!pipe(ends) && (silent = fdopen(ends[0], "r")));
	pthread_create(&thread, NULL, call, read_for_good);
	while (!ftrylockfile(silent)) {
		funlockfile(silent);
		usleep(1000);
	}
	join();
	printf("unfinished");
	MPI_Finalize();
	_exit(0);
}

int play(const char *scene) {
#define SCENE(name) if (!strcmp(scene, #name)) return name(), 0;
	SCENE(crash) SCENE(blocked_signals) SCENE(dispositions) SCENE(deep_handlers) SCENE(swapped_signal_stack)
	SCENE(own_fault) SCENE(abort_in_handler) SCENE(call_in_handler) SCENE(child_is_rank) SCENE(children)
	SCENE(child_calls) SCENE(jump_from_error_handler) SCENE(late_setting) SCENE(main_thread_exits)
	SCENE(file_limit) SCENE(coroutine) SCENE(trapping_arithmetic) SCENE(blocked_reader)
	return 2;
}
