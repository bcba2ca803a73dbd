// A compiler that targets musl from a glibc system has only glibc's unwinder, which does not link.
// So on musl these stand in for it, and load the one where the program runs. Without one, a stack is empty.
#include <dlfcn.h>

#ifndef __GLIBC__
#include <pthread.h>
#include <unwind.h>

static __typeof__(_Unwind_Backtrace) *backtrace;
static __typeof__(_Unwind_GetCFA) *get_cfa;
static __typeof__(_Unwind_GetIP) *get_ip;

static void load(void) {
	void *library = dlopen("libgcc_s.so.1", RTLD_NOW);
	if (!library) {
		dlerror(); // or the program would find this error in place of its own
		return;
	}
	backtrace = dlsym(library, "_Unwind_Backtrace");
	get_cfa = dlsym(library, "_Unwind_GetCFA");
	get_ip = dlsym(library, "_Unwind_GetIP");
}

_Unwind_Reason_Code _Unwind_Backtrace(_Unwind_Trace_Fn note, void *walk) {
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	pthread_once(&once, load);
	return backtrace ? backtrace(note, walk) : _URC_END_OF_STACK;
}

_Unwind_Word _Unwind_GetCFA(struct _Unwind_Context *context) { return get_cfa(context); }
_Unwind_Ptr _Unwind_GetIP(struct _Unwind_Context *context) { return get_ip(context); }

// The program's exceptions must not come here. The header has fixed the visibility that C could ask for.
__asm__(".hidden _Unwind_Backtrace, _Unwind_GetCFA, _Unwind_GetIP");
#endif
