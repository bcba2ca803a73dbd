/* Dynamic processes. The first world spawns three copies of this program. */
#include <assert.h>
#include <libgen.h>
#include <mpi.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static int class_of(int code) {
	int class;
	MPI_Error_class(code, &class);
	return class;
}

/* Rank 0 of each world joins the other's, over a socket on loopback. */
static void join(MPI_Comm inter, int child) {
	struct sockaddr_in at = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
	socklen_t size = sizeof at;
	int fd = socket(AF_INET, SOCK_STREAM, 0), theirs;
	if (child) {
		MPI_Recv(&at, size, MPI_BYTE, 0, 0, inter, MPI_STATUS_IGNORE);
		assert(connect(fd, (struct sockaddr *)&at, size) == 0);
	} else {
		assert(bind(fd, (struct sockaddr *)&at, size) == 0 && listen(fd, 1) == 0 && getsockname(fd, (struct sockaddr *)&at, &size) == 0);
		MPI_Send(&at, size, MPI_BYTE, 0, 0, inter);
		fd = accept(fd, NULL, NULL);
	}
	MPI_Comm joined;
	MPI_Comm_join(fd, &joined);
	MPI_Allreduce(&child, &theirs, 1, MPI_INT, MPI_SUM, joined);
	assert(theirs == !child);
	MPI_Comm_disconnect(&joined);
}

static MPI_Comm spawn(char *self, int rank) {
	MPI_Comm inter;
	if (rank != 0) { /* Only the root's arguments count. */
		MPI_Comm_spawn_multiple(-1, NULL, NULL, NULL, NULL, 0, MPI_COMM_WORLD, &inter, MPI_ERRCODES_IGNORE);
		return inter;
	}
	MPI_Info hints[2] = {MPI_INFO_NULL};
	MPI_Info_create(&hints[1]);
	MPI_Info_set(hints[1], "path", dirname(strdup(self)));
	MPI_Info_set(hints[1], "wdir", "/");
	MPI_Info_set(hints[1], "env", "ONE=1\nTWO=2");
	MPI_Info_set(hints[1], "soft", "0:8:2");
	char *commands[] = {self, basename(strdup(self))}, *none[] = {NULL}, *two[] = {"a b=c", "second", NULL}, **arguments[] = {none, two};
	int counts[] = {1, 3}, codes[] = {-1, -1, -1, -1};
	MPI_Comm_spawn_multiple(2, commands, arguments, counts, hints, 0, MPI_COMM_WORLD, &inter, codes);
	assert(codes[0] == MPI_SUCCESS && codes[2] == MPI_SUCCESS && codes[3] == MPI_ERR_SPAWN);
	return inter;
}

int main(int argc, char **argv) {
	MPI_Init(&argc, &argv);
	MPI_Comm inter, all, again;
	int rank, size, sum, one = 1, *value, found;
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	MPI_Comm_get_parent(&inter);
	int child = inter != MPI_COMM_NULL;
	char port[MPI_MAX_PORT_NAME] = "", dir[8], service[4096] = "";
	assert(readlink("/proc/self/exe", service, sizeof service - 1) > 0); /* Other jobs on the node see the name too. */
	if (child) {
		MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_APPNUM, &value, &found);
		assert(found && *value == (rank > 0) && argc == (rank > 0 ? 3 : 1));
		assert(rank == 0 || (!strcmp(argv[1], "a b=c") && !strcmp(getenv("TWO"), "2") && !strcmp(getcwd(dir, sizeof dir), "/")));
		MPI_Lookup_name(service, MPI_INFO_NULL, port);
	} else {
		if (rank == 0) {
			MPI_Open_port(MPI_INFO_NULL, port);
			MPI_Publish_name(service, MPI_INFO_NULL, port);
		}
		inter = spawn(argv[0], rank);
	}
	MPI_Intercomm_merge(inter, child, &all);
	MPI_Comm_size(all, &size);
	MPI_Allreduce(&one, &sum, 1, MPI_INT, MPI_SUM, all);
	assert(sum == size);
	MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_UNIVERSE_SIZE, &value, &found);
	assert(!child || !found || *value >= size);
	MPI_Comm_free(&all);
	if (rank == 0) join(inter, child);
	MPI_Comm_disconnect(&inter);
	MPI_Comm_get_parent(&again);
	assert(inter == MPI_COMM_NULL && again == MPI_COMM_NULL);

	(child ? MPI_Comm_connect : MPI_Comm_accept)(rank == 0 ? port : NULL, MPI_INFO_NULL, 0, MPI_COMM_WORLD, &again);
	MPI_Comm_remote_size(again, &size);
	if (!child) {
		MPI_Info brief;
		MPI_Info_create(&brief);
		MPI_Info_set(brief, "timeout", "0.01");
		MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
		assert(class_of(MPI_Comm_accept(port, brief, 0, MPI_COMM_WORLD, &inter)) == MPI_ERR_PORT);
		assert(class_of(MPI_Comm_spawn(NULL, MPI_ARGV_NULL, 1, MPI_INFO_NULL, 0, MPI_COMM_WORLD, &inter, &one)) == MPI_ERR_ARG);
	}
	if (!child && rank == 0) {
		assert(MPI_Unpublish_name(service, MPI_INFO_NULL, port) == MPI_SUCCESS && MPI_Close_port(port) == MPI_SUCCESS);
		assert(class_of(MPI_Lookup_name(service, MPI_INFO_NULL, port)) == MPI_ERR_NAME);
		printf("%d children\n", size);
	}
	return MPI_Finalize();
}
