// Users' files hold these bytes, so they must never change. The types are those that
// only C has, or whose width in external32 is not the one in memory.
#include "check.h"
#include <wchar.h>

static void stored(const char *representation, MPI_Datatype type, const void *value, const char *want) {
	char name[16], text[129] = "";
	long double back[2];
	unsigned char bytes[64], packed[2][64];
	MPI_File f;
	MPI_Offset length;
	int at[2] = {0, 0};

	sprintf(name, "stored.%d", rank);
	CHECK(!MPI_File_open(MPI_COMM_SELF, name, MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL, &f));
	MPI_File_set_errhandler(f, MPI_ERRORS_ARE_FATAL);
	MPI_File_set_view(f, 0, MPI_BYTE, MPI_BYTE, representation, MPI_INFO_NULL);
	MPI_File_write_at(f, 0, value, 1, type, MPI_STATUS_IGNORE);
	MPI_File_get_size(f, &length);
	CHECK(2 * (size_t)length == strlen(want));
	MPI_File_read_at(f, 0, bytes, length, MPI_BYTE, MPI_STATUS_IGNORE);
	for (int i = 0; i < length; i++)
		sprintf(text + 2 * i, "%02x", bytes[i]);
	CHECK(!strcmp(text, want));

	// Packing leaves out the gaps, and the padding of a long double.
	MPI_File_read_at(f, 0, back, 1, type, MPI_STATUS_IGNORE);
	for (int i = 0; i < 2; i++) {
		MPI_Aint position = 0;
		MPI_Pack_external("external32", i ? (const void *)back : value, 1, type, packed[i], sizeof packed[i], &position);
		at[i] = position;
	}
	CHECK(at[0] == at[1] && !memcmp(packed[0], packed[1], at[0]));
	MPI_File_close(&f);
}

int main(void) {
	long number = -2;
	unsigned long natural = 0x01020304;
	wchar_t letter = 0x20ac;
	long double reals[] = {1.5L, -2.25L};
	MPI_Aint address = 0x0102030405060708;
	struct { long value; int index; } wide = {-2, 7};
	struct { short value; int index; } narrow = {-2, 7};

	start();
	stored("native", MPI_LONG, &number, "feffffffffffffff");
	stored("native", MPI_WCHAR, &letter, "ac200000");
	stored("native", MPI_LONG_INT, &wide, "feffffffffffffff07000000");
	stored("native", MPI_SHORT_INT, &narrow, "feff07000000");
	stored("external32", MPI_LONG, &number, "fffffffe");
	stored("external32", MPI_UNSIGNED_LONG, &natural, "01020304");
	stored("external32", MPI_WCHAR, &letter, "20ac");
	stored("external32", MPI_AINT, &address, "0102030405060708");
	stored("external32", MPI_LONG_DOUBLE, reals, "3fff8000000000000000000000000000");
	stored("external32", MPI_C_LONG_DOUBLE_COMPLEX, reals, "3fff8000000000000000000000000000c0002000000000000000000000000000");
	stored("external32", MPI_LONG_INT, &wide, "fffffffe00000007");
	stored("external32", MPI_SHORT_INT, &narrow, "fffe00000007");
	return MPI_Finalize();
}
