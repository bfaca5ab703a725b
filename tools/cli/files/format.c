// SPDX-License-Identifier: MIT
#include <strings.h>

#include "common/failure.h"
#include "format.h"

#define MAX_SIGNATURES 8
#define MAX_ENDINGS 5

/* In a signature, these stand for any byte, and for any but zero. */
#define ANY_BYTE '?'
#define NOT_ZERO '!'

#define NO_BATCH \
	"%s holds one image, not a batch: use .npy, or choose a picture with --page"

#define SIGNATURE(text)                \
	{                              \
		text, sizeof(text) - 1 \
	}

const struct format bare_format;

static const struct known {
	const char *name;
	const struct format *format;
	struct {
		const char *bytes;
		size_t size;
	} signatures[MAX_SIGNATURES];
	const char *endings[MAX_ENDINGS];
} known[] = {
	{ "PNG", &png_format, { SIGNATURE("\x89PNG") }, { ".png" } },
	{ "JPEG",
	  &jpeg_format,
	  { SIGNATURE("\xff\xd8\xff") },
	  { ".jpg", ".jpeg" } },
	{ "multipart-MJPEG",
	  &multipart_format,
	  { SIGNATURE("--"), SIGNATURE("\r\n--") },
	  {} },
	{ "WebP", &webp_format, { SIGNATURE("RIFF????WEBP") }, { ".webp" } },
	{ "TIFF",
	  &tiff_format,
	  { SIGNATURE("II*\0"), SIGNATURE("MM\0*"), SIGNATURE("II+\0"),
	    SIGNATURE("MM\0+") },
	  { ".tif", ".tiff" } },
	{ "GIF",
	  &gif_format,
	  { SIGNATURE("GIF87a"), SIGNATURE("GIF89a") },
	  { ".gif" } },
	{ "Netpbm",
	  &pnm_format,
	  { SIGNATURE("P1"), SIGNATURE("P2"), SIGNATURE("P3"), SIGNATURE("P4"),
	    SIGNATURE("P5"), SIGNATURE("P6"), SIGNATURE("Pf"),
	    SIGNATURE("PF") },
	  { ".pbm", ".pgm", ".ppm", ".pnm", ".pfm" } },
	{ "BMP", &bmp_format, { SIGNATURE("BM") }, { ".bmp" } },
	{ "JPEG2000",
	  &jpeg2000_format,
	  { SIGNATURE("\0\0\0\x0cjP  "), SIGNATURE("\xff\x4f\xff\x51") },
	  { ".jp2", ".j2k" } },
	{ "QOI", &qoi_format, { SIGNATURE("qoif") }, { ".qoi" } },
	{ "PSD", &psd_format, { SIGNATURE("8BPS") }, { ".psd" } },
	{ "SGI", &sgi_format, { SIGNATURE("\x01\xda") }, { ".sgi" } },
	{ "Sun", &sun_format, { SIGNATURE("\x59\xa6\x6a\x95") }, { ".ras" } },
	/* These two have no signature worth the name. */
	{ "TGA", &tga_format, {}, { ".tga" } },
	{ "PCX", &pcx_format, {}, { ".pcx" } },
	{ "Y4M", &video_format, { SIGNATURE("YUV4") }, { ".y4m" } },
	/* FFmpeg tells these by their content. */
	{ "MP4/MOV", &video_format, {}, { ".mp4", ".mov", ".m4v" } },
	{ "MKV/WebM", &video_format, {}, { ".mkv", ".webm" } },
	{ "AVI", &video_format, {}, { ".avi" } },
	{ "MPEG-TS", &video_format, {}, { ".ts", ".mts", ".m2ts" } },
	{ "H.264", &video_format, {}, { ".h264", ".264" } },
	{ "NumPy", &npy_format, { SIGNATURE("\x93NUM") }, { ".npy" } },
	{ "NPZ", &npz_format, { SIGNATURE("PK\3\4") }, { ".npz" } },
	/* Two of the endings are MNIST's. A TGA begins alike, but with no rank. */
	{ "IDX",
	  &idx_format,
	  { SIGNATURE("\0\0\x08!"), SIGNATURE("\0\0\x09!"),
	    SIGNATURE("\0\0\x0b!"), SIGNATURE("\0\0\x0c!"),
	    SIGNATURE("\0\0\x0d!"), SIGNATURE("\0\0\x0e!") },
	  { ".idx", "idx1-ubyte", "idx3-ubyte" } },
	{ "gzip", &gzip_format, { SIGNATURE("\x1f\x8b") }, { ".gz" } },
	{ "raw", &bare_format, {}, { ".bin", ".raw", ".yuv" } },
};

static int choose(const struct known *kind, const struct format **format)
{
	*format = kind->format;
	if (!*format)
		return fail("unsupported: this tinycv was built without %s",
			    kind->name);
	return 0;
}

static bool matches(uint8_t wanted, uint8_t byte)
{
	return wanted == ANY_BYTE ||
	       (wanted == NOT_ZERO ? byte : wanted == byte);
}

static bool has_signature(const struct known *kind, const uint8_t *head,
			  size_t got)
{
	for (size_t i = 0; i < MAX_SIGNATURES; i++) {
		const uint8_t *bytes =
			(const uint8_t *)kind->signatures[i].bytes;
		size_t size = kind->signatures[i].size, same = 0;

		while (same < size && same < got &&
		       matches(bytes[same], head[same]))
			same++;
		if (size && same == size)
			return true;
	}
	return false;
}

int format_of_content(FILE *file, const struct format **format)
{
	uint8_t head[MAX_PEEK];
	int got = peek(file, head);

	*format = NULL;
	if (got < 0)
		return got;
	for (size_t i = 0; i < ARRAY_SIZE(known); i++)
		if (has_signature(&known[i], head, got))
			return choose(&known[i], format);
	return 0;
}

static bool has_ending(const struct known *kind, const char *path)
{
	size_t length = strlen(path);

	for (size_t i = 0; i < MAX_ENDINGS && kind->endings[i]; i++) {
		size_t tail = strlen(kind->endings[i]);

		if (length >= tail &&
		    !strcasecmp(path + length - tail, kind->endings[i]))
			return true;
	}
	return false;
}

int format_of_name(const char *path, const struct format **format)
{
	*format = NULL;
	for (size_t i = 0; i < ARRAY_SIZE(known); i++)
		if (has_ending(&known[i], path))
			return choose(&known[i], format);
	return 0;
}

void print_formats(void)
{
	for (size_t i = 0; i < ARRAY_SIZE(known); i++)
		if (known[i].format)
			printf(" %s", known[i].name);
}

int holds_picture(const struct shape *shape, const char *name)
{
	if (shape->batch > 1)
		return fail(NO_BATCH, name);
	if (shape->planar)
		return fail("%s holds no planar image: use .npy", name);
	return 0;
}
