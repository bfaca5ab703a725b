/* SPDX-License-Identifier: MIT */
/* The file formats, and how a file's format is told. */
#ifndef CLI_FORMAT_H
#define CLI_FORMAT_H

#include "common/bytes.h"
#include "common/tensor.h"

/*
 * A file that is being read.
 * @file: At its first byte, or after the last picture that was read.
 * @integer_size: The bytes that an array's 64-bit integers are narrowed to:
 *	4, 2, or 1, which is unsigned.
 * @inflated: The bytes come out of a compressed archive.
 * @wants_indices: Give a palette's numbers, and gray unscaled.
 * @wants_colours: A second or fourth channel will be taken for alpha.
 * @reducing: The recipe that says how small a JPEG may be decoded, or NULL.
 * @has_exif: The last picture was a JPEG with EXIF data.
 * @companions: How many of the coming JPEGs belong to the last one, as previews or
 *	gain maps. Of those, only the header is read, and the tensor stays empty.
 * @state: Of a reader that has &format.next, until &format.close.
 */
struct source {
	FILE *file;
	const struct tinycv_limits *limits;
	enum layout layout;
	unsigned int integer_size;
	bool inflated;
	bool wants_indices;
	bool wants_colours;
	const struct tinycv_recipe *reducing;
	bool has_exif;
	uint32_t companions;
	void *state;
};

/**
 * struct format - A kind of file
 * @array: It holds numbers, whose channels need not be colours.
 * @first_byte: Of its signature, if such files may follow one another.
 * @read: Fills in an empty tensor, which the caller frees even on failure.
 * @next: Reads the file's next page or frame as @read does the first. Returns 1,
 *	or 0 at the end. NULL if a file holds only one.
 * @close: Frees &source.state, which @read may set even on failure.
 * @holds: Fails unless such a file can hold @shape. NULL if it holds all.
 * @write: Writes a tensor that it holds, and may spoil the pixels.
 * @write_header: Writes what precedes the bare elements, which has the same length
 *	for any shape. NULL if the format is not like that.
 */
struct format {
	bool array;
	uint8_t first_byte;
	int (*read)(struct source *source, struct tensor *tensor);
	int (*next)(struct source *source, struct tensor *tensor);
	void (*close)(struct source *source);
	int (*holds)(const struct shape *shape);
	int (*write)(FILE *file, struct tensor *tensor);
	int (*write_header)(FILE *file, const struct shape *shape);
};

extern const struct format npy_format, npz_format, idx_format, gzip_format;
extern const struct format pnm_format;

/* These have no functions: their frames pass one at a time. */
extern const struct format bare_format;
extern const struct format video_format __attribute__((weak));

/* A build may leave out any of these, whose address is then NULL. */
#define OPTIONAL __attribute__((weak))
extern const struct format png_format OPTIONAL;
extern const struct format jpeg_format OPTIONAL;
extern const struct format multipart_format OPTIONAL;
extern const struct format webp_format OPTIONAL;
extern const struct format tiff_format OPTIONAL;
extern const struct format bmp_format OPTIONAL;
extern const struct format gif_format OPTIONAL;
extern const struct format tga_format OPTIONAL;
extern const struct format pcx_format OPTIONAL;
extern const struct format sgi_format OPTIONAL;
extern const struct format sun_format OPTIONAL;
extern const struct format qoi_format OPTIONAL;
extern const struct format psd_format OPTIONAL;
extern const struct format jpeg2000_format OPTIONAL;

#define OUTPUT_NAMES ".png, .jpg, .npy, .idx or .y4m"
#define BARE_NAMES ".bin, .raw, .yuv or -"

/*
 * These set *@format to NULL if they do not know the file, and fail if this
 * build leaves its format out. The first goes by the signature, which stays
 * unread, and the second by the extension, in any case.
 */
int format_of_content(FILE *file, const struct format **format);
int format_of_name(const char *path, const struct format **format);

/* Prints a space and a name for each format that this build reads. */
void print_formats(void);

/* Fails unless @shape is one interleaved image, as a file @name needs. */
int holds_picture(const struct shape *shape, const char *name);

/*
 * How .npy and IDX files hold an element.
 * @kind: As NumPy has it: 'u', 'i', 'f' or 'b'.
 */
struct stored {
	char kind;
	unsigned int size;
	bool big_endian;
};

/* The type that such elements are read as, or -1. Sets no message. */
int array_type(const struct source *source, const struct stored *stored);

/* Checks the tensor's shape and reads its elements, which end the file. */
int array_read(const struct source *source, const struct stored *stored,
	       struct tensor *tensor);

/* Turns the bits of a float64 into those of the nearest f32, if there is one. */
int narrow_float(uint64_t *bits);

/* Like viewers, takes a senseless value of TIFF's tag to mean upright. */
int turn_upright(struct tensor *tensor, uint32_t orientation);

/* The shape that turn_upright() gives. */
struct shape upright_shape(const struct shape *shape, uint32_t orientation);

/* The upright edges that are stored last, as tinycv_recipe_reduce() takes them. */
uint32_t upright_flips(uint32_t orientation);

/* The orientation that an XMP packet states, or 0. */
uint32_t xmp_orientation(const void *xmp, size_t size);

#define TAG_ORIENTATION 0x112

/*
 * Sets *@number to the value of @tag in the first directory of an EXIF block, or
 * to 0. The block's "Exif" prefix may be missing.
 */
int exif_number(const uint8_t *exif, size_t size, unsigned int tag,
		uint32_t *number);

#endif /* CLI_FORMAT_H */
