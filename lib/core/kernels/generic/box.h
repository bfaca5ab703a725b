/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The loop of the box_pixels kernel. An instruction set's box.c ends by including
 * this. Its mean_pixels() makes two quads, of four pixels with four bytes each.
 */

static __always_inline void pixels_with(const struct tcv_box box,
					const u16 *line, u8 *out, size_t count,
					size_t channels, size_t taps)
{
	const quad three_of_four = { 0x04020100, 0x09080605, 0x0e0d0c0a, 0 };

	for (size_t next = 0; next < count; next += TCV_BOX_PIXELS) {
		size_t at = min(next, count - TCV_BOX_PIXELS);
		u8 *to = out + at * channels;
		quad means[2];

		mean_pixels(means, &box, line + at * taps * channels, channels,
			    taps);
		if (channels == 4) {
			quad_store(to, means[0]);
			quad_store(to + QUAD_BYTES, means[1]);
		} else {
			quad_store(to, quad_shuffle(means[0], three_of_four));
			quad_store12(to + 12,
				     quad_shuffle(means[1], three_of_four));
		}
	}
}

/* The usual widths have loops of their own. */
static __always_inline void pixels_of(struct tcv_box box, const u16 *line,
				      u8 *out, size_t count, size_t channels)
{
	if (box.taps == 3)
		pixels_with(box, line, out, count, channels, 3);
	else if (box.taps == 4)
		pixels_with(box, line, out, count, channels, 4);
	else
		pixels_with(box, line, out, count, channels, box.taps);
}

void TCV_KERNEL(box_pixels)(const struct tcv_box *box, const u16 *line, u8 *out,
			    u32 count)
{
	if (count < TCV_BOX_PIXELS)
		tcv_scalar_box_pixels(box, line, out, count);
	else if (box->channels == 3)
		pixels_of(*box, line, out, count, 3);
	else
		pixels_of(*box, line, out, count, 4);
}
