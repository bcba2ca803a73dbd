// Attribute values. Fortran's is an integer, which C reads through a pointer to a
// cell. C's is an address, which Fortran reads as an integer.
#include "../../cells.h"

static MPI_Aint attribute_out(void *value) { return tandem_is_cell(value) ? *(intptr_t *)value : (MPI_Aint)value; }

// points_at_integer reports whether C's value of a predefined key is a pointer to it.
static bool points_at_integer(int key) {
	static const int keys[] = {MPI_TAG_UB, MPI_HOST, MPI_IO, MPI_WTIME_IS_GLOBAL, MPI_APPNUM, MPI_LASTUSEDCODE,
		MPI_UNIVERSE_SIZE, MPI_WIN_SIZE, MPI_WIN_DISP_UNIT, MPI_WIN_CREATE_FLAVOR, MPI_WIN_MODEL};
	for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
		if (key == keys[i]) return true;
	return false;
}

static int keyval_in(MPI_Fint key) {
	int predefined = key - KEYVAL_OFFSET;
	return predefined == MPI_WIN_BASE || points_at_integer(predefined) ? predefined : key;
}

// attribute_of returns what Fortran reads where C has read value.
static MPI_Aint attribute_of(MPI_Fint key, void *value) {
	key = keyval_in(key);
	return key == MPI_WIN_SIZE ? *(MPI_Aint *)value : points_at_integer(key) ? *(int *)value : attribute_out(value);
}
