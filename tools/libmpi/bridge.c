#include "bridge.h"

struct place tandem_places[PLACES];
struct type_size tandem_type_sizes[TYPE_SIZES];
