#include "quick.h"

// widen.h declares this for the layers.
const struct abi_Quick *const tandem_tables = &tandem_quick;
