// SPDX-License-Identifier: MIT
/* The names of the engines, and the version. */
#include <tinycv.h>

#include "core.h"

#define TEXT(number) #number
#define VERSION(major, minor, patch) TEXT(major) "." TEXT(minor) "." TEXT(patch)

const char *tinycv_version(void)
{
	return VERSION(TINYCV_VERSION_MAJOR, TINYCV_VERSION_MINOR,
		       TINYCV_VERSION_PATCH);
}

static const char *const engine_names[] = {
	[TINYCV_ENGINE_AUTO] = "auto",
	[TINYCV_ENGINE_ACCEL] = "accel",
	[TINYCV_ENGINE_CPU] = "cpu",
	[TINYCV_ENGINE_USER] = "user",
};

const char *tinycv_engine_name(enum tinycv_engine engine)
{
	return (u32)engine < ARRAY_SIZE(engine_names) ? engine_names[engine] :
							NULL;
}
