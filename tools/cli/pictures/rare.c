// SPDX-License-Identifier: MIT
/* Less common formats, where FFmpeg's decoder gives what Pillow's does. */
#include <limits.h>
#include <stdlib.h>

#include <libavutil/intreadwrite.h>

#include "common/failure.h"
#include "still.h"

/* Offsets in a TGA's header. */
#define TGA_TYPE 2
#define TGA_PALETTE_BITS 7
#define TGA_BITS 16
#define TGA_HEADER_SIZE 18
/* The low bits of its type. */
#define TGA_KIND_MASK 7
#define TGA_INDEXED 1
#define TGA_GRAY 3
/* Version 2 ends with this, after the offsets of its extension and another area. */
#define TGA_SIGNATURE "TRUEVISION-XFILE."
#define TGA_FOOTER_SIZE (2 * sizeof(uint32_t) + sizeof(TGA_SIGNATURE))
#define TGA_EXTENSION_ALPHA 494

/* Offsets in a PSD's header, and the modes. */
#define PSD_CHANNELS 12
#define PSD_MODE 24
#define PSD_HEADER_SIZE 26
#define PSD_GRAY 1
#define PSD_RGB 3

/* Offsets from the start of a JPEG 2000 codestream, and what its boxes may say. */
#define J2K_START "\xff\x4f\xff\x51"
#define J2K_END_OF_IMAGE 8
#define J2K_ORIGIN 16
#define J2K_COMPONENTS 40
#define J2K_COMPONENT_SIZE 3
#define JP2_NUMBERED_COLOURS "colr\1"
#define JP2_COLOUR_NUMBER 7
#define JP2_SRGB 16
#define JP2_GRAY 17

#define ODD_PSD "unsupported: a PSD that is neither RGB nor plain gray"
#define ODD_JPEG2000 \
	"unsupported: JPEG 2000 other than gray or RGB of 8 or 16 bits"
#define END_TO_END \
	"unsupported: %s pictures end to end; PNG, PPM and BMP are read so"

/*
 * @header_size: How many of the first bytes would begin a second picture too.
 * @inspect: Refuses what FFmpeg would get wrong, or sets a layout. May be NULL.
 */
struct kind {
	const char *name;
	const char *codec;
	size_t header_size;
	int (*inspect)(struct still *still, const struct source *source);
};

/* The first @channels of @offsets are the bytes of a pixel of @step bytes. */
static void set_layout(struct still *still, int step, int channels,
		       const int *offsets)
{
	still->layout.nb_components = channels;
	for (int c = 0; c < channels; c++) {
		still->layout.comp[c].step = step;
		still->layout.comp[c].offset = offsets[c];
		still->layout.comp[c].depth = CHAR_BIT;
	}
}

static bool tga_disowns_alpha(const struct bytes *file)
{
	const uint8_t *end = file->data + file->size;
	uint64_t extension;

	if (file->size < TGA_FOOTER_SIZE ||
	    memcmp(end - sizeof(TGA_SIGNATURE), TGA_SIGNATURE,
		   sizeof(TGA_SIGNATURE)) != 0)
		return false;
	extension = AV_RL32(end - TGA_FOOTER_SIZE);
	return extension && extension + TGA_EXTENSION_ALPHA < file->size &&
	       !file->data[extension + TGA_EXTENSION_ALPHA];
}

static int inspect_tga(struct still *still, const struct source *source)
{
	const uint8_t *header = still->file.data;
	unsigned int kind, bits;

	kind = header[TGA_TYPE] & TGA_KIND_MASK;
	bits = header[kind == TGA_INDEXED ? TGA_PALETTE_BITS : TGA_BITS];

	if (kind == TGA_GRAY && bits == 16)
		set_layout(still, 2, GRAY_ALPHA_CHANNELS, (int[]){ 0, 1 });
	else if (kind != TGA_GRAY && bits != 24 &&
		 (kind == TGA_INDEXED || bits != 32))
		return fail("unsupported: a TGA whose colours have %u bits",
			    bits);
	else if (bits == 32 && tga_disowns_alpha(&still->file))
		set_layout(still, 4, RGB_CHANNELS, (int[]){ 2, 1, 0 });
	return 0;
}

static int inspect_psd(struct still *still, const struct source *source)
{
	const uint8_t *header = still->file.data;
	unsigned int mode;

	mode = AV_RB16(header + PSD_MODE);
	if (mode != PSD_RGB &&
	    (mode != PSD_GRAY || AV_RB16(header + PSD_CHANNELS) != 1))
		return fail(ODD_PSD);
	return 0;
}

static bool has_plain_colours(const uint8_t *boxes, size_t size)
{
	const uint8_t *box = memmem(boxes, size, JP2_NUMBERED_COLOURS,
				    strlen(JP2_NUMBERED_COLOURS));
	uint32_t number = box ? AV_RB32(box + JP2_COLOUR_NUMBER) : JP2_SRGB;

	return (number == JP2_SRGB || number == JP2_GRAY) &&
	       !memmem(boxes, size, "pclr", strlen("pclr"));
}

static int inspect_jpeg2000(struct still *still, const struct source *source)
{
	const uint8_t *data = still->file.data, *end = data + still->file.size;
	const uint8_t *start =
		memmem(data, still->file.size, J2K_START, strlen(J2K_START));
	const uint8_t *first, *corner, *origin;
	struct shape shape;

	if (!start || end - start < J2K_COMPONENTS + 2 +
					    RGBA_CHANNELS * J2K_COMPONENT_SIZE)
		return fail("truncated: the file ends in its header");
	corner = start + J2K_END_OF_IMAGE;
	origin = start + J2K_ORIGIN;
	first = start + J2K_COMPONENTS + 2;
	shape = shape_of_image(AV_RB32(corner) - AV_RB32(origin),
			       AV_RB32(corner + 4) - AV_RB32(origin + 4),
			       AV_RB16(start + J2K_COMPONENTS), TINYCV_TYPE_U8);
	if (shape_check(&shape, source->limits))
		return FAILED;

	/* Each component has its depth less one, and its subsampling. */
	if (shape.channels > RGBA_CHANNELS ||
	    !has_plain_colours(data, start - data) ||
	    (first[0] != CHAR_BIT - 1 && first[0] != 2 * CHAR_BIT - 1) ||
	    first[1] != 1 || first[2] != 1 ||
	    memcmp(first, first + J2K_COMPONENT_SIZE,
		   (shape.channels - 1) * J2K_COMPONENT_SIZE) != 0)
		return fail(ODD_JPEG2000);
	return 0;
}

static int check_file(const struct kind *kind, struct still *still,
		      const struct source *source)
{
	const struct bytes *file = &still->file;
	size_t size = kind->header_size;

	if (file->size < size)
		return fail("truncated: the file ends in its header");
	if (memmem(file->data + size, file->size - size, file->data, size))
		return fail(END_TO_END, kind->name);
	return kind->inspect ? kind->inspect(still, source) : 0;
}

static int read_rare(const struct kind *kind, const struct source *source,
		     struct tensor *tensor)
{
	struct still still = { .name = kind->name, .codec = kind->codec };
	int err = bytes_read_rest(&still.file, source->file, STILL_MAX_BYTES);

	if (!err)
		err = check_file(kind, &still, source) ?:
			      still_decode(&still, source, tensor);
	free(still.file.data);
	return err;
}

#define RARE_FORMAT(id, ...)                                               \
	static const struct kind id##_kind = { __VA_ARGS__ };              \
	static int read_##id(struct source *source, struct tensor *tensor) \
	{                                                                  \
		return read_rare(&id##_kind, source, tensor);              \
	}                                                                  \
	const struct format id##_format = { .read = read_##id }

RARE_FORMAT(tga, "TGA", "targa", TGA_HEADER_SIZE, inspect_tga);
RARE_FORMAT(pcx, "PCX", "pcx", 68, NULL);
RARE_FORMAT(sgi, "SGI", "sgi", 20, NULL);
RARE_FORMAT(sun, "Sun raster", "sunrast", 16, NULL);
RARE_FORMAT(qoi, "QOI", "qoi", 14, NULL);
RARE_FORMAT(psd, "PSD", "psd", PSD_HEADER_SIZE, inspect_psd);
/* FFmpeg's own decoder of JPEG 2000 rounds otherwise. */
RARE_FORMAT(jpeg2000, "JPEG 2000", "libopenjpeg", 12, inspect_jpeg2000);
