// Data representations that the program registers.
#include <stddef.h>

#include "check.h"

struct record {
	int number;
	double weight;
};

// In "text" an int is 6 characters, and a double 10. A derived datatype is that of a record.
static int extent(MPI_Datatype type, MPI_Aint *bytes, void *state) {
	*bytes = type == MPI_INT ? 6 : type == MPI_DOUBLE ? 10 : 1;
	return state && type != MPI_FLOAT ? MPI_SUCCESS : MPI_ERR_TYPE;
}

static int convert(int writes, void *user, MPI_Datatype type, MPI_Count count, char *file, MPI_Offset position) {
	int bytes;
	MPI_Type_size(type, &bytes);
	CHECK(type == MPI_INT || bytes == sizeof(int) + sizeof(double));
	for (MPI_Offset i = position; i < position + count; i++) {
		struct record *r = (struct record *)user + i / 2;
		int *number = type == MPI_INT ? (int *)user + i : i % 2 ? NULL : &r->number, width = number ? 6 : 10;
		char text[32] = "";
		if (writes) {
			if (number && *number < 0) return MPI_ERR_ARG;
			number ? sprintf(text, "%6d", *number) : sprintf(text, "%10.2f", r->weight);
			memcpy(file, text, width);
		} else {
			memcpy(text, file, width);
			if (number) *number = atoi(text);
			else r->weight = atof(text);
		}
		file += width;
	}
	return MPI_SUCCESS;
}

static int from_text(void *u, MPI_Datatype t, int n, void *f, MPI_Offset at, void *s) { return convert(0, u, t, n, f, at); }
static int to_text(void *u, MPI_Datatype t, int n, void *f, MPI_Offset at, void *s) { return convert(1, u, t, n, f, at); }
static int from_text_c(void *u, MPI_Datatype t, MPI_Count n, void *f, MPI_Offset at, void *s) { return convert(0, u, t, n, f, at); }

static int native_extent(MPI_Datatype type, MPI_Aint *bytes, void *state) {
	MPI_Aint lb;
	return MPI_Type_get_extent(type, &lb, bytes);
}

static void holds(MPI_File file, const char *expected) {
	char text[100] = "";
	MPI_File_set_view(file, 0, MPI_BYTE, MPI_BYTE, "native", MPI_INFO_NULL);
	MPI_File_read_at_all(file, 0, text, sizeof text - 1, MPI_BYTE, MPI_STATUS_IGNORE);
	CHECK(!strcmp(text, expected));
}

static void interleaved(MPI_File file) {
	int numbers[3] = {rank, 10 + rank}, count;
	char name[MPI_MAX_DATAREP_STRING];
	MPI_Datatype column, etype, filetype;
	MPI_Offset offset;
	MPI_Aint bytes;
	MPI_Status status;
	MPI_Type_vector(2, 1, size, MPI_INT, &column);
	MPI_Type_commit(&column);
	MPI_File_set_view(file, 6 * rank, MPI_INT, column, "text", MPI_INFO_NULL);
	MPI_File_get_view(file, &offset, &etype, &filetype, name);
	MPI_File_get_type_extent(file, column, &bytes);
	CHECK(!strcmp(name, "text") && bytes == 30);
	MPI_File_write_all(file, numbers, 2, MPI_INT, &status);
	MPI_Get_count(&status, MPI_INT, &count);
	MPI_File_get_position(file, &offset);
	CHECK(count == 2 && offset == 2);
	numbers[0] = rank == 2 ? -1 : 99;
	CHECK(MPI_File_write_at_all(file, 0, numbers, 1, MPI_INT, &status) == MPI_ERR_CONVERSION);
	CHECK(MPI_File_write_at(file, 0, numbers, 1, MPI_FLOAT, &status) == MPI_ERR_CONVERSION);
	holds(file, "     0     1     2     3    10    11    12    13");

	MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "Large", MPI_INFO_NULL);
	numbers[2] = -5;
	MPI_File_read_at(file, 6, numbers, 3, MPI_INT, &status);
	MPI_Get_count(&status, MPI_INT, &count);
	CHECK(count == 2 && numbers[0] == 12 && numbers[1] == 13 && numbers[2] == -5);
	CHECK(MPI_File_write_at(file, 0, numbers, 1, MPI_INT, &status) == MPI_ERR_CONVERSION);
	MPI_Type_free(&column), MPI_Type_free(&filetype);
}

static void records(MPI_File file) {
	struct record mine = {rank, rank + 0.25}, all[5] = {{0}};
	MPI_Datatype type;
	MPI_Request request;
	MPI_Status status;
	int count;
	MPI_Type_create_struct(2, (int[]){1, 1}, (MPI_Aint[]){0, offsetof(struct record, weight)}, (MPI_Datatype[]){MPI_INT, MPI_DOUBLE}, &type);
	MPI_Type_commit(&type);
	MPI_File_set_view(file, 0, MPI_BYTE, MPI_BYTE, "text", MPI_INFO_NULL);
	MPI_File_write_ordered(file, &mine, 1, type, MPI_STATUS_IGNORE);
	holds(file, "     0      0.25     1      1.25     2      2.25     3      3.25");

	MPI_File_set_size(file, 60); // cuts the last weight
	MPI_File_set_view(file, 0, MPI_BYTE, MPI_BYTE, "text", MPI_INFO_NULL);
	MPI_File_iread_at_all(file, 0, all, 5, type, &request);
	MPI_Type_free(&type);
	MPI_Wait(&request, &status);
	MPI_Get_count(&status, MPI_BYTE, &count);
	CHECK(count == 3 * 12 + 4 && all[2].weight == 2.25 && all[3].number == 3 && all[3].weight == 0);
}

int main(void) {
	MPI_File file;
	int number = 0;
	start();
	MPI_Register_datarep("text", from_text, to_text, extent, &rank);
	MPI_Register_datarep_c("Large", from_text_c, MPI_CONVERSION_FN_NULL_C, extent, &rank);
	MPI_Register_datarep("plain", MPI_CONVERSION_FN_NULL, MPI_CONVERSION_FN_NULL, native_extent, NULL);
	CHECK(MPI_Register_datarep("text", from_text, to_text, extent, NULL) == MPI_ERR_DUP_DATAREP);
	CHECK(MPI_Register_datarep("external32", from_text, to_text, extent, NULL) == MPI_ERR_DUP_DATAREP);
	CHECK(MPI_Register_datarep("other", from_text, to_text, NULL, NULL) == MPI_ERR_ARG);

	MPI_File_open(WORLD, "data", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
	CHECK(MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "other", MPI_INFO_NULL) == MPI_ERR_UNSUPPORTED_DATAREP);
	CHECK(MPI_File_set_view(file, 0, MPI_INT, MPI_INT, rank ? "text" : "plain", MPI_INFO_NULL) == MPI_ERR_NOT_SAME);
	interleaved(file);
	records(file);
	MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "plain", MPI_INFO_NULL);
	MPI_File_write_at(file, rank, &size, 1, MPI_INT, MPI_STATUS_IGNORE);
	MPI_File_read_at_all_begin(file, rank, &number, 1, MPI_INT);
	MPI_File_read_at_all_end(file, &number, MPI_STATUS_IGNORE);
	CHECK(number == size);
	MPI_File_close(&file);
	return MPI_Finalize();
}
