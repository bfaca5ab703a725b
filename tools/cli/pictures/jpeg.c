// SPDX-License-Identifier: MIT
/* JPEG, through libjpeg-turbo, whose errors leave by longjmp(). */
#include <limits.h>
#include <setjmp.h>
#include <stdio.h>
#include <sys/param.h>

#include <jpeglib.h>
#include <jerror.h>

#include "colours.h"
#include "common/failure.h"
#include "files/format.h"

#define QUALITY 95
/* Each scan is a pass over the whole image. Encoders write about ten. */
#define MAX_SCANS 100
#define EXIF_MARKER (JPEG_APP0 + 1)
#define EXIF_MAGIC "Exif\0"
#define XMP_MAGIC "http://ns.adobe.com/xap/1.0/"
#define MPF_MARKER (JPEG_APP0 + 2)
#define MPF_MAGIC "MPF"
#define MPF_TAG_IMAGES 0xb001
#define MARKER_PREFIX 0xff
#define JPEG_SOI 0xd8
/* libjpeg-turbo takes a slower path in the last few kilobytes of a block. */
#define BLOCK_SIZE 131072

#define NO_ALPHA \
	"JPEG holds no alpha: 1 or 3 channels, not %u; use .png, or resize with --out-format rgb"

struct trap {
	struct jpeg_error_mgr manager;
	jmp_buf exit;
	FILE *file;
	/* The file has ended, and libjpeg was given an end marker for it. */
	bool ran_out;
};

/*
 * @last: The last byte that was read.
 * @at_start: The last bytes read are a start marker, and not the picture's own.
 * @in_bulk: The last block was full.
 */
struct feeder {
	struct jpeg_source_mgr manager;
	int last;
	bool at_start;
	bool seekable;
	bool in_bulk;
	JOCTET block[BLOCK_SIZE];
};

static void describe(j_common_ptr jpeg, const struct trap *trap)
{
	char text[JMSG_LENGTH_MAX];

	if (ferror(trap->file)) {
		failure_set("%s", strerror(errno));
		return;
	}

	if (trap->ran_out) {
		failure_set("truncated: the file ends inside a JPEG");
		return;
	}

	jpeg->err->format_message(jpeg, text);
	switch (jpeg->err->msg_code) {
	case JERR_NO_SOI:
		failure_set("not in the JPEG format");
		break;
	case JWRN_HIT_MARKER:
		failure_set("truncated: %s", text);
		break;
	case JERR_IMAGE_TOO_BIG:
		failure_set("too large: %s", text);
		break;
	default:
		failure_set("bad JPEG: %s", text);
	}
}

static void leave(j_common_ptr jpeg)
{
	struct trap *trap = jpeg->client_data;

	longjmp(trap->exit, 1);
}

static void on_error(j_common_ptr jpeg)
{
	struct trap *trap = jpeg->client_data;

	describe(jpeg, trap);
	leave(jpeg);
}

/* Most warnings mean that libjpeg is about to make pixels up. */
static void on_message(j_common_ptr jpeg, int level)
{
	if (level >= 0)
		return;

	switch (jpeg->err->msg_code) {
	/* Cameras cause these, with every pixel intact. */
	case JWRN_EXTRANEOUS_DATA:
	case JWRN_JFIF_MAJOR:
	case JWRN_NOT_SEQUENTIAL:
		break;
	default:
		on_error(jpeg);
	}
}

static void on_progress(j_common_ptr jpeg)
{
	if (((j_decompress_ptr)jpeg)->input_scan_number > MAX_SCANS) {
		failure_set("unsupported: more than %u scans", MAX_SCANS);
		leave(jpeg);
	}
}

static struct jpeg_error_mgr *set_trap(struct trap *trap, FILE *file)
{
	jpeg_std_error(&trap->manager);
	trap->manager.error_exit = on_error;
	trap->manager.emit_message = on_message;
	trap->file = file;
	trap->ran_out = false;
	return &trap->manager;
}

/*
 * After a start marker, whether another picture begins in the middle of this one.
 * Metadata may hold a thumbnail. A table may hold the marker, but has no zero.
 */
static bool is_interrupted(j_decompress_ptr jpeg, FILE *file)
{
	int segment = jpeg->unread_marker;
	uint8_t head[MAX_PEEK];

	if (!segment || segment > JPEG_APP0 ||
	    (segment == JPEG_APP0 && jpeg->saw_JFIF_marker))
		return false;
	return peek(file, head) > 2 && head[0] == MARKER_PREFIX && !head[2];
}

/* Whether to stop after the block's @size-th byte, which follows a prefix. */
static bool ends_block(struct feeder *feeder, size_t size)
{
	int marker = feeder->block[size - 1];

	feeder->at_start = marker == JPEG_SOI &&
			   (size > 2 || feeder->manager.next_input_byte);
	return feeder->at_start || marker == JPEG_EOI;
}

static size_t read_bytes(struct feeder *feeder, FILE *file)
{
	int last = feeder->last, byte;
	size_t size = 0;

	while (size < BLOCK_SIZE && (byte = getc_unlocked(file)) != EOF) {
		feeder->block[size++] = byte;
		if (last == MARKER_PREFIX && ends_block(feeder, size))
			break;
		last = byte;
	}
	return size;
}

/* Reads a whole block, and gives back what lies after a marker. */
static size_t read_block(j_decompress_ptr jpeg, FILE *file)
{
	struct feeder *feeder = (struct feeder *)jpeg->src;
	size_t got = fread(feeder->block, 1, BLOCK_SIZE, file), size = 1;
	bool ended = got && feeder->last == MARKER_PREFIX &&
		     ends_block(feeder, size);

	while (!ended && size <= got) {
		const JOCTET *prefix = memchr(feeder->block + size - 1,
					      MARKER_PREFIX, got - size);

		if (!prefix)
			break;
		size = prefix + 2 - feeder->block;
		ended = ends_block(feeder, size);
	}
	if (!ended)
		return got;

	if (fseeko(file, -(off_t)(got - size), SEEK_CUR)) {
		failure_set("%s", strerror(errno));
		leave((j_common_ptr)jpeg);
	}
	return size;
}

/*
 * Unlike jpeg_stdio_src(), this stops at each start or end marker. So the next
 * picture of a stream is not waited for, nor lost if this one is cut short.
 */
static boolean feed(j_decompress_ptr jpeg)
{
	struct feeder *feeder = (struct feeder *)jpeg->src;
	struct trap *trap = jpeg->client_data;
	size_t size;

	if (feeder->at_start && is_interrupted(jpeg, trap->file)) {
		failure_set("truncated: another JPEG begins inside it");
		leave((j_common_ptr)jpeg);
	}

	/* Not where markers are close, or each would cost a whole block. */
	feeder->at_start = false;
	if (feeder->seekable && feeder->in_bulk)
		size = read_block(jpeg, trap->file);
	else
		size = read_bytes(feeder, trap->file);
	feeder->in_bulk = size == BLOCK_SIZE;
	if (size)
		feeder->last = feeder->block[size - 1];

	if (!size) {
		if (trap->ran_out || ferror(trap->file))
			on_error((j_common_ptr)jpeg);
		trap->ran_out = true;
		feeder->block[size++] = MARKER_PREFIX;
		feeder->block[size++] = JPEG_EOI;
	}
	feeder->manager.next_input_byte = feeder->block;
	feeder->manager.bytes_in_buffer = size;
	return TRUE;
}

static void skip(j_decompress_ptr jpeg, long count)
{
	struct jpeg_source_mgr *manager = jpeg->src;

	for (; count > 0; count--) {
		if (!manager->bytes_in_buffer)
			feed(jpeg);
		manager->next_input_byte++;
		manager->bytes_in_buffer--;
	}
}

static void do_nothing(j_decompress_ptr jpeg)
{
}

/* libjpeg frees it. */
static void attach_feeder(j_decompress_ptr jpeg, bool seekable)
{
	struct feeder *feeder = jpeg->mem->alloc_small((j_common_ptr)jpeg,
						       JPOOL_PERMANENT,
						       sizeof(*feeder));

	feeder->last = 0;
	feeder->at_start = false;
	feeder->seekable = seekable;
	feeder->in_bulk = false;
	feeder->manager = (struct jpeg_source_mgr){
		.init_source = do_nothing,
		.fill_input_buffer = feed,
		.skip_input_data = skip,
		.resync_to_restart = jpeg_resync_to_restart,
		.term_source = do_nothing,
	};
	jpeg->src = &feeder->manager;
}

/*
 * For a progressive file libjpeg allocates every block at once. Huffman coding
 * spends at least a bit on each, which exposes a header that lies.
 */
static int check_blocks(j_decompress_ptr jpeg, uint64_t file_bytes)
{
	uint64_t blocks = 0;

	for (int i = 0; i < jpeg->num_components; i++)
		blocks += (uint64_t)jpeg->comp_info[i].width_in_blocks *
			  jpeg->comp_info[i].height_in_blocks;

	if (!jpeg->arith_code && blocks / CHAR_BIT > file_bytes)
		return fail("truncated: it is too short for %ux%u pixels",
			    jpeg->image_width, jpeg->image_height);
	return 0;
}

static int read_rows(j_decompress_ptr jpeg, struct tensor *tensor)
{
	size_t row_bytes = shape_row_bytes(&tensor->shape);
	size_t width = tensor->shape.width;
	JSAMPARRAY cmyk = NULL;

	/* libjpeg frees it, even after an error. */
	if (jpeg->out_color_space == JCS_CMYK)
		cmyk = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE,
					       width * CMYK_CHANNELS, 1);

	for (size_t y = 0; y < tensor->shape.height; y++) {
		JSAMPROW row;
		int err = tensor_reserve(tensor, (y + 1) * row_bytes);

		if (err)
			return err;

		row = tensor->data + y * row_bytes;
		jpeg_read_scanlines(jpeg, cmyk ?: &row, 1);
		/* Pillow takes inks as Adobe stores them, with or without its marker. */
		if (cmyk)
			cmyk_to_rgb(row, *cmyk, width, true);
	}
	return 0;
}

/*
 * Whether only the end marker can be missing. A Huffman scan that is cut short
 * has been noticed by now, but not an arithmetic one, or a scan that never began.
 */
static bool is_complete(j_decompress_ptr jpeg)
{
	for (int i = 0; i < jpeg->num_components; i++) {
		if (!jpeg->comp_info[i].quant_table)
			return false;
		for (int k = 0; jpeg->progressive_mode && k < DCTSIZE2; k++)
			if (jpeg->coef_bits[i][k])
				return false;
	}
	return !jpeg->arith_code;
}

/* Markers are shared, as EXIF's is with XMP, so the first bytes decide. */
static jpeg_saved_marker_ptr find_marker(j_decompress_ptr jpeg, int marker,
					 const char *magic, size_t size)
{
	for (jpeg_saved_marker_ptr at = jpeg->marker_list; at; at = at->next)
		if (at->marker == marker && at->data_length >= size &&
		    !memcmp(at->data, magic, size))
			return at;
	return NULL;
}

/* Sets *@number to the value of @tag, if there is such a marker. */
static int read_tag(jpeg_saved_marker_ptr marker, size_t magic_size,
		    unsigned int tag, uint32_t *number)
{
	if (!marker)
		return 0;
	return exif_number(marker->data + magic_size,
			   marker->data_length - magic_size, tag, number);
}

static int read_orientation(j_decompress_ptr jpeg, struct source *source,
			    uint32_t *orientation)
{
	jpeg_saved_marker_ptr exif =
		find_marker(jpeg, EXIF_MARKER, EXIF_MAGIC, sizeof(EXIF_MAGIC));
	jpeg_saved_marker_ptr xmp =
		find_marker(jpeg, EXIF_MARKER, XMP_MAGIC, sizeof(XMP_MAGIC));

	*orientation = 0;
	if (read_tag(exif, sizeof(EXIF_MAGIC), TAG_ORIENTATION, orientation))
		return FAILED;
	if (xmp && !*orientation)
		*orientation = xmp_orientation(xmp->data, xmp->data_length);
	source->has_exif = exif;
	return 0;
}

/* If the recipe refuses the picture, the job will say so. */
static void reduce(j_decompress_ptr jpeg, const struct tinycv_recipe *recipe,
		   uint32_t orientation, struct shape *shape)
{
	const struct shape full = upright_shape(shape, orientation);
	const uint32_t flips = upright_flips(orientation);
	const struct tinycv_image upright = {
		.width = full.width,
		.height = full.height,
		.channels = shape->channels,
	};
	uint32_t divisor;

	if (tinycv_recipe_reduce(recipe, &upright, flips, &divisor, NULL) ||
	    divisor == 1)
		return;

	jpeg->scale_num = 1;
	jpeg->scale_denom = divisor;
	jpeg_calc_output_dimensions(jpeg);
	shape->width = jpeg->output_width;
	shape->height = jpeg->output_height;
	shape->divisor = divisor;
	shape->flips = flips;
	shape->full_width = upright.width;
	shape->full_height = upright.height;
}

static int finish(j_decompress_ptr jpeg)
{
	const struct trap *trap = jpeg->client_data;
	bool complete = is_complete(jpeg);

	jpeg_finish_decompress(jpeg);
	if (trap->ran_out && !complete)
		return fail("truncated: the file ends inside a JPEG");
	return 0;
}

/* Returns 1 if this is a companion. One that counts pictures begins a new file. */
static int count_companions(j_decompress_ptr jpeg, struct source *source)
{
	jpeg_saved_marker_ptr mpf =
		find_marker(jpeg, MPF_MARKER, MPF_MAGIC, sizeof(MPF_MAGIC));
	uint32_t images = 0;

	if (read_tag(mpf, sizeof(MPF_MAGIC), MPF_TAG_IMAGES, &images))
		return FAILED;
	if (source->companions && !images) {
		source->companions--;
		return 1;
	}
	/* If the count is damaged, take the usual one. */
	source->companions = images ? images - 1 : !!mpf;
	return 0;
}

static int decode(j_decompress_ptr jpeg, struct source *source,
		  struct tensor *tensor)
{
	static struct jpeg_progress_mgr progress = {
		.progress_monitor = on_progress,
	};
	uint64_t file_bytes = bytes_left(source->file);
	uint32_t orientation;
	int companion;

	jpeg_create_decompress(jpeg);
	jpeg->progress = &progress;
	attach_feeder(jpeg, file_bytes != UINT64_MAX);
	jpeg_save_markers(jpeg, EXIF_MARKER, UINT16_MAX);
	jpeg_save_markers(jpeg, MPF_MARKER, UINT16_MAX);
	jpeg_read_header(jpeg, TRUE);
	companion = count_companions(jpeg, source);
	if (companion)
		return MIN(companion, 0);
	if (jpeg->out_color_space == JCS_UNKNOWN)
		return fail("unsupported: %d components", jpeg->num_components);

	tensor->shape =
		shape_of_image(jpeg->image_width, jpeg->image_height,
			       jpeg->num_components == 1 ? 1 : RGB_CHANNELS,
			       TINYCV_TYPE_U8);
	if (shape_check(&tensor->shape, source->limits) ||
	    check_blocks(jpeg, file_bytes) ||
	    read_orientation(jpeg, source, &orientation))
		return FAILED;
	if (source->reducing)
		reduce(jpeg, source->reducing, orientation, &tensor->shape);

	jpeg_start_decompress(jpeg);
	if (read_rows(jpeg, tensor) || finish(jpeg))
		return FAILED;
	return turn_upright(tensor, orientation);
}

static int try_decode(j_decompress_ptr jpeg, struct source *source,
		      struct tensor *tensor)
{
	struct trap *trap = jpeg->client_data;

	if (setjmp(trap->exit))
		return FAILED;
	return decode(jpeg, source, tensor);
}

static int read_jpeg(struct source *source, struct tensor *tensor)
{
	struct trap trap;
	struct jpeg_decompress_struct jpeg = {
		.err = set_trap(&trap, source->file),
		.client_data = &trap,
	};
	int err = try_decode(&jpeg, source, tensor);

	if (err && jpeg.src && ((struct feeder *)jpeg.src)->at_start) {
		ungetc(JPEG_SOI, source->file);
		ungetc(MARKER_PREFIX, source->file);
	}
	jpeg_destroy_decompress(&jpeg);
	return err;
}

static int holds_jpeg(const struct shape *shape)
{
	if (shape->type != TINYCV_TYPE_U8)
		return fail("JPEG holds u8 elements, not %s: use .png or .npy",
			    tinycv_describe_type(shape->type).name);
	if (shape->channels != 1 && shape->channels != RGB_CHANNELS)
		return fail(NO_ALPHA, (unsigned int)shape->channels);
	return holds_picture(shape, "JPEG");
}

static void encode(j_compress_ptr jpeg, FILE *file, const struct tensor *tensor)
{
	const struct shape *shape = &tensor->shape;

	jpeg_create_compress(jpeg);
	jpeg_stdio_dest(jpeg, file);
	jpeg->image_width = shape->width;
	jpeg->image_height = shape->height;
	jpeg->input_components = (int)shape->channels;
	jpeg->in_color_space = shape->channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
	jpeg_set_defaults(jpeg);
	jpeg_set_quality(jpeg, QUALITY, TRUE);

	jpeg_start_compress(jpeg, TRUE);
	for (size_t y = 0; y < shape->height; y++) {
		JSAMPROW row = tensor->data + y * shape_row_bytes(shape);

		jpeg_write_scanlines(jpeg, &row, 1);
	}
	jpeg_finish_compress(jpeg);
}

static int try_encode(j_compress_ptr jpeg, const struct tensor *tensor)
{
	struct trap *trap = jpeg->client_data;

	if (setjmp(trap->exit))
		return FAILED;
	encode(jpeg, trap->file, tensor);
	return 0;
}

static int write_jpeg(FILE *file, struct tensor *tensor)
{
	struct trap trap;
	struct jpeg_compress_struct jpeg = {
		.err = set_trap(&trap, file),
		.client_data = &trap,
	};
	int err = try_encode(&jpeg, tensor);

	jpeg_destroy_compress(&jpeg);
	return err;
}

const struct format jpeg_format = {
	.first_byte = MARKER_PREFIX,
	.read = read_jpeg,
	.holds = holds_jpeg,
	.write = write_jpeg,
};

/* JPEGs with lines of text between them, as network cameras send. */
const struct format multipart_format = {
	.read = read_jpeg,
};
