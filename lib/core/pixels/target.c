// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "target.h"
#include "mapping.h"

void tcv_target_of(struct tcv_target *target,
		   const struct drm_tinycv_image *image, const void *table)
{
	*target = (struct tcv_target){
		.table = table,
		.stride = { image->planes[0].stride, image->planes[1].stride,
			    image->planes[2].stride },
		.type = image->type,
		.channels = tcv_channels(image),
		.planes = tcv_planes(image),
		.reversed = tcv_is_blue_first(image),
		.alpha_first = tcv_format_is_alpha_first(tcv_format_of(image)),
	};
}

void tcv_target_fill(const struct tcv_target *target, bool reversed, u8 *fill)
{
	size_t size = tcv_value_size(target);
	bool swap = reversed != target->reversed;

	for (u32 c = 0; c < TCV_MAX_PLANAR_CHANNELS; c++) {
		u32 to = swap ? tcv_reversed_channel(c, target->channels) : c;

		tcv_store_sized(fill + to * size, tcv_fill_value(target, c),
				size);
	}
}

struct tcv_map16 tcv_target_map16(const struct tcv_target *target, u32 channel)
{
	return (struct tcv_map16){
		.mapping = target->table && channel < TCV_COLOURS ?
				   tcv_mapping_at(target->table, channel) :
				   tcv_plain_mapping(target->type),
		.channels = 1,
		.type = target->type,
		.pitch = tcv_type_size(target->type),
	};
}

static u32 alpha_bits(u32 type, u8 value)
{
	if (type == DRM_TINYCV_TYPE_F32)
		return tcv_f32_from(value, 0);
	if (type == DRM_TINYCV_TYPE_F16)
		return tcv_f16_from_f32(tcv_f32_from(value, 0));
	if (type == DRM_TINYCV_TYPE_BF16)
		return tcv_bf16_from_f32(tcv_f32_from(value, 0));
	return type == DRM_TINYCV_TYPE_S8 ? value ^ BIT(7) : value;
}

void tcv_target_element(const struct tcv_target *target, u32 channel, u16 value,
			u8 *element)
{
	size_t size = tcv_type_size(target->type);
	size_t entry = channel * DRM_TINYCV_TABLE_ENTRIES + value;

	if (target->from16) {
		struct tcv_map16 how = tcv_target_map16(target, channel);

		tcv_scalar_map16(&how, (const u8 *)&value, element, 1);
	} else if (!target->table) {
		tcv_store_sized(element, value, size);
	} else if (channel < TCV_COLOURS) {
		memcpy(element, target->table + entry * size, size);
	} else {
		tcv_store_sized(element, alpha_bits(target->type, value), size);
	}
}
