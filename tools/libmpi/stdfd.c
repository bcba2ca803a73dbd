// Go's runtime opens descriptors as it starts, and in a library it does not first
// fill the standard ones that are closed. So this does, ahead of the runtime's own
// constructor. From then on package stdfd sees to it.
#include <fcntl.h>
#include <unistd.h>

__attribute__((constructor(101))) static void reserve_standard_descriptors(void) {
	int fd;
	do fd = open("/dev/null", O_RDWR | O_CLOEXEC);
	while (fd >= 0 && fd <= STDERR_FILENO);
	if (fd >= 0) close(fd);
}
