// SPDX-License-Identifier: MIT
/*
 * Linked around the device, this makes one that reports success for wrong
 * results. While the control folder has a file "lie", the last byte of each
 * write burst is dropped.
 */
#include "control.h"
#include "guest.h"
#include "sim/model.h"

typeof(device_serve) __wrap_device_serve, __real_device_serve;
typeof(model_clock) __wrap_model_clock, __real_model_clock;

static int control;

void __wrap_device_serve(struct guest *guest)
{
	control = guest->control;
	__real_device_serve(guest);
}

void __wrap_model_clock(struct model *model, const struct model_inputs *in,
			struct model_outputs *out)
{
	__real_model_clock(model, in, out);
	if (out->wvalid && out->wlast && out->wstrb &&
	    control_exists(control, "lie"))
		out->wstrb &= ~BIT(31 - __builtin_clz(out->wstrb));
}
