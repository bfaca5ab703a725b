// SPDX-License-Identifier: MIT
/*
 * BMP, PPM and PGM, through libjpeg-turbo's TurboJPEG. It opens a file by name
 * and allocates whatever the header claims, so the size is looked at first.
 */
#include <ctype.h>
#include <endian.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include <turbojpeg.h>

#include "failure.h"
#include "format.h"

/* Room for a header, beside the pixels. */
#define MAX_HEADER 4096
/* In a PGM of text, "65535 " becomes one byte. */
#define MAX_BYTES_PER_SAMPLE 6

#define BMP_INFO_SIZE 40
#define BMP_BITFIELDS 3
#define BMP_RGB_BITS 24

struct bmp_header {
	char magic[2];
	uint32_t file_size;
	uint32_t reserved;
	uint32_t data_offset;
	uint32_t info_size;
	int32_t width;
	int32_t height;
	uint16_t planes;
	uint16_t bits;
	uint32_t compression;
	uint32_t unused[5];
	/* Red, green, blue and, in a longer header, alpha. */
	uint32_t masks[RGBA_CHANNELS];
} __attribute__((packed));

/*
 * A file, and what to ask TurboJPEG for.
 * @shape: What its header claims.
 * @pixel_format: TJPF_UNKNOWN lets a palette choose between gray and RGB.
 * @flags: TJFLAG_BOTTOMUP, to turn the rows over.
 */
struct bitmap {
	int fd;
	struct shape shape;
	int pixel_format;
	int flags;
};

static uint64_t file_size(int fd)
{
	struct stat status;

	return fstat(fd, &status) ? 0 : status.st_size;
}

static uint64_t most_bytes(const struct source *source)
{
	return source->limits->buffer_bytes * MAX_BYTES_PER_SAMPLE + MAX_HEADER;
}

static int load_failure(const char *name)
{
	const char *text = tjGetErrorStr2(NULL);

	if (strstr(text, "Premature end"))
		return fail("truncated: fewer pixels than the header says");
	return fail("bad %s: %s", name, text);
}

static int load(struct bitmap *bitmap, const struct source *source,
		const char *name, struct tensor *tensor)
{
	char path[sizeof("/proc/self/fd/2147483647")];
	int width, height, err;
	uint8_t *pixels;

	if (shape_check(&bitmap->shape, source->limits))
		return FAILED;
	if (file_size(bitmap->fd) < shape_bytes(&bitmap->shape))
		return fail("truncated: fewer pixels than the header says");

	sprintf(path, "/proc/self/fd/%d", bitmap->fd);
	pixels = tjLoadImage(path, &width, 1, &height, &bitmap->pixel_format,
			     bitmap->flags);
	if (!pixels)
		return load_failure(name);

	tensor->shape = shape_of_image(width, height,
				       tjPixelSize[bitmap->pixel_format],
				       TINYCV_TYPE_U8);
	err = shape_check(&tensor->shape, source->limits) ?:
		      tensor_take(tensor, pixels);
	tjFree(pixels);
	return err;
}

static bool has_usual_masks(const struct bmp_header *header)
{
	return le16toh(header->bits) == RGBA_CHANNELS * CHAR_BIT &&
	       le32toh(header->compression) == BMP_BITFIELDS &&
	       le32toh(header->masks[0]) == 0xff0000 &&
	       le32toh(header->masks[1]) == 0xff00 &&
	       le32toh(header->masks[2]) == 0xff;
}

/*
 * TurboJPEG knows only the header of Windows 3. Later ones mostly describe the
 * same pixels, so @header is put into those terms.
 */
static void simplify(struct bmp_header *header, struct bitmap *bitmap)
{
	bool longer = le32toh(header->info_size) > BMP_INFO_SIZE;
	int64_t height = (int32_t)le32toh(header->height);

	if (height < 0) {
		header->height = htole32(-height);
		bitmap->flags = TJFLAG_BOTTOMUP;
	}
	header->info_size = htole32(BMP_INFO_SIZE);
	if (le16toh(header->bits) < BMP_RGB_BITS)
		return;

	bitmap->pixel_format = TJPF_RGB;
	if (has_usual_masks(header)) {
		header->compression = 0;
		if (longer && le32toh(header->masks[3]) == 0xff000000)
			bitmap->pixel_format = TJPF_RGBA;
	}
}

/* The palette follows the header, which is about to become shorter. */
static int move_palette(int fd, const struct bmp_header *header)
{
	const off_t info = offsetof(struct bmp_header, info_size);
	uint32_t palette[UINT8_MAX + 1];
	off_t from = info + le32toh(header->info_size);
	off_t size = le32toh(header->data_offset) - from;

	if (size <= 0)
		return 0;
	size = pread(fd, palette, MIN(size, (off_t)sizeof(palette)), from);
	if (size < 0 || pwrite(fd, palette, size, info + BMP_INFO_SIZE) < 0)
		return fail_errno();
	return 0;
}

/* Leaves the header of @bitmap, which has to be a copy, as TurboJPEG wants. */
static int inspect_bmp(struct bitmap *bitmap)
{
	const ssize_t size = offsetof(struct bmp_header, unused);
	struct bmp_header header = {};
	unsigned int bits;

	if (pread(bitmap->fd, &header, sizeof(header), 0) < size)
		return fail("truncated: the file ends in its header");
	if (memcmp(header.magic, "BM", sizeof(header.magic)) != 0)
		return fail("not in the BMP format");
	if (le32toh(header.info_size) < BMP_INFO_SIZE)
		return fail("unsupported: a BMP of OS/2");
	if (move_palette(bitmap->fd, &header))
		return FAILED;

	simplify(&header, bitmap);
	bits = le16toh(header.bits);
	if (bits != CHAR_BIT && bits < BMP_RGB_BITS)
		return fail("unsupported: a %u-bit BMP, not 8, 24 or 32", bits);
	if (header.compression)
		return fail("unsupported: a compressed BMP");

	bitmap->shape = shape_of_image(le32toh(header.width),
				       le32toh(header.height), 1,
				       TINYCV_TYPE_U8);
	return pwrite(bitmap->fd, &header, size, 0) == size ? 0 : fail_errno();
}

static int read_bmp(struct source *source, struct tensor *tensor)
{
	struct bitmap bitmap = {
		.fd = open_copy(source->file, most_bytes(source)),
		.pixel_format = TJPF_UNKNOWN,
	};
	int err;

	if (bitmap.fd < 0)
		return bitmap.fd;
	err = inspect_bmp(&bitmap) ?: load(&bitmap, source, "BMP", tensor);
	close(bitmap.fd);
	return err;
}

/* Reads a number of a header, after any spaces and comments. */
static int scan_number(char **text, uint64_t *number)
{
	for (;; *text += strcspn(*text, "\n")) {
		*text += strspn(*text, " \t\r\n");
		if (**text != '#')
			break;
	}
	if (!isdigit((unsigned char)**text))
		return fail("%s header", **text ? "malformed" : "truncated");
	*number = strtoull(*text, text, 10);
	return 0;
}

static int read_pnm_file(struct bitmap *bitmap, const struct source *source,
			 struct tensor *tensor)
{
	char header[MAX_HEADER + 1] = {}, *at = header + strlen("P6");
	uint64_t width, height, top, stored;
	bool gray;

	if (pread(bitmap->fd, header, MAX_HEADER, 0) < 0)
		return fail_errno();
	if (header[0] != 'P' || !header[1] || !strchr("2356", header[1]))
		return fail("not in the PPM or PGM format");
	if (scan_number(&at, &width) || scan_number(&at, &height) ||
	    scan_number(&at, &top))
		return FAILED;

	gray = strchr("25", header[1]);
	bitmap->pixel_format = gray ? TJPF_GRAY : TJPF_RGB;
	bitmap->shape = shape_of_image(width, height, gray ? 1 : RGB_CHANNELS,
				       TINYCV_TYPE_U8);
	if (load(bitmap, source, "PPM or PGM", tensor))
		return FAILED;

	stored = (uint64_t)shape_bytes(&tensor->shape) << (top > UINT8_MAX);
	if (top > UINT8_MAX)
		caution("samples up to %u are scaled to u8", (unsigned int)top);
	if (strchr("56", header[1]) &&
	    file_size(bitmap->fd) > 2 * (stored + (at - header)))
		caution("only the first picture of the file is read");
	return 0;
}

static int read_pnm(struct source *source, struct tensor *tensor)
{
	struct bitmap bitmap = {
		.fd = open_seekable(source->file, most_bytes(source)),
	};
	int err;

	if (bitmap.fd < 0)
		return bitmap.fd;
	err = read_pnm_file(&bitmap, source, tensor);
	close(bitmap.fd);
	return err;
}

const struct format bmp_format = {
	.read = read_bmp,
};

const struct format pnm_format = {
	.read = read_pnm,
};
