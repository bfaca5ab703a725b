/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Resizes that only move pixels between two interleaved images: an equal size, in
 * any order of colours, and nearest where shuffles would gain nothing. They can
 * take less time than planning a canvas does, so they are operations of their own.
 */
#ifndef TCV_PLAIN_H
#define TCV_PLAIN_H

#include "op.h"

/*
 * The operation that runs a checked resize, or NULL if that takes a canvas. Its
 * check only adds the needs.
 */
const struct tcv_op *tcv_plain_resize(const struct drm_tinycv_op *op);

#endif /* TCV_PLAIN_H */
