// What keeps the Go runtime out of the program's sight. README.md has the reasons.
#include <stdbool.h>
#include <stddef.h>

// Go's own thread-local variable has this model too, and it needs no call.
#define THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))

#pragma GCC visibility push(hidden)

// runtime.c
void tandem_start_runtime(void);

// image.c
typedef void constructor(int argc, char **argv, char **envp);
constructor *tandem_constructor_near(const void *code);
void *tandem_find_data(bool (*matches)(const void *), size_t size);
bool tandem_in_image(const void *p, size_t size);

// threads.c
void tandem_start_thread(void *(*run)(void *));
bool tandem_only_own_threads_remain(void);

// helper.c
void tandem_start_helper(void);
int tandem_count_callers(int change);
_Noreturn void tandem_fail(const char *reason);

// valgrind.c
void *tandem_run_muted(void *(*run)(void *), void *argument);

// enter.c
void tandem_admit_own_thread(void);

#pragma GCC visibility pop
