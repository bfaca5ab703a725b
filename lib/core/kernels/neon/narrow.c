// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "vec.h"

#include "kernels/generic/narrow.h"
