/* SPDX-License-Identifier: MIT */
#ifndef TCVG_SCALE_H
#define TCVG_SCALE_H

#include "filter.h"

GType tcvg_scale_get_type(void);

#endif /* TCVG_SCALE_H */
