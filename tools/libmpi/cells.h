// A cell holds an attribute value that Fortran has set: C must see a pointer to the
// integer. It lives while an attribute has it. The Fortran libraries make cells, and
// this library counts their references, since a key made in C has callbacks of its own.
#ifndef TANDEM_CELLS_H
#define TANDEM_CELLS_H

#include <stdint.h>

void *tandem_new_cell(intptr_t value, int references);
int tandem_is_cell(void *value);

// tandem_count_cell changes the references of value, if it is a cell.
void tandem_count_cell(intptr_t value, int change);

#endif
