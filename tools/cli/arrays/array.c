// SPDX-License-Identifier: MIT
/* The elements of an array, which follow its header in .npy and IDX alike. */
#include <endian.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <sys/param.h>

#include "common/failure.h"
#include "files/format.h"

/* Elements that are read at a time: as they are, and to be narrowed. */
#define READ_STEP ((size_t)1 << 18)
#define WIDE_STEP 4096
/* Deflate packs a thousand to one, so a small file could take all memory. */
#define MAX_INFLATED (UINT64_C(1) << 30)

static bool is_wide(const struct stored *stored)
{
	return stored->size == sizeof(uint64_t);
}

int array_type(const struct source *source, const struct stored *stored)
{
	unsigned int size = stored->size;
	char kind = stored->kind;

	if (is_wide(stored) && kind == 'f')
		return TINYCV_TYPE_F32;
	if (is_wide(stored) && (kind == 'i' || kind == 'u')) {
		size = source->integer_size;
		kind = size == 1 ? 'u' : kind;
	}
	if (kind == 'b' && size == 1)
		return TINYCV_TYPE_U8;
	/* Opaque elements of two bytes may be anything, not only bf16. */
	if (kind == 'V')
		return -1;
	return find_type(kind, (uint64_t)size * CHAR_BIT);
}

int narrow_float(uint64_t *bits)
{
	static bool warned;
	uint32_t narrow_bits;
	float narrow;
	double wide;

	memcpy(&wide, bits, sizeof(wide));
	narrow = (float)wide;
	if (isinf(narrow) && !isinf(wide))
		return fail("the float64 value %g does not fit in f32", wide);
	if (!warned && narrow != wide && !isnan(wide))
		warned = caution("float64 values are rounded to f32");
	memcpy(&narrow_bits, &narrow, sizeof(narrow));
	*bits = narrow_bits;
	return 0;
}

static int check_integer(uint64_t bits, const struct stored *stored,
			 struct tinycv_type_info type)
{
	bool is_signed = type.kind == 'i';
	uint64_t span = UINT64_C(1) << (type.size * CHAR_BIT) >> is_signed;
	bool negative = stored->kind == 'i' && (int64_t)bits < 0;

	if (negative ? is_signed && -bits <= span : bits < span)
		return 0;
	return fail("the %s value %s%" PRIu64 " does not fit in %s",
		    stored->kind == 'i' ? "int64" : "uint64",
		    negative ? "-" : "", negative ? -bits : bits, type.name);
}

static int read_wide(FILE *file, const struct stored *stored,
		     struct tinycv_type_info type, uint8_t *to, size_t count)
{
	uint64_t wide[WIDE_STEP];

	if (read_exactly(file, wide, count * sizeof(*wide), "its data"))
		return FAILED;

	for (size_t i = 0; i < count; i++) {
		uint64_t bits = stored->big_endian ? be64toh(wide[i]) :
						     le64toh(wide[i]);

		if (stored->kind == 'f' ? narrow_float(&bits) :
					  check_integer(bits, stored, type))
			return FAILED;
		for (size_t byte = 0; byte < type.size; byte++)
			*to++ = bits >> (byte * CHAR_BIT);
	}
	return 0;
}

static int read_elements(FILE *file, const struct stored *stored, size_t count,
			 struct tensor *tensor)
{
	struct tinycv_type_info type = tinycv_describe_type(tensor->shape.type);
	size_t step;

	for (size_t done = 0; done < count; done += step) {
		uint8_t *to;

		step = MIN(count - done,
			   is_wide(stored) ? WIDE_STEP : READ_STEP);
		if (tensor_reserve(tensor, (done + step) * type.size))
			return FAILED;

		to = tensor->data + done * type.size;
		if (is_wide(stored) ? read_wide(file, stored, type, to, step) :
				      read_exactly(file, to, step * type.size,
						   "its data"))
			return FAILED;
	}
	return 0;
}

int array_read(const struct source *source, const struct stored *stored,
	       struct tensor *tensor)
{
	struct tinycv_type_info type = tinycv_describe_type(tensor->shape.type);
	const struct shape *shape = &tensor->shape;
	uint64_t left = bytes_left(source->file), size;
	size_t count;

	if (source->layout == LAYOUT_DEFAULT &&
	    tinycv_check_hwc(shape->height, shape->width, shape->channels))
		return fail_library();
	if (shape_check(&tensor->shape, source->limits))
		return FAILED;

	count = shape_bytes(&tensor->shape) / type.size;
	size = (uint64_t)count * stored->size;
	if (left < size)
		return fail("truncated: it has %" PRIu64 " of %" PRIu64
			    " data bytes",
			    left, size);
	if (source->inflated && size > MAX_INFLATED)
		return fail("too large: it inflates to %" PRIu64
			    " bytes, and the limit is %" PRIu64
			    "; unpack it first",
			    size, MAX_INFLATED);

	if (read_elements(source->file, stored, count, tensor))
		return FAILED;
	if (getc(source->file) != EOF)
		return fail("it has more than the %" PRIu64
			    " data bytes in its header",
			    size);
	if (ferror(source->file))
		return fail_errno();

	if (stored->big_endian && !is_wide(stored))
		tensor_swap_bytes(tensor);
	return 0;
}
