// Each time that the Go runtime's monitor thread finds the program computing in C,
// it goes back to waking every 20 µs. On a rank's own core that takes a twentieth
// of the time, so the monitor gets a timer slack that merges those wake-ups.
//
// A thread's slack comes from its creator. The linker sends the runtime's calls of
// pthread_create here, and not the program's.
#include <pthread.h>
#include <sys/prctl.h>

// The first thread starts the runtime, which at once starts the monitor.
enum { MONITOR = 2, MONITOR_SLACK_NS = 4000000 };

__typeof__(pthread_create) __real_pthread_create;

__attribute__((visibility("hidden")))
int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attr, void *(*start)(void *), void *arg) {
	static int created;
	static long usual;
	long own = prctl(PR_GET_TIMERSLACK, 0L, 0L, 0L, 0L);
	int number = __atomic_add_fetch(&created, 1, __ATOMIC_RELAXED);
	if (number == 1) usual = own;
	prctl(PR_SET_TIMERSLACK, number == MONITOR ? MONITOR_SLACK_NS : usual, 0L, 0L, 0L);
	int result = __real_pthread_create(thread, attr, start, arg);
	prctl(PR_SET_TIMERSLACK, own, 0L, 0L, 0L);
	return result;
}
