/* A libpmix that passes calls on to the one that it is linked to, and notes in the
 * file spy.RANK whose records a rank asks for, and whether its fences collect data. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pmix.h>
#include <stdio.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static void note(const char *format, unsigned rank)
{
	char name[32];
	FILE *file;

	snprintf(name, sizeof name, "spy.%s", getenv("PMIX_RANK"));
	file = fopen(name, "a");
	fprintf(file, format, rank);
	fclose(file);
}

pmix_status_t PMIx_Get(const pmix_proc_t *proc, const char key[], const pmix_info_t info[], size_t ninfo, pmix_value_t **value)
{
	if (strncmp(key, "pmix.", 5) != 0)
		note("reads %u\n", proc->rank);
	return REAL(PMIx_Get)(proc, key, info, ninfo, value);
}

pmix_status_t PMIx_Fence(const pmix_proc_t procs[], size_t nprocs, const pmix_info_t info[], size_t ninfo)
{
	if (ninfo != 0)
		note("collects\n", 0);
	return REAL(PMIx_Fence)(procs, nprocs, info, ninfo);
}
