// SPDX-License-Identifier: MIT
/* The orientation tag of an EXIF block, through libexif. */
#include <stdlib.h>

#include <libexif/exif-data.h>

#include "failure.h"
#include "format.h"

#define PREFIX "Exif\0"

/* 0 if there is none. The standard says SHORT, but some writers use LONG. */
static uint32_t find_orientation(ExifData *data)
{
	ExifByteOrder order = exif_data_get_byte_order(data);
	ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0],
						  EXIF_TAG_ORIENTATION);

	if (!entry || entry->size < exif_format_get_size(entry->format))
		return 0;
	if (entry->format == EXIF_FORMAT_SHORT)
		return exif_get_short(entry->data, order);
	if (entry->format == EXIF_FORMAT_LONG)
		return exif_get_long(entry->data, order);
	return 0;
}

int exif_apply(const uint8_t *exif, size_t size, struct tensor *tensor)
{
	bool prefixed = size >= sizeof(PREFIX) &&
			!memcmp(exif, PREFIX, sizeof(PREFIX));
	size_t added = prefixed ? 0 : sizeof(PREFIX);
	uint8_t *block = malloc(added + size);
	ExifData *data = exif_data_new();
	int err;

	if (block && data) {
		memcpy(block, PREFIX, added);
		memcpy(block + added, exif, size);
		exif_data_unset_option(data,
				       EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
		exif_data_load_data(data, block, added + size);
		err = turn_upright(tensor, find_orientation(data));
	} else {
		err = fail("out of memory for the EXIF data");
	}
	exif_data_unref(data);
	free(block);
	return err;
}
