// Strings, which Fortran pads with blanks.

// No function without a length argument returns a longer string.
enum { STRING_ROOM = 8192 };

// name_in returns a C string for the caller to free. Blanks in front belong to a name.
static char *name_in(const char *f, size_t length) {
	while (length > 0 && f[length - 1] == ' ') length--;
	char *c = memcpy(allocate(length + 1), f, length);
	c[length] = 0;
	return c;
}

// string_in is name_in without the blanks in front.
static char *string_in(const char *f, size_t length) {
	while (length > 0 && *f == ' ') f++, length--;
	return name_in(f, length);
}

// string_out stores as much of c as fits, and returns how much that is.
static int string_out(char *f, size_t length, const char *c) {
	size_t n = strnlen(c, length);
	memcpy(f, c, n);
	memset(f + n, ' ', length - n);
	return (int)n;
}

// fitting returns the lesser of a length that the program states and the true one.
static int fitting(MPI_Fint stated, size_t length) { return stated > 0 && (size_t)stated > length ? (int)length : stated; }

// c_room returns the size of C's buffer for such a string. 0 asks only for the length.
static int c_room(MPI_Fint stated, size_t length) { return fitting(stated, length) + (stated > 0); }

ROUTINE void f_Info_get(MPI_Fint *info, char *key, MPI_Fint *valuelen, char *value, MPI_Fint *flag, MPI_Fint *ierror, size_t key_length, size_t length) {
	char *key_c = string_in(key, key_length), *value_c = allocate(length + 1);
	int code = CALL(MPI_Info_get)(Info_in(*info), key_c, fitting(*valuelen, length), value_c, flag);
	if (code == MPI_SUCCESS && *flag) string_out(value, length, value_c);
	free(key_c);
	free(value_c);
	finish(ierror, code);
}

ROUTINE void f_Info_get_string(MPI_Fint *info, char *key, MPI_Fint *buflen, char *value, MPI_Fint *flag, MPI_Fint *ierror, size_t key_length, size_t length) {
	char *key_c = string_in(key, key_length), *value_c = allocate(length + 1);
	int room = c_room(*buflen, length), code = CALL(MPI_Info_get_string)(Info_in(*info), key_c, &room, value_c, flag);
	if (code == MPI_SUCCESS && *flag) {
		if (*buflen > 0) string_out(value, length, value_c);
		*buflen = room - 1;
	}
	free(key_c);
	free(value_c);
	finish(ierror, code);
}

ROUTINE void f_Session_get_nth_pset(MPI_Fint *session, MPI_Fint *info, MPI_Fint *n, MPI_Fint *pset_len, char *name, MPI_Fint *ierror, size_t length) {
	char *name_c = allocate(length + 1);
	int room = c_room(*pset_len, length), code = CALL(MPI_Session_get_nth_pset)(Session_in(*session), Info_in(*info), *n, &room, name_c);
	if (code == MPI_SUCCESS) {
		if (*pset_len > 0) string_out(name, length, name_c);
		*pset_len = room - 1;
	}
	free(name_c);
	finish(ierror, code);
}
