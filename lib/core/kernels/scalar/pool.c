// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The reference kernels of separable pooling. Sizes and modes reach the loops
 * as constants, so that each loop is compiled for its own case.
 */
#include "kernels/kernels.h"

/*
 * Negative floats are inverted, so that they order backwards. Then -infinity
 * is moved to 0, which wraps the NaNs below it around to the top.
 */
static __always_inline u32 key_of(const struct tcv_reduction *r, u32 bits,
				  u32 size)
{
	u32 all = U32_MAX >> (32 - 8 * size);

	if (size == 1 || !r->fraction_bits)
		return bits ^ r->sign;
	bits ^= -(bits >> (8 * size - 1)) | r->sign;
	return (bits - tcv_fraction_mask(r)) & all;
}

static u32 value_of_key(const struct tcv_reduction *r, u32 key)
{
	if (!r->fraction_bits)
		return key ^ r->sign;
	if (key > (tcv_infinity(r) | r->sign) - tcv_fraction_mask(r))
		return tcv_nan(r);
	key += tcv_fraction_mask(r);
	return key & r->sign ? key ^ r->sign : ~key;
}

static __always_inline u64 take(const struct tcv_reduction *r, u64 total,
				u32 bits, u32 size, u32 mode)
{
	s64 value = (s64)(bits ^ r->sign) - r->sign;
	u64 key = key_of(r, bits, size);

	if (mode == DRM_TINYCV_POOL_MAX)
		return max(total, key);
	return total + (mode == DRM_TINYCV_POOL_L2 ? value * value : value);
}

static __always_inline void vertical_as(const struct tcv_reduction r,
					const struct tcv_pool_pass p, u32 size,
					u32 mode)
{
	for (size_t run = 0; run < p.runs; run++) {
		const u8 *src = p.src + run * p.src_pitch;
		size_t at = run * p.dst_pitch;

		for (u32 i = 0; i < p.length; i++, src += size, at += r.width) {
			u64 total =
				p.base ? tcv_load_sized(p.base + at, r.width) :
					 0;

			for (size_t tap = 0; tap < p.taps; tap++) {
				u32 bits = tcv_load_sized(src + tap * p.step,
							  size);

				total = take(&r, total, bits, size, mode);
			}
			tcv_store_sized(p.dst + at, total, r.width);
		}
	}
}

static __always_inline void vertical_sized(const struct tcv_reduction *r,
					   const struct tcv_pool_pass *p,
					   u32 size)
{
	if (r->mode == DRM_TINYCV_POOL_MAX)
		vertical_as(*r, *p, size, DRM_TINYCV_POOL_MAX);
	else if (r->mode == DRM_TINYCV_POOL_AVG)
		vertical_as(*r, *p, size, DRM_TINYCV_POOL_AVG);
	else
		vertical_as(*r, *p, size, DRM_TINYCV_POOL_L2);
}

void tcv_scalar_pool_v(const struct tcv_reduction *r,
		       const struct tcv_pool_pass *p)
{
	if (r->size == 1)
		vertical_sized(r, p, 1);
	else if (r->size == 2)
		vertical_sized(r, p, 2);
	else
		vertical_as(*r, *p, 4, DRM_TINYCV_POOL_MAX);
}

static __always_inline void horizontal_as(const struct tcv_pool_pass p,
					  u32 width, bool largest)
{
	for (size_t run = 0; run < p.runs; run++) {
		u8 *dst = p.dst + run * p.dst_pitch;
		size_t at = run * p.src_pitch;

		for (u32 i = 0; i < p.length; i++, dst += width, at += width) {
			u64 total =
				p.base ? tcv_load_sized(p.base + at, width) : 0;

			for (size_t tap = 0; tap < p.taps; tap++) {
				u64 next = tcv_load_sized(p.src + at +
								  tap * p.step,
							  width);

				total = largest ? max(total, next) :
						  total + next;
			}
			tcv_store_sized(dst, total, width);
		}
	}
}

static __always_inline void horizontal_sized(const struct tcv_reduction *r,
					     const struct tcv_pool_pass *p,
					     u32 width)
{
	if (r->mode == DRM_TINYCV_POOL_MAX)
		horizontal_as(*p, width, true);
	else
		horizontal_as(*p, width, false);
}

void tcv_scalar_pool_h(const struct tcv_reduction *r,
		       const struct tcv_pool_pass *p)
{
	if (r->width == 1)
		horizontal_as(*p, 1, true);
	else if (r->width == 2)
		horizontal_sized(r, p, 2);
	else if (r->width == 4)
		horizontal_sized(r, p, 4);
	else
		horizontal_as(*p, 8, false);
}

u32 tcv_sqrt(u64 value)
{
	u32 half = fls64(value) / 2;
	u64 root = (BIT_ULL(half) + (value >> half)) / 2;

	/* Newton's steps come down to the root, and never pass it. */
	while (root * root > value)
		root = (root + div_u64(value, root)) / 2;
	return root;
}

/* Rounds half away from zero. */
static u32 mean(const struct tcv_reduction *r, u64 sum, u32 divisor)
{
	u64 top = BIT_ULL(8 * r->width - 1);

	if (r->sign && (sum & top))
		return -div_u64(2 * top - sum + divisor / 2, divisor);
	return div_u64(sum + divisor / 2, divisor);
}

/* Rounds half up. Only the most negative value has a root that is too big. */
static u32 root_mean(const struct tcv_reduction *r, u64 squares, u32 divisor)
{
	u32 root = (tcv_sqrt(div_u64(4 * squares, divisor)) + 1) / 2;

	return min(root, r->sign - 1);
}

static u32 result(const struct tcv_reduction *r, u64 total, u32 divisor)
{
	if (r->mode == DRM_TINYCV_POOL_MAX)
		return value_of_key(r, total);
	if (r->mode == DRM_TINYCV_POOL_AVG)
		return mean(r, total, divisor);
	return root_mean(r, total, divisor);
}

void tcv_scalar_pool_finish(const struct tcv_reduction *reduction,
			    const struct tcv_pool_pass *pass)
{
	const struct tcv_reduction r = *reduction;
	const struct tcv_pool_pass p = *pass;

	for (size_t run = 0; run < p.runs; run++) {
		const u8 *src = p.src + run * p.src_pitch;
		u8 *dst = p.dst + run * p.dst_pitch;
		u32 divisor = tcv_run_divisor(&p, run);

		for (size_t i = 0; i < p.length; i++) {
			u64 total = tcv_load_sized(src + i * r.width, r.width);

			tcv_store_sized(dst + i * r.size,
					result(&r, total, divisor), r.size);
		}
	}
}
