// SPDX-License-Identifier: MIT
/* The orientation that cameras record instead of turning the pixels. */
#include <libexif/exif-data.h>

#include "failure.h"
#include "format.h"

#define UPRIGHT 1

/* For each value of the tag, how the stored rows and columns are walked. */
static const struct {
	bool right_to_left;
	bool bottom_to_top;
	bool transposed;
} walks[] = {
	[2] = { true, false, false }, [3] = { true, true, false },
	[4] = { false, true, false }, [5] = { false, false, true },
	[6] = { false, true, true },  [7] = { true, true, true },
	[8] = { true, false, true },
};

/* Like viewers, takes a missing or senseless tag to mean upright. */
static int read_orientation(const uint8_t *exif, size_t size)
{
	ExifData *data = exif_data_new();
	unsigned int value = UPRIGHT;
	ExifEntry *entry;

	if (!data)
		return fail("out of memory for the EXIF data");

	exif_data_unset_option(data, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
	exif_data_load_data(data, exif, size);
	entry = exif_content_get_entry(data->ifd[EXIF_IFD_0],
				       EXIF_TAG_ORIENTATION);
	if (entry && entry->format == EXIF_FORMAT_SHORT &&
	    entry->size >= sizeof(ExifShort))
		value = exif_get_short(entry->data,
				       exif_data_get_byte_order(data));
	exif_data_unref(data);

	return value && value < ARRAY_SIZE(walks) ? (int)value : UPRIGHT;
}

int exif_apply(const uint8_t *exif, size_t size, struct tensor *tensor)
{
	int orientation = read_orientation(exif, size);
	struct shape *shape = &tensor->shape;
	ptrdiff_t width = (ptrdiff_t)shape->width;
	ptrdiff_t height = (ptrdiff_t)shape->height;
	ptrdiff_t across = (ptrdiff_t)shape->channels;
	ptrdiff_t down = across * width;
	ptrdiff_t steps[MAX_RANK] = { [MAX_RANK - 1] = 1 };
	ptrdiff_t first = 0;
	bool transposed;

	if (orientation <= UPRIGHT)
		return orientation < 0 ? orientation : 0;

	if (walks[orientation].right_to_left) {
		first += (width - 1) * across;
		across = -across;
	}
	if (walks[orientation].bottom_to_top) {
		first += (height - 1) * down;
		down = -down;
	}

	transposed = walks[orientation].transposed;
	shape->height = transposed ? width : height;
	shape->width = transposed ? height : width;
	steps[1] = transposed ? across : down;
	steps[2] = transposed ? down : across;
	return tensor_gather(tensor, first, steps);
}
