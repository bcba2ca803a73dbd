// A process whose last session has ended leaves its job when it exits.
#include "enter.h"

static int exit_call; // the function to enter then, or 0

void tandem_at_exit(int id) { __atomic_store_n(&exit_call, id, __ATOMIC_RELEASE); }

// Unlike an exit handler, this follows all of the program's, which may end a session.
__attribute__((destructor)) static void leave(void) {
	int id = __atomic_exchange_n(&exit_call, 0, __ATOMIC_ACQ_REL);
	if (id && !tandem_forked) ENTER(id, 0);
}
