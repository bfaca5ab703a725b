// SPDX-License-Identifier: MIT
/* TIFF, through libtiff: its pages, and what their samples mean. */
#include <limits.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "colours.h"
#include "common/failure.h"
#include "files/format.h"
#include "tiff_samples.h"

/* The size of libtiff's messages. */
#define MAX_MESSAGE 1024
#define MAGIC_SIZE 4
#define IMAGEJ_COUNT "\nimages="
#define NOT_A_PAGE (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)

#define LAB_COLOURS \
	"unsupported TIFF: Lab colours need a colour manager; convert it to RGB first"
#define OTHER_COLOURS \
	"unsupported TIFF: photometric interpretation %u; convert it to RGB first"
#define DEEP_PALETTE \
	"unsupported TIFF: a palette of %u bits; --indices reads its numbers"
#define CMYK_ALPHA "unsupported TIFF: CMYK with alpha; convert it to RGBA first"
#define HIDDEN_PLANES \
	"unsupported TIFF: a stack of planes in one page; save each as a page"
#define END_TO_END "unsupported: TIFFs end to end; PNG, PPM and BMP are read so"
#define ONLY_THUMBNAIL \
	"unsupported TIFF: its only page is a thumbnail, as in a camera's raw file"

/*
 * A file that is being read.
 * @reach: The end of all that libtiff has read of @fd.
 * @decoding: Pixels are being decoded, and not tags read.
 * @damaged: libtiff has reported damage, though it may carry on.
 */
struct reader {
	TIFF *tiff;
	int fd;
	off_t reach;
	bool decoding;
	bool damaged;
};

/*
 * What a page is like.
 * @colours: How many of the @samples make the colour. Alpha may follow them.
 * @alpha: An EXTRASAMPLE_ value, for the first sample after the colours.
 */
struct tags {
	uint32_t width;
	uint32_t height;
	uint16_t samples;
	uint16_t bits;
	uint16_t sample_format;
	uint16_t photometric;
	uint16_t planar;
	uint16_t compression;
	uint16_t colours;
	uint16_t alpha;
};

static tmsize_t on_read(thandle_t handle, void *to, tmsize_t size)
{
	struct reader *reader = handle;
	tmsize_t done = 0;
	ssize_t got;

	while (done < size &&
	       (got = read(reader->fd, (char *)to + done, size - done)) > 0)
		done += got;
	reader->reach = MAX(reader->reach, lseek(reader->fd, 0, SEEK_CUR));
	return done;
}

static tmsize_t on_write(thandle_t handle, void *from, tmsize_t size)
{
	return -1;
}

static toff_t on_seek(thandle_t handle, toff_t offset, int whence)
{
	const struct reader *reader = handle;

	return lseek(reader->fd, offset, whence);
}

static int on_close(thandle_t handle)
{
	const struct reader *reader = handle;

	return close(reader->fd);
}

static toff_t on_size(thandle_t handle)
{
	const struct reader *reader = handle;
	struct stat status;

	return fstat(reader->fd, &status) ? 0 : status.st_size;
}

static int on_error(TIFF *tiff, void *data, const char *module,
		    const char *format, va_list args)
{
	struct reader *reader = data;
	char text[MAX_MESSAGE];

	vsnprintf(text, sizeof(text), format, args);
	failure_set("bad TIFF: %s", text);
	reader->damaged = true;
	return 1;
}

/*
 * A warning about tags does not change the pixels. One from a decoder means that
 * it has made some up, unless it only remarks on how the file is coded.
 */
static int on_warning(TIFF *tiff, void *data, const char *module,
		      const char *format, va_list args)
{
	static const char *const remarks[] = {
		"old-style JPEG compression",
		"Old-style LZW codes",
		"Subsampling",
		"JPEG strip size exceeds",
		"progressive mode",
	};
	const struct reader *reader = data;

	for (size_t i = 0; i < ARRAY_SIZE(remarks); i++)
		if (strstr(format, remarks[i]))
			return 1;
	return reader->decoding ? on_error(tiff, data, module, format, args) :
				  1;
}

/* As in Pillow, a fourth sample of RGB is alpha unless the file says otherwise. */
static uint16_t kind_of_alpha(TIFF *tiff, const struct tags *tags)
{
	const uint16_t *kinds;
	uint16_t count;

	if (tags->samples <= tags->colours)
		return EXTRASAMPLE_UNSPECIFIED;
	if (TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds) && count)
		return *kinds;
	return tags->samples == tags->colours + 1 ? EXTRASAMPLE_UNASSALPHA :
						    EXTRASAMPLE_UNSPECIFIED;
}

static struct tags read_tags(TIFF *tiff)
{
	struct tags tags = { .photometric = PHOTOMETRIC_MINISWHITE };

	TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &tags.width);
	TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &tags.height);
	TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &tags.samples);
	TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &tags.bits);
	TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &tags.sample_format);
	TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &tags.planar);
	TIFFGetFieldDefaulted(tiff, TIFFTAG_COMPRESSION, &tags.compression);
	if (tags.samples >= RGB_CHANNELS)
		tags.photometric = PHOTOMETRIC_RGB;
	TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &tags.photometric);
	if (tags.photometric == PHOTOMETRIC_YCBCR && tags.samples == 1)
		tags.photometric = PHOTOMETRIC_MINISBLACK;

	if (tags.photometric == PHOTOMETRIC_SEPARATED)
		tags.colours = CMYK_CHANNELS;
	else if (tags.photometric == PHOTOMETRIC_RGB ||
		 tags.photometric == PHOTOMETRIC_YCBCR)
		tags.colours = RGB_CHANNELS;
	else
		tags.colours = 1;
	tags.alpha = kind_of_alpha(tiff, &tags);
	return tags;
}

static int check_colours(const struct tags *tags)
{
	switch (tags->photometric) {
	case PHOTOMETRIC_MINISWHITE:
	case PHOTOMETRIC_MINISBLACK:
	case PHOTOMETRIC_RGB:
	case PHOTOMETRIC_PALETTE:
	case PHOTOMETRIC_SEPARATED:
	case PHOTOMETRIC_YCBCR:
		if (tags->samples < tags->colours)
			return fail("bad TIFF: too few samples");
		return 0;
	case PHOTOMETRIC_CIELAB:
	case PHOTOMETRIC_ICCLAB:
	case PHOTOMETRIC_ITULAB:
		return fail(LAB_COLOURS);
	default:
		return fail(OTHER_COLOURS, tags->photometric);
	}
}

/* For subsampled YCbCr and old-style JPEG. Red is the low byte of each word. */
static int read_as_rgba(TIFF *tiff, const struct tinycv_limits *limits,
			struct tensor *tensor)
{
	struct shape *shape = &tensor->shape;
	bool gray = shape->channels == 1;
	char why[MAX_MESSAGE];
	uint16_t orientation;

	if (!TIFFRGBAImageOK(tiff, why))
		return fail("unsupported TIFF: %s", why);
	shape->channels = RGBA_CHANNELS;
	shape->type = TINYCV_TYPE_U8;
	if (shape_check(shape, limits) ||
	    tensor_reserve(tensor, shape_bytes(shape)))
		return FAILED;

	/* To ask for the file's own orientation is to get the rows as stored. */
	TIFFGetFieldDefaulted(tiff, TIFFTAG_ORIENTATION, &orientation);
	if (!TIFFReadRGBAImageOriented(tiff, shape->width, shape->height,
				       (uint32_t *)tensor->data, orientation,
				       1))
		return FAILED;
	tensor_keep_channels(tensor, gray ? 1 : RGB_CHANNELS);
	return 0;
}

static int look_up_colours(TIFF *tiff, const struct tags *tags,
			   struct tensor *tensor)
{
	unsigned int count = 1U << MIN(tags->bits, CHAR_BIT), shift = 0;
	struct tensor stored = {};
	struct palette palette = {};
	uint16_t *maps[RGB_CHANNELS];
	int err;

	if (tensor->shape.type != TINYCV_TYPE_U8 ||
	    !TIFFGetField(tiff, TIFFTAG_COLORMAP, &maps[0], &maps[1], &maps[2]))
		return fail(DEEP_PALETTE, tags->bits);

	/* Some old writers store 8 bits in place of 16. */
	for (unsigned int i = 0; i < count * RGB_CHANNELS; i++)
		if (maps[i / count][i % count] > UINT8_MAX)
			shift = CHAR_BIT;
	for (unsigned int i = 0; i < count; i++)
		for (unsigned int c = 0; c < RGB_CHANNELS; c++)
			palette.colours[i][c] = maps[c][i] >> shift;
	if (!tags->alpha)
		return apply_palette(tensor, &palette, RGB_CHANNELS);

	err = tensor_copy(&stored, tensor) ?:
		      apply_palette(tensor, &palette, RGBA_CHANNELS);
	for (size_t i = 0; !err && i < (size_t)tags->width * tags->height; i++)
		tensor->data[i * RGBA_CHANNELS + RGB_CHANNELS] =
			stored.data[i * tags->samples + 1] * UINT8_MAX /
			(count - 1);
	tensor_free(&stored);
	return err;
}

/* Pillow narrows inks and premultiplied colours before it converts them. */
static int narrow(const struct tags *tags, struct tensor *tensor)
{
	if (tensor->shape.type == TINYCV_TYPE_U16 && tags->bits == 2 * CHAR_BIT)
		tensor_keep_high_bytes(tensor);
	if (tensor->shape.type != TINYCV_TYPE_U8)
		return fail("unsupported TIFF: %s of such %u-bit samples",
			    tags->colours == CMYK_CHANNELS ?
				    "CMYK" :
				    "premultiplied alpha",
			    tags->bits);
	return 0;
}

static int convert_inks(const struct tags *tags, struct tensor *tensor)
{
	if (tags->alpha)
		return fail(CMYK_ALPHA);
	if (narrow(tags, tensor))
		return FAILED;
	tensor_keep_channels(tensor, CMYK_CHANNELS);
	cmyk_to_rgb(tensor->data, tensor->data,
		    (size_t)tags->width * tags->height, false);
	tensor->shape.channels = RGB_CHANNELS;
	return 0;
}

/* Padding is all zeros or all ones. */
static bool is_padded_rgb(const struct tags *tags, const struct tensor *tensor)
{
	size_t size = shape_bytes(&tensor->shape);

	if (tags->samples != RGBA_CHANNELS || tags->colours != RGB_CHANNELS ||
	    tensor->shape.type != TINYCV_TYPE_U8)
		return false;
	for (size_t i = RGB_CHANNELS; i < size; i += RGBA_CHANNELS)
		if (tensor->data[i] !=
		    (tensor->data[RGB_CHANNELS] ? UINT8_MAX : 0))
			return false;
	return true;
}

/* Further bands, such as infrared, stay unless they would pass for alpha. */
static void drop_extra_samples(const struct source *source,
			       const struct tags *tags, struct tensor *tensor)
{
	unsigned int kept = tags->colours + !!tags->alpha;

	if (kept == 1 && tags->samples >= RGB_CHANNELS)
		kept = tags->samples == RGBA_CHANNELS ? RGB_CHANNELS :
							tags->samples;
	if (kept < tags->samples &&
	    (source->wants_colours || is_padded_rgb(tags, tensor)))
		tensor_keep_channels(tensor, kept);
}

static int interpret(const struct source *source, TIFF *tiff,
		     const struct tags *tags, struct tensor *tensor)
{
	size_t size = shape_bytes(&tensor->shape);

	/* Pillow leaves deeper samples as they are. */
	if (tags->photometric == PHOTOMETRIC_MINISWHITE &&
	    tensor->shape.type == TINYCV_TYPE_U8)
		for (size_t i = 0; i < size; i += tags->samples)
			tensor->data[i] ^= (1U << tags->bits) - 1;
	if (source->wants_indices)
		return 0;
	if (tags->photometric == PHOTOMETRIC_PALETTE)
		return look_up_colours(tiff, tags, tensor);

	if (tags->bits < CHAR_BIT)
		scale_to_bytes(tensor, tags->bits);
	if (tags->colours == CMYK_CHANNELS)
		return convert_inks(tags, tensor);
	if (tags->alpha == EXTRASAMPLE_ASSOCALPHA) {
		if (narrow(tags, tensor))
			return FAILED;
		unpremultiply(tensor, tags->colours);
	}
	drop_extra_samples(source, tags, tensor);
	return 0;
}

static int decode(const struct source *source, TIFF *tiff,
		  struct tensor *tensor)
{
	struct tags tags = read_tags(tiff);
	int type = tiff_sample_type(tags.sample_format, tags.bits);

	if (check_colours(&tags))
		return FAILED;
	if (type < 0)
		return fail("unsupported TIFF: %u-bit samples of format %u",
			    tags.bits, tags.sample_format);
	tensor->shape =
		shape_of_image(tags.width, tags.height, tags.samples, type);
	if (shape_check(&tensor->shape, source->limits))
		return FAILED;

	if (tags.compression == COMPRESSION_OJPEG)
		return read_as_rgba(tiff, source->limits, tensor);
	if (tags.photometric == PHOTOMETRIC_YCBCR) {
		if (tags.compression != COMPRESSION_JPEG ||
		    tags.planar != PLANARCONFIG_CONTIG)
			return read_as_rgba(tiff, source->limits, tensor);
		TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
	}
	return tiff_read_samples(tiff, tensor) ?:
		       interpret(source, tiff, &tags, tensor);
}

static uint32_t find_orientation(TIFF *tiff)
{
	uint16_t orientation;
	const void *xmp;
	uint32_t size;

	if (TIFFGetField(tiff, TIFFTAG_ORIENTATION, &orientation))
		return orientation;
	if (TIFFGetField(tiff, TIFFTAG_XMLPACKET, &size, &xmp))
		return xmp_orientation(xmp, size);
	return 0;
}

/* ImageJ gives a very large stack one page, and appends the other planes. */
static bool hides_planes(TIFF *tiff)
{
	const char *text;
	uint32_t depth;

	TIFFGetFieldDefaulted(tiff, TIFFTAG_IMAGEDEPTH, &depth);
	if (depth > 1)
		return true;
	if (TIFFCurrentDirectory(tiff) || !TIFFLastDirectory(tiff) ||
	    !TIFFGetField(tiff, TIFFTAG_IMAGEDESCRIPTION, &text) ||
	    strncmp(text, "ImageJ=", strlen("ImageJ=")) != 0)
		return false;
	text = strstr(text, IMAGEJ_COUNT);
	return text && strtoul(text + strlen(IMAGEJ_COUNT), NULL, 10) > 1 &&
	       on_size(TIFFClientdata(tiff)) / 2 >=
		       TIFFScanlineSize64(tiff) * read_tags(tiff).height;
}

static int read_page(struct source *source, struct tensor *tensor)
{
	struct reader *reader = source->state;
	int err;

	if (hides_planes(reader->tiff))
		return fail(HIDDEN_PLANES);

	/* libtiff fails with no message in places. */
	failure_set("bad TIFF: it is damaged or truncated");
	reader->damaged = false;
	reader->decoding = true;
	err = decode(source, reader->tiff, tensor);
	reader->decoding = false;
	if (err || reader->damaged)
		return FAILED;
	return turn_upright(tensor, find_orientation(reader->tiff));
}

/* Thumbnails, the levels of a pyramid and masks are not. */
static bool is_page(TIFF *tiff)
{
	uint32_t kind;

	TIFFGetFieldDefaulted(tiff, TIFFTAG_SUBFILETYPE, &kind);
	return !(kind & NOT_A_PAGE);
}

/* Returns 1, or 0 at the end, which may be a link back to an earlier page. */
static int find_page(struct reader *reader)
{
	do {
		reader->damaged = false;
		if (!TIFFReadDirectory(reader->tiff))
			return reader->damaged ? FAILED : 0;
	} while (!is_page(reader->tiff));
	return 1;
}

/* Writers pad their files to a multiple of two or four bytes. */
static bool another_file_follows(const struct reader *reader)
{
	char magic[MAGIC_SIZE], tail[2 * MAGIC_SIZE];
	ssize_t got = pread(reader->fd, tail, sizeof(tail), reader->reach);

	return got > 0 &&
	       pread(reader->fd, magic, MAGIC_SIZE, 0) == MAGIC_SIZE &&
	       memmem(tail, got, magic, MAGIC_SIZE);
}

static int next_tiff(struct source *source, struct tensor *tensor)
{
	int got = find_page(source->state);

	if (!got && another_file_follows(source->state))
		return fail(END_TO_END);
	return got > 0 ? read_page(source, tensor) ?: 1 : got;
}

/* A reduced image will do if it is all that the file holds. */
static int find_first_page(struct reader *reader)
{
	const uint64_t *offsets;
	uint16_t children = 0;
	int got;

	if (is_page(reader->tiff))
		return 0;
	TIFFGetField(reader->tiff, TIFFTAG_SUBIFD, &children, &offsets);
	got = find_page(reader);
	if (got)
		return MIN(got, 0);
	if (children)
		return fail(ONLY_THUMBNAIL);
	return TIFFSetDirectory(reader->tiff, 0) ? 0 : FAILED;
}

/* On success, @fd belongs to @reader. */
static int open_tiff(struct reader *reader, int fd, uint64_t most_bytes)
{
	TIFFOpenOptions *options = TIFFOpenOptionsAlloc();

	if (!options)
		return fail("out of memory");
	TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, reader);
	TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, reader);
	TIFFOpenOptionsSetMaxSingleMemAlloc(options, most_bytes);

	failure_set("bad TIFF: it is damaged or truncated");
	/* Not mapped, which would hold the file in memory beside its pixels. */
	reader->fd = fd;
	reader->tiff = TIFFClientOpenExt("file", "rm", reader, on_read,
					 on_write, on_seek, on_close, on_size,
					 NULL, NULL, options);
	TIFFOpenOptionsFree(options);
	return reader->tiff ? 0 : FAILED;
}

static int read_tiff(struct source *source, struct tensor *tensor)
{
	uint64_t most_bytes =
		MIN(source->limits->buffer_bytes + TIFF_SPARE_BYTES, SSIZE_MAX);
	struct reader *reader = calloc(1, sizeof(*reader));
	int fd;

	if (!reader)
		return fail("out of memory");
	source->state = reader;
	fd = open_seekable(source->file, most_bytes);
	if (fd < 0)
		return fd;
	if (open_tiff(reader, fd, most_bytes)) {
		close(fd);
		return FAILED;
	}
	return find_first_page(reader) ?: read_page(source, tensor);
}

static void close_tiff(struct source *source)
{
	struct reader *reader = source->state;

	if (reader->tiff)
		TIFFClose(reader->tiff);
	free(reader);
}

const struct format tiff_format = {
	.read = read_tiff,
	.next = next_tiff,
	.close = close_tiff,
};
