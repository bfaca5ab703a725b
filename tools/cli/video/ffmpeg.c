// SPDX-License-Identifier: MIT
#include <dlfcn.h>

#include "common/failure.h"
#include "ffmpeg.h"

#define MAX_LOG_LINE 160
/* The bits above these choose a colour. */
#define LOG_LEVEL_MASK 0xff
#define CONCEALMENT "concealing "

struct ffmpeg ff;

static char first_error[MAX_LOG_LINE];

/* The versions of the headers, which decide the layout of each structure. */
static const char *const libraries[] = {
	"libavutil.so." AV_STRINGIFY(LIBAVUTIL_VERSION_MAJOR),
	"libavcodec.so." AV_STRINGIFY(LIBAVCODEC_VERSION_MAJOR),
	"libavformat.so." AV_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR),
	"libswscale.so." AV_STRINGIFY(LIBSWSCALE_VERSION_MAJOR),
};

/*
 * Concealment is logged as mere information. The frame's flags tell of it too, but
 * only after frames that depend on it may have been passed on.
 */
static bool is_error(int level, const char *format)
{
	return (level >= 0 && (level & LOG_LEVEL_MASK) <= AV_LOG_ERROR) ||
	       !strncmp(format, CONCEALMENT, strlen(CONCEALMENT));
}

static void on_log(void *context, int level, const char *format, va_list args)
{
	if (*first_error || !is_error(level, format))
		return;
	vsnprintf(first_error, sizeof(first_error), format, args);
	first_error[strcspn(first_error, "\n")] = '\0';
}

const char *ffmpeg_take_error(void)
{
	static char taken[MAX_LOG_LINE];

	memcpy(taken, first_error, sizeof(taken));
	*first_error = '\0';
	return *taken ? taken : NULL;
}

bool ffmpeg_has_error(void)
{
	return *first_error;
}

static int unavailable(void)
{
	return fail("unsupported: it needs FFmpeg's libraries: %s", dlerror());
}

static void *find_function(const char *name, int *err)
{
	void *address = dlsym(RTLD_DEFAULT, name);

	if (!address)
		*err = unavailable();
	return address;
}

int ffmpeg_load(void)
{
	static bool loaded;
	int err = 0;

	if (loaded)
		return 0;
	for (size_t i = 0; i < ARRAY_SIZE(libraries); i++)
		if (!dlopen(libraries[i], RTLD_LAZY | RTLD_GLOBAL))
			return unavailable();

#define FUNCTION(name) (ff.name = find_function(#name, &err))
#include "ffmpeg_functions.h"
#undef FUNCTION
	if (err)
		return err;

	ff.av_log_set_callback(on_log);
	loaded = true;
	return 0;
}
