// MPI_LB and MPI_UB, and the constants among a datatype's contents.
#include "layer.h"

handle stand_in(handle *type, const char *name, int count, handle element) {
	handle made = __atomic_load_n(type, __ATOMIC_ACQUIRE);
	if (made || Tandem_Type_contiguous(count, element, &made)) return made;
	Tandem_Type_commit(&made);
	Tandem_Type_set_name(made, name);
	__atomic_store_n(type, made, __ATOMIC_RELEASE);
	return made;
}

static int is_marker(MPI_Datatype type) { return type == MPI_LB || type == MPI_UB; }

// Outside a struct, a marker is only empty.
handle marker_in(word h) {
	static handle lb, ub;
	if (h == (word)MPI_LB) return stand_in(&lb, "MPI_LB", 0, STD_BYTE);
	return h == (word)MPI_UB ? stand_in(&ub, "MPI_UB", 0, STD_BYTE) : 0;
}

// A struct with markers is the struct of its other members, resized.
int PMPI_Type_create_struct(int count, const int lengths[], const MPI_Aint places[], const MPI_Datatype types[], MPI_Datatype *newtype) {
	int marked = 0;
	for (int i = 0; lengths && places && types && newtype && i < count; i++) marked |= is_marker(types[i]);
	if (!marked) return plain_Type_create_struct(count, lengths, places, types, newtype);

	ARRAY(int, kept, 1, count);
	MPI_Aint lb = INTPTR_MAX, ub = INTPTR_MIN, lowest = INTPTR_MAX, highest = INTPTR_MIN;
	int has_data = 0;
	for (int i = 0; i < count; i++) {
		kept[i] = is_marker(types[i]) ? 0 : lengths[i];
		has_data |= kept[i];
		if (!is_marker(types[i]) || !lengths[i]) continue;
		if (places[i] < lowest) lowest = places[i];
		if (places[i] > highest) highest = places[i];
		if (types[i] == MPI_LB && places[i] < lb) lb = places[i];
		if (types[i] == MPI_UB && places[i] > ub) ub = places[i];
	}
	MPI_Datatype members;
	int result = plain_Type_create_struct(count, kept, places, types, &members);
	if (result) return result;
	// A bound that has no marker is that of all entries, the other markers included.
	MPI_Aint start, extent;
	PMPI_Type_get_extent(members, &start, &extent);
	if (has_data || lowest > highest) {
		if (start < lowest) lowest = start;
		if (start + extent > highest) highest = start + extent;
	}
	if (lb == INTPTR_MAX) lb = lowest;
	if (ub == INTPTR_MIN) ub = highest;
	result = PMPI_Type_create_resized(members, lb, ub - lb, newtype);
	PMPI_Type_free(&members);
	return result;
}
TWIN(MPI_Type_create_struct);

// An array's integers end with its order. In a distributed one that follows the
// distributions, their arguments and the grid.
static int contents_out(int result, MPI_Datatype type, int *integers) {
	MPI_Count n, other;
	int combiner;
	if (result || Tandem_Type_get_envelope_c(Datatype_in(type), &n, &other, &other, &other, &combiner)) return result;
	if (combiner == STD_COMBINER_SUBARRAY || combiner == STD_COMBINER_DARRAY) integers[n - 1] = order_out(integers[n - 1]);
	if (combiner == STD_COMBINER_DARRAY) {
		int dimensions = integers[2], *distributions = integers + n - 1 - 3 * dimensions, *dargs = distributions + dimensions;
		for (int i = 0; i < dimensions; i++) {
			distributions[i] = distribution_out(distributions[i]);
			dargs[i] = darg_out(dargs[i]);
		}
	}
	return result;
}

int PMPI_Type_get_contents(MPI_Datatype type, int max_integers, int max_addresses, int max_types, int integers[], MPI_Aint addresses[], MPI_Datatype types[]) {
	return contents_out(plain_Type_get_contents(type, max_integers, max_addresses, max_types, integers, addresses, types), type, integers);
}
TWIN(MPI_Type_get_contents);

int PMPI_Type_get_contents_c(MPI_Datatype type, MPI_Count max_integers, MPI_Count max_addresses, MPI_Count max_counts, MPI_Count max_types,
	int integers[], MPI_Aint addresses[], MPI_Count counts[], MPI_Datatype types[]) {
	return contents_out(plain_Type_get_contents_c(type, max_integers, max_addresses, max_counts, max_types, integers, addresses, counts, types), type, integers);
}
TWIN(MPI_Type_get_contents_c);
