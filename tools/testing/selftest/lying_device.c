// SPDX-License-Identifier: MIT
/*
 * Linked around the firmware's device, this makes one that reports success for
 * wrong results. While the control folder has a file "lie", it leaves out the
 * last byte of each burst that it writes to an image.
 */
#include "control.h"
#include "firmware/firmware.h"
#include "guest.h"

typeof(device_serve) __wrap_device_serve, __real_device_serve;
typeof(firmware_dma_write) __wrap_firmware_dma_write, __real_firmware_dma_write;

static int control;

void __wrap_device_serve(struct guest *guest)
{
	control = guest->control;
	__real_device_serve(guest);
}

/* Completions are written from the function's own file, and so are not wrapped. */
bool __wrap_firmware_dma_write(const struct firmware *fw, u64 address,
			       const void *from, size_t bytes)
{
	if (bytes > 1 && control_exists(control, "lie"))
		bytes--;
	return __real_firmware_dma_write(fw, address, from, bytes);
}
