#include <limits.h>

#include "check.h"

static void decoding(void) {
	MPI_Datatype inner, outer, parts[2], types[2];
	int lengths[] = {2, 1}, ints[12], ni, na, nt, combiner;
	MPI_Aint displs[] = {0, 64}, addresses[2];
	MPI_Type_vector(3, 1, 2, MPI_SHORT, &inner);
	types[0] = inner, types[1] = MPI_LONG_DOUBLE;
	MPI_Type_create_struct(2, lengths, displs, types, &outer);
	for (int i = 0; i < 2; i++) { // the second answer is C's own
		MPI_Type_size(inner, &ni);
		CHECK(ni == 6);
	}
	MPI_Type_free(&inner);
	FAILS(MPI_ERR_TYPE, MPI_Type_size(types[0], &ni));
	FAILS(MPI_ERR_TYPE, MPI_Type_free(&types[1]));
	FAILS(MPI_ERR_TYPE, MPI_Send(ints, 1, outer, MPI_PROC_NULL, 0, WORLD)); // not committed
	MPI_Type_get_envelope(outer, &ni, &na, &nt, &combiner);
	CHECK(ni == 3 && na == 2 && nt == 2 && combiner == MPI_COMBINER_STRUCT);
	FAILS(MPI_ERR_ARG, MPI_Type_get_contents(outer, 2, 2, 2, ints, addresses, parts));
	MPI_Type_get_contents(outer, 3, 2, 2, ints, addresses, parts);
	CHECK(ints[1] == 2 && addresses[1] == 64 && parts[1] == MPI_LONG_DOUBLE);
	MPI_Type_get_contents(parts[0], 3, 0, 1, ints, NULL, types);
	CHECK(ints[0] == 3 && ints[2] == 2 && types[0] == MPI_SHORT);

	MPI_Count shape[] = {1LL << 32, 6}, counts[6], n[4], bytes;
	int ways[] = {MPI_DISTRIBUTE_BLOCK, MPI_DISTRIBUTE_CYCLIC}, args[] = {MPI_DISTRIBUTE_DFLT_DARG, 2}, grid[] = {2, 2};
	MPI_Type_create_darray_c(4, 1, 2, shape, ways, args, grid, MPI_ORDER_FORTRAN, MPI_INT, &outer);
	MPI_Type_size_c(outer, &bytes);
	MPI_Type_size(outer, &ni);
	CHECK(ni == MPI_UNDEFINED && bytes == 1LL << 34);
	FAILS(MPI_ERR_TYPE, MPI_Type_get_envelope(outer, &ni, &na, &nt, &combiner));
	MPI_Type_get_envelope_c(outer, n, n + 1, n + 2, n + 3, &combiner);
	CHECK(n[0] == 10 && n[1] == 0 && n[2] == 2 && n[3] == 1 && combiner == MPI_COMBINER_DARRAY);
	MPI_Type_get_contents_c(outer, 10, 0, 2, 1, ints, NULL, counts, parts);
	CHECK(!memcmp(counts, shape, sizeof shape) && ints[4] == ways[1] && ints[5] == args[0] && ints[9] == MPI_ORDER_FORTRAN);
	MPI_Type_create_hvector_c(2, 3, 40, MPI_INT, &outer);
	MPI_Type_get_contents_c(outer, 0, 0, 3, 1, NULL, NULL, counts, parts);
	CHECK(counts[0] == 2 && counts[1] == 3 && counts[2] == 40);
	FAILS(MPI_ERR_COUNT, MPI_Type_indexed(INT_MAX, lengths, lengths, MPI_INT, &outer));
}

static void finding(void) {
	MPI_Datatype t, same;
	char name[MPI_MAX_OBJECT_NAME];
	int n, given[2];
	MPI_Type_match_size(MPI_TYPECLASS_REAL, 8, &t);
	MPI_Type_get_name(t, name, &n);
	CHECK(!strcmp(name, "MPI_REAL8") && n == 9);
	MPI_Type_get_name(MPI_C_FLOAT_COMPLEX, name, &n); // the standard's synonym for this one
	CHECK(!strcmp(name, "MPI_C_COMPLEX"));
	FAILS(MPI_ERR_ARG, MPI_Type_match_size(MPI_TYPECLASS_REAL, 3, &t));
	MPI_Type_get_value_index(MPI_DOUBLE, MPI_INT, &t);
	MPI_Type_get_value_index(MPI_BYTE, MPI_FLOAT, &same);
	CHECK(t == MPI_DOUBLE_INT && same == MPI_DATATYPE_NULL);
	MPI_Type_create_f90_real(10, MPI_UNDEFINED, &t);
	MPI_Type_create_f90_real(10, MPI_UNDEFINED, &same);
	MPI_Type_size(t, &n);
	MPI_Type_get_contents(t, 2, 0, 0, given, NULL, NULL);
	CHECK(t == same && n == 8 && given[0] == 10 && given[1] == MPI_UNDEFINED);
	FAILS(MPI_ERR_TYPE, MPI_Type_free(&t));
	FAILS(MPI_ERR_ARG, MPI_Type_create_f90_integer(39, &t));
}

static void packing(void) {
	static long number = 0x01020304;
	long double real = 1.5L;
	unsigned char packed[20];
	MPI_Aint where[2], at = 0;
	MPI_Datatype both;
	int position = 0;
	MPI_Get_address(&number, where);
	MPI_Get_address(&real, where + 1);
	MPI_Type_create_struct(2, (int[]){1, 1}, where, (MPI_Datatype[]){MPI_LONG, MPI_LONG_DOUBLE}, &both);
	MPI_Type_commit(&both);
	FAILS(MPI_ERR_TRUNCATE, MPI_Pack(MPI_BOTTOM, 1, both, packed, 20, &position, WORLD));
	MPI_Pack_external("external32", MPI_BOTTOM, 1, both, packed, 20, &at);
	CHECK(position == 0 && at == 20 && !memcmp(packed, "\1\2\3\4\x3f\xff\x80\0", 8));
	number = real = at = 0;
	MPI_Unpack_external("external32", packed, 20, &at, MPI_BOTTOM, 1, both);
	CHECK(number == 0x01020304 && real == 1.5L);
}

int main(void) {
	start();
	decoding();
	finding();
	packing();
	return MPI_Finalize();
}
