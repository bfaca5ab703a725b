/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Computing f32 from bytes. A back end gives the name RAMP_KERNEL, a vector type
 * ramp_vec of RAMP_LANES f32, and load_centred().
 */
#include "float_tools.h"

struct terms {
	ramp_vec centre;
	ramp_vec slope;
	ramp_vec offset;
	ramp_vec fine_slope;
	ramp_vec fine_offset;
};

static __always_inline ramp_vec load_term(const u32 *from)
{
	ramp_vec term;

	__builtin_memcpy(&term, from, sizeof(term));
	return term;
}

static __always_inline struct terms terms_from(const struct tcv_ramps *ramps,
					       size_t lane)
{
	return (struct terms){ load_term(ramps->centre + lane),
			       load_term(ramps->slope + lane),
			       load_term(ramps->offset + lane),
			       load_term(ramps->fine_slope + lane),
			       load_term(ramps->fine_offset + lane) };
}

static __always_inline void compute(const struct terms *by, const u8 *in,
				    u8 *out, size_t at)
{
	const ramp_vec w = load_centred(in + at, by->centre);
	const ramp_vec value = (w * by->slope + by->offset) +
			       (w * by->fine_slope + by->fine_offset);

	__builtin_memcpy(out + at * sizeof(u32), &value, sizeof(value));
}

/*
 * A step is a cache line of results. With @period 3, it takes three for the channels
 * to come round. Stores that straddle two lines are slow, so the loop begins where
 * they do not, and the two ends of the row overlap it.
 */
static __always_inline void compute_row(const struct tcv_ramps *ramps,
					const u8 *in, u8 *out, size_t count,
					ptrdiff_t ahead, u32 period)
{
	const size_t line = TCV_CACHE_LINE / sizeof(u32),
		     last = count - RAMP_LANES;
	const u32 repeat = period > 1 ? period : TCV_MAX_PLANAR_CHANNELS;
	size_t at = -(uintptr_t)out % sizeof(ramp_vec) / sizeof(u32);
	struct terms by[3];

	by[0] = terms_from(ramps, 0);
	if (at)
		compute(by, in, out, 0);
#pragma GCC unroll 3
	for (size_t i = 0; i < period; i++)
		by[i] = terms_from(ramps, (at + i * RAMP_LANES) % repeat);

	for (; at + period * line <= count; at += period * line) {
#pragma GCC unroll 6
		for (size_t i = 0; i < period * line; i += RAMP_LANES) {
			if (i % line == 0)
				__builtin_prefetch(out + ahead +
							   (at + i) *
								   sizeof(u32),
						   1);
			compute(by + i / RAMP_LANES % period, in, out, at + i);
		}
	}
	for (; at < count; at += RAMP_LANES) {
		by[0] = terms_from(ramps, min(at, last) % repeat);
		__builtin_prefetch(out + ahead + at * sizeof(u32), 1);
		compute(by, in, out, min(at, last));
	}
}

static void compute_short(const struct tcv_ramps *ramps, const u8 *in, u8 *out,
			  size_t count)
{
	const struct terms by = terms_from(ramps, 0);
	u8 bytes[RAMP_LANES] = {}, made[sizeof(ramp_vec)];

	tcv_copy_short(bytes, in, count);
	compute(&by, bytes, made, 0);
	tcv_copy_short(out, made, count * sizeof(u32));
}

void RAMP_KERNEL(const struct tcv_ramps *ramps, const u8 *in, u8 *out,
		 u32 count, ptrdiff_t ahead)
{
	const unsigned long mode = begin_floats();

	if (count < RAMP_LANES)
		compute_short(ramps, in, out, count);
	else if (ramps->channels == 3)
		compute_row(ramps, in, out, count, ahead, 3);
	else
		compute_row(ramps, in, out, count, ahead, 1);
	end_floats(mode);
}
