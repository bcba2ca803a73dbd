// Each predefined datatype has the layout and the arithmetic of the compiler's type.
#include <stdbool.h>
#include <wchar.h>

#include "check.h"

#if defined __x86_64__
typedef __float128 quad;
#else
typedef long double quad;
#endif

// reduce checks the extent, and makes values the result of op over all ranks.
static int reduce(void *values, int count, MPI_Datatype type, MPI_Op op, MPI_Aint bytes) {
	MPI_Aint lb, extent;
	MPI_Type_get_extent(type, &lb, &extent);
	if (op == MPI_OP_NULL) MPI_Bcast(values, count, type, 3, WORLD);
	else MPI_Allreduce(MPI_IN_PLACE, values, count, type, op, WORLD);
	return lb == 0 && extent == bytes;
}

#define GIVES(type, c, op, mine, want) \
	do { \
		c v[2] = {mine, mine}; \
		CHECK(reduce(v, 2, MPI_##type, op, sizeof(c)) && v[1] == (c)(want)); \
	} while (0)
#define NUMBER(type, c) GIVES(type, c, MPI_MIN, rank - 2, (c)-2 < (c)0 ? -2 : 0)
#define LOGICAL(type, c) GIVES(type, c, MPI_LXOR, rank > 0, 1)
#define OPAQUE(type, c) GIVES(type, c, MPI_OP_NULL, 'a' + rank, 'd')
#define COMPLEX(type, c) \
	do { \
		c v[2] = {1, rank == 3 ? -1 : 1}; \
		CHECK(reduce(v, 1, MPI_##type, MPI_PROD, sizeof v) && v[0] == 0 && v[1] == 4); \
	} while (0)
#define PAIR(type, c, index) \
	do { \
		struct { c value; index at; } v[2] = {{0, rank}, {-(rank / 2), rank}}; \
		CHECK(reduce(v, 2, MPI_##type, MPI_MINLOC, sizeof *v) && v[1].value == -1 && v[1].at == 2); \
	} while (0)

static void of_c(void) {
	NUMBER(SIGNED_CHAR, signed char); NUMBER(UNSIGNED_CHAR, unsigned char);
	NUMBER(SHORT, short); NUMBER(UNSIGNED_SHORT, unsigned short);
	NUMBER(INT, int); NUMBER(UNSIGNED, unsigned);
	NUMBER(LONG, long); NUMBER(UNSIGNED_LONG, unsigned long);
	NUMBER(LONG_LONG, long long); NUMBER(UNSIGNED_LONG_LONG, unsigned long long);
	NUMBER(INT8_T, int8_t); NUMBER(INT16_T, int16_t); NUMBER(INT32_T, int32_t); NUMBER(INT64_T, int64_t);
	NUMBER(UINT8_T, uint8_t); NUMBER(UINT16_T, uint16_t); NUMBER(UINT32_T, uint32_t); NUMBER(UINT64_T, uint64_t);
	NUMBER(AINT, MPI_Aint); NUMBER(COUNT, MPI_Count); NUMBER(OFFSET, MPI_Offset);
	NUMBER(FLOAT, float); NUMBER(DOUBLE, double); NUMBER(LONG_DOUBLE, long double);
	GIVES(LONG_DOUBLE, long double, MPI_SUM, rank ? 0x1p-60L : 1, 1 + 0x3p-60L); // beyond a double
	COMPLEX(C_FLOAT_COMPLEX, float); COMPLEX(C_DOUBLE_COMPLEX, double); COMPLEX(C_LONG_DOUBLE_COMPLEX, long double);
	COMPLEX(CXX_FLOAT_COMPLEX, float); COMPLEX(CXX_DOUBLE_COMPLEX, double); COMPLEX(CXX_LONG_DOUBLE_COMPLEX, long double);
	LOGICAL(C_BOOL, bool); LOGICAL(CXX_BOOL, bool);
	OPAQUE(CHAR, char); OPAQUE(WCHAR, wchar_t); OPAQUE(BYTE, char); OPAQUE(PACKED, char);
	PAIR(SHORT_INT, short, int); PAIR(2INT, int, int); PAIR(LONG_INT, long, int);
	PAIR(FLOAT_INT, float, int); PAIR(DOUBLE_INT, double, int); PAIR(LONG_DOUBLE_INT, long double, int);
}

static void of_fortran(void) {
	NUMBER(INTEGER, int); NUMBER(INTEGER1, int8_t); NUMBER(INTEGER2, int16_t);
	NUMBER(INTEGER4, int32_t); NUMBER(INTEGER8, int64_t); NUMBER(INTEGER16, __int128);
	NUMBER(REAL, float); NUMBER(DOUBLE_PRECISION, double); NUMBER(REAL4, float); NUMBER(REAL8, double); NUMBER(REAL16, quad);
	COMPLEX(COMPLEX, float); COMPLEX(DOUBLE_COMPLEX, double); COMPLEX(COMPLEX8, float); COMPLEX(COMPLEX16, double); COMPLEX(COMPLEX32, quad);
	LOGICAL(LOGICAL, int); LOGICAL(LOGICAL1, int8_t); LOGICAL(LOGICAL2, int16_t);
	LOGICAL(LOGICAL4, int32_t); LOGICAL(LOGICAL8, int64_t); LOGICAL(LOGICAL16, __int128);
	OPAQUE(CHARACTER, char);
	PAIR(2INTEGER, int, int); PAIR(2REAL, float, float); PAIR(2DOUBLE_PRECISION, double, double);

	// Not every compiler has half precision. These are the bits of 1 and 4.
	GIVES(REAL2, uint16_t, MPI_SUM, 0x3c00, 0x4400);
	GIVES(COMPLEX4, uint32_t, MPI_SUM, 0x3c003c00, 0x44004400);
}

int main(void) {
	start();
	of_c();
	of_fortran();
	return MPI_Finalize();
}
