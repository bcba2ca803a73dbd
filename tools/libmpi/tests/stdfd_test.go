package tests

import "testing"

func TestClosedStandardDescriptorsStayHarmless(t *testing.T) {
	program := compile(t, installed(t, "bin/mpicc"), source(t, `#include <string.h>
		#include <unistd.h>
		int main(void) {
			char *mem, path[32], target[64];
			MPI_Win win;
			MPI_Init(NULL, NULL);
			MPI_Win_allocate(64, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &mem, &win);
			puts("a line");
			fflush(stdout);
			for (int fd = 0; fd < 3; fd++) {
				sprintf(path, "/proc/self/fd/%d", fd);
				if (readlink(path, target, sizeof target) > 0 && memcmp(target, "/dev/null", 9)) return 2;
			}
			return mem[0] != 0 ? 3 : MPI_Finalize();
		}`))
	run(t, installed(t, "bin/mpiexec"), "-n", "2", "sh", "-c", `exec "$0" <&- >&- 2>&-`, program)
}
