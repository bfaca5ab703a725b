/* SPDX-License-Identifier: MIT */
/* Letterboxes that run as warps: through a lens, a transform or four corners. */
#ifndef TCVL_WARPED_H
#define TCVL_WARPED_H

#include "letterbox.h"

/* Runs a described letterbox that has a lens, or adds it to a batch. */
int tcvl_send_through_lens(struct tcvl_target target,
			   struct tcvl_letterbox *box);

/* Gives a copy of the task of @box the warp of a crop with a transform. */
int tcvl_warp_crop(struct tcv_task *task, const struct tcvl_letterbox *box,
		   const struct tinycv_crop *crop, struct tinycv_view *view);

#endif /* TCVL_WARPED_H */
