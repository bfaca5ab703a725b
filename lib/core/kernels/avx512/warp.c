// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "warp.h"

#include "kernels/generic/warp_blend.h"
#include "kernels/generic/warp_locate.h"
