// A signal may interrupt Go code, whose stack has no room for a handler: it would
// overwrite other memory. Programs that know nothing of Go do not ask for the
// thread's signal stack, so these stand in front of libc's functions and ask for them.
#define _GNU_SOURCE
#include <signal.h>
#include <stddef.h>

#ifdef __GLIBC__
// glibc's other name for its own. RTLD_NEXT would miss that where libc was loaded first.
__typeof__(sigaction) __sigaction;

int sigaction(int number, const struct sigaction *action, struct sigaction *old) {
	if (!action) return __sigaction(number, NULL, old);
	struct sigaction safe = *action;
	safe.sa_flags |= SA_ONSTACK;
	return __sigaction(number, &safe, old);
}

static sighandler_t install(int number, sighandler_t handler, int flags) {
	struct sigaction action = {.sa_handler = handler, .sa_flags = flags}, old;
	return sigaction(number, &action, &old) ? SIG_ERR : old.sa_handler;
}

sighandler_t signal(int number, sighandler_t handler) { return install(number, handler, SA_RESTART); }

// In strict ISO C, glibc's header turns signal into this.
sighandler_t __sysv_signal(int number, sighandler_t handler) { return install(number, handler, SA_RESETHAND | SA_NODEFER); }
#endif
