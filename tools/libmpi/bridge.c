#include "bridge.h"

