// SPDX-License-Identifier: MIT
/* The lowering takes only the values that it lists, and names any other. */
#include "lower/support.h"
#include "trial.h"

/* Every mode, and the longest lines. */
static const struct tinycv_logic logic = { .modes = 0xf, .line_bytes = 8192 };

/**
 * struct field - A member of an operation, and the values that are taken
 * @name: As a refusal spells it.
 * @offset: Its place in &struct drm_tinycv_op.
 * @kind: The operation to try it on.
 * @flags: It holds flags, not an enumerator.
 * @taken: The flags; or bit n for each enumerator n.
 */
struct field {
	const char *name;
	size_t offset;
	u32 kind;
	bool flags;
	u64 taken;
};

#define FIELD(op, member, flags, taken)                          \
	{                                                        \
#member, offsetof(struct drm_tinycv_op, member), \
			DRM_TINYCV_OP_##op, flags, taken         \
	}
#define ENUM(op, member, taken) FIELD(op, member, false, taken)
#define FLAGS(op, member, taken) FIELD(op, member, true, taken)

/* In numbers, so that a new enumerator or flag cannot widen them unnoticed. */
static const struct field fields[] = {
	ENUM(RESIZE, kind, 0x3f),
	ENUM(RESIZE, src.format, 0x1ef1dffff),
	ENUM(RESIZE, src.type, 0x3),
	ENUM(RESIZE, src.matrix, 0x3),
	ENUM(RESIZE, src.range, 0x3),
	ENUM(RESIZE, dst.type, 0x3),
	ENUM(RESIZE, resize.filter, 0x73),
	ENUM(RESIZE, resize.coords, 0x7),
	ENUM(LETTERBOX, dst.format, 0x183f),
	ENUM(LETTERBOX, dst.type, 0x1cb),
	ENUM(LETTERBOX, letterbox.resize.filter, 0x73),
	ENUM(LETTERBOX, letterbox.resize.coords, 0x7),
	ENUM(LETTERBOX, letterbox.packing.format, 0x183f),
	FLAGS(LETTERBOX, letterbox.flags, 0xb),
	FLAGS(LETTERBOX, letterbox.orient, 0x3),
	ENUM(POOL, pool.mode, 0x3),
	FLAGS(POOL, pool.flags, 0x3),
	ENUM(BORDER, dst.type, 0x3),
	ENUM(BORDER, border.mode, 0x1f),
	FLAGS(BORDER, border.flags, 0x1),
	FLAGS(ORIENT, orient.flags, 0x3),
};

static void expect_declined(const struct drm_tinycv_op *op, const char *field,
			    u32 value)
{
	struct drm_tinycv_refusal why;

	if (tinycv_logic_check(&logic, op, &why) != -EOPNOTSUPP)
		fail_msg("%s = %u is taken", field, value);
	assert_string_equal(why.field, field);
	assert_int_equal(why.value, value);
}

/* Most of these values have no meaning yet, and stand for those of the future. */
static void only_listed_values_are_taken(void **state)
{
	for (u32 i = 0; i < 64 * ARRAY_SIZE(fields); i++) {
		const struct field *field = &fields[i / 64];
		u32 bit = i % (field->flags ? 32 : 64);
		u32 value = field->flags ? BIT(bit) : bit;
		struct drm_tinycv_op op = { .kind = field->kind };
		struct drm_tinycv_refusal why;

		tcv_store32((u8 *)&op + field->offset, value);
		if (!(field->taken & BIT_ULL(bit)))
			expect_declined(&op, field->name, value);
		else if (tinycv_logic_check(&logic, &op, &why))
			fail_msg("%s = %u is declined", field->name, value);
	}
}

static void a_quarter_turn_is_taken_only_with_a_transpose(void **state)
{
	struct drm_tinycv_op op = { .kind = DRM_TINYCV_OP_ORIENT,
				    .orient.turns = 3 };
	struct drm_tinycv_refusal why;

	expect_declined(&op, "orient.turns", 3);
	op.orient.flags = DRM_TINYCV_ORIENT_TRANSPOSE;
	assert_int_equal(tinycv_logic_check(&logic, &op, &why), 0);
	op.orient.flags |= BIT(3);
	expect_declined(&op, "orient.flags", op.orient.flags);
}

static void a_patch_is_repeated_up_to_64_times(void **state)
{
	struct drm_tinycv_op op = { .kind = DRM_TINYCV_OP_LETTERBOX };
	struct drm_tinycv_refusal why;

	op.letterbox.packing = (struct drm_tinycv_packing){ 0, 1, 1, 1, 64 };
	assert_int_equal(tinycv_logic_check(&logic, &op, &why), 0);
	op.letterbox.packing.repeat++;
	expect_declined(&op, "letterbox.packing.repeat", 65);
}

static void pillows_filters_need_the_resampler(void **state)
{
	const struct tinycv_logic without = { 0x7, logic.line_bytes };
	const struct drm_tinycv_op op = {
		.kind = DRM_TINYCV_OP_RESIZE,
		.resize.filter = DRM_TINYCV_FILTER_BICUBIC,
	};
	struct drm_tinycv_refusal why;

	assert_int_equal(tinycv_logic_check(&without, &op, &why), -EOPNOTSUPP);
	assert_string_equal(why.field, "resize.filter");
}

static void too_slow_a_window_names_its_limit(void **state)
{
	struct drm_tinycv_op op = {
		.kind = DRM_TINYCV_OP_RESIZE,
		.src = { .width = 4000, .height = 4000, .channels = 3 },
		.dst = { .width = 1, .height = 1, .channels = 3 },
		.resize.filter = DRM_TINYCV_FILTER_LANCZOS,
	};
	struct drm_tinycv_refusal why;

	expect_declined(&op, "src.height", 4000);
	tinycv_logic_check(&logic, &op, &why);
	assert_in_range(why.limit, 400, 3999);
	op.src.height = why.limit;
	assert_int_equal(tinycv_logic_check(&logic, &op, &why), 0);

	op.src.height = 4000;
	op.dst.height = 60;
	assert_int_equal(tinycv_logic_check(&logic, &op, &why), 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(only_listed_values_are_taken),
		cmocka_unit_test(a_quarter_turn_is_taken_only_with_a_transpose),
		cmocka_unit_test(a_patch_is_repeated_up_to_64_times),
		cmocka_unit_test(pillows_filters_need_the_resampler),
		cmocka_unit_test(too_slow_a_window_names_its_limit),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
