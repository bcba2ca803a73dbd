#include "check.h"

static int deleted, refuse;

static int add_one(MPI_Comm c, int key, void *state, void *in, void *out, int *keep) {
	*(char **)out = (char *)in + 1;
	*keep = 1;
	return refuse;
}

static int count_deletion(MPI_Comm c, int key, void *value, void *state) { return ++*(int *)state, MPI_SUCCESS; }

static void attributes(void) {
	MPI_Comm copy;
	MPI_Request q;
	char *text = "abc", *value;
	int key, kept, found, *bound;
	MPI_Comm_create_keyval(add_one, count_deletion, &key, &deleted);
	MPI_Comm_set_attr(MPI_COMM_SELF, key, text);
	MPI_Comm_idup(MPI_COMM_SELF, &copy, &q);
	MPI_Wait(&q, MPI_STATUS_IGNORE);
	kept = key;
	MPI_Comm_free_keyval(&key);
	MPI_Comm_get_attr(copy, kept, &value, &found);
	CHECK(found && value == text + 1 && key == MPI_KEYVAL_INVALID);
	FAILS(MPI_ERR_KEYVAL, MPI_Type_set_attr(MPI_INT, kept, text));
	FAILS(MPI_ERR_KEYVAL, MPI_Comm_set_attr(WORLD, MPI_TAG_UB, text));
	MPI_Comm_free(&copy);
	CHECK(deleted == 1);
	refuse = MPI_ERR_NO_MEM;
	FAILS(MPI_ERR_NO_MEM, MPI_Comm_dup(MPI_COMM_SELF, &copy));
	CHECK(copy == MPI_COMM_NULL);
	MPI_Comm_delete_attr(MPI_COMM_SELF, kept);
	FAILS(MPI_ERR_KEYVAL, MPI_Comm_get_attr(WORLD, kept, &value, &found));
	MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, count_deletion, &key, &deleted);
	MPI_Comm_set_attr(MPI_COMM_SELF, key, text); // for MPI_Finalize to delete
	MPI_Comm_get_attr(WORLD, MPI_TAG_UB, &bound, &found);
	CHECK(found && *bound >= 32767);
}

static void groups(void) {
	MPI_Group all, odd;
	MPI_Comm half, inter, merged, part;
	int n, ranks[2];
	MPI_Comm_group(WORLD, &all);
	MPI_Group_range_incl(all, 1, (int[][3]){{3, 0, -2}}, &odd);
	MPI_Group_translate_ranks(odd, 2, (int[]){0, 1}, all, ranks);
	CHECK(ranks[0] == 3 && ranks[1] == 1);
	MPI_Comm_create(WORLD, odd, &half);
	CHECK((half == MPI_COMM_NULL) == (rank % 2 == 0));
	MPI_Group_difference(odd, all, &odd);
	CHECK(odd == MPI_GROUP_EMPTY);

	MPI_Comm_split(WORLD, rank == 3, 0, &half);
	MPI_Intercomm_create(half, 0, rank % 3 ? MPI_COMM_NULL : WORLD, rank == 3 ? 0 : 3, 0, &inter);
	MPI_Comm_remote_size(inter, &n);
	CHECK(n == (rank == 3 ? 3 : 1));
	MPI_Intercomm_merge(inter, rank != 3, &merged);
	MPI_Comm_rank(merged, &n);
	CHECK(n == (rank + 1) % 4);

	MPI_Group ours, theirs;
	MPI_Comm_group(inter, &ours);
	MPI_Comm_remote_group(inter, &theirs);
	MPI_Intercomm_create_from_groups(ours, rank == 3 ? 0 : 2, theirs, rank == 3 ? 2 : 0, "a", MPI_INFO_NULL, MPI_ERRORS_RETURN, &part);
	MPI_Comm_compare(part, inter, &n);
	CHECK(n == MPI_CONGRUENT && MPI_Comm_rank(part, NULL) == MPI_ERR_ARG);
	MPI_Comm_create_from_group(ours, "b", MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &part);
	MPI_Comm_compare(part, half, &n);
	CHECK(n == MPI_CONGRUENT);
	MPI_Comm_disconnect(&part);
	char name[MPI_MAX_OBJECT_NAME];
	MPI_Comm_get_name(part, name, &n);
	CHECK(!strcmp(name, "MPI_COMM_NULL"));

	// Without rank 0, the node is the largest part that is smaller than the world.
	MPI_Comm_split_type(WORLD, rank ? MPI_COMM_TYPE_HW_UNGUIDED : MPI_UNDEFINED, 0, MPI_INFO_NULL, &part);
	CHECK(rank ? MPI_Comm_size(part, &n) == MPI_SUCCESS && n == 3 : part == MPI_COMM_NULL);

	// There are more of these than C can answer for by itself.
	MPI_Comm many[300];
	for (int i = 0; i < 300; i++) MPI_Comm_dup(i % 2 ? MPI_COMM_SELF : half, &many[i]);
	for (int i = 0; i < 300; i++) {
		MPI_Comm_size(many[i], &n);
		CHECK(n == (i % 2 || rank == 3 ? 1 : 3));
		MPI_Comm_free(&many[i]);
	}
	MPI_Comm_size(WORLD, &n);
	CHECK(n == 4);
}

static void topologies(void) {
	MPI_Comm c;
	int dims[2] = {0}, wraps[2], at[2], from, to, weight, n;
	MPI_Dims_create(size, 2, dims);
	MPI_Cart_create(WORLD, 2, dims, (int[]){1, 0}, 1, &c);
	MPI_Cart_get(c, 2, dims, wraps, at);
	MPI_Cart_shift(c, 1, 1, &from, &to);
	CHECK(dims[1] == 2 && wraps[0] && !wraps[1] && at[0] == rank / 2 && to == (rank % 2 ? MPI_PROC_NULL : rank + 1));
	MPI_Cart_sub(c, (int[]){0, 0}, &c);
	CHECK((c != MPI_COMM_NULL) == (rank == 0));

	MPI_Graph_create(WORLD, 4, (int[]){2, 3, 4, 4}, (int[]){1, 2, 0, 0}, 0, &c);
	MPI_Graph_neighbors(c, 0, 2, at);
	MPI_Graphdims_get(c, &from, &n);
	CHECK(at[0] == 1 && at[1] == 2 && from == 4 && n == 4);

	to = (rank + 1) % size;
	MPI_Dist_graph_create(WORLD, 1, &rank, (int[]){1}, &to, (int[]){10 + rank}, MPI_INFO_NULL, 0, &c);
	MPI_Dist_graph_neighbors(c, 1, &from, &weight, 1, &to, &n);
	CHECK(from == (rank + 3) % size && weight == 10 + from && n == 10 + rank);
	FAILS(MPI_ERR_TOPOLOGY, MPI_Cartdim_get(WORLD, &n));
}

// Info objects work outside MPI_Init and MPI_Finalize too.
static void info(void) {
	MPI_Info a, b;
	char text[MPI_MAX_INFO_KEY];
	int room = 3, found;
	MPI_Info_create(&a);
	MPI_Info_set(a, "z", "first");
	MPI_Info_set(a, "a", "second");
	MPI_Info_dup(a, &b);
	MPI_Info_delete(a, "a");
	MPI_Info_get_string(b, "a", &room, text, &found);
	CHECK(found && room == 7 && !strcmp(text, "se"));
	MPI_Info_get_nthkey(b, 0, text);
	MPI_Info_get_valuelen(a, "a", &room, &found);
	CHECK(!found && !strcmp(text, "z"));
	MPI_Info_free(&a);
	MPI_Info_free(&b);
}

int main(void) {
	int ended;
	info();
	start();
	attributes();
	groups();
	topologies();
	MPI_Finalize();
	MPI_Finalized(&ended);
	CHECK(ended && deleted == 3);
	info();
}
