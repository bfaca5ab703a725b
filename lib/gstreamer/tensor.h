/* SPDX-License-Identifier: MIT */
#ifndef TCVG_TENSOR_H
#define TCVG_TENSOR_H

#include "filter.h"

GType tcvg_tensor_get_type(void);

#endif /* TCVG_TENSOR_H */
