// SPDX-License-Identifier: MIT
/* The numbers in an EXIF block, through libexif. */
#include <stdlib.h>

#include <libexif/exif-data.h>

#include "common/failure.h"
#include "files/format.h"

#define PREFIX "Exif\0"
#define STRICT_OPTIONS                           \
	(EXIF_DATA_OPTION_FOLLOW_SPECIFICATION | \
	 EXIF_DATA_OPTION_IGNORE_UNKNOWN_TAGS)

/* 0 if there is none. Some writers use LONG where the standard says SHORT. */
static uint32_t find_number(ExifData *data, unsigned int tag)
{
	ExifByteOrder order = exif_data_get_byte_order(data);
	ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], tag);

	if (!entry || entry->size < exif_format_get_size(entry->format))
		return 0;
	if (entry->format == EXIF_FORMAT_SHORT)
		return exif_get_short(entry->data, order);
	if (entry->format == EXIF_FORMAT_LONG)
		return exif_get_long(entry->data, order);
	return 0;
}

int exif_number(const uint8_t *exif, size_t size, unsigned int tag,
		uint32_t *number)
{
	struct bytes block = {};
	ExifData *data = exif_data_new();
	int err;

	/* Some writers repeat the prefix. */
	while (size >= sizeof(PREFIX) &&
	       !memcmp(exif, PREFIX, sizeof(PREFIX))) {
		exif += sizeof(PREFIX);
		size -= sizeof(PREFIX);
	}

	if (!data)
		return fail("out of memory for the EXIF data");
	err = bytes_add(&block, PREFIX, sizeof(PREFIX)) ?:
		      bytes_add(&block, exif, size);
	if (!err) {
		exif_data_unset_option(data, STRICT_OPTIONS);
		exif_data_load_data(data, block.data, block.size);
		*number = find_number(data, tag);
	}
	exif_data_unref(data);
	free(block.data);
	return err;
}
