// SPDX-License-Identifier: MIT
/* The library gives the same bytes on every engine, from every kind of memory. */
#include <stdlib.h>
#include <unistd.h>

#include "guarded.h"
#include "guest_rig.h"

#define SAMPLES (12 * TCV_SAMPLE_KINDS)
#define ELEMENTS 1000
#define ROOM TCV_SAMPLE_BYTES(ELEMENTS)

/**
 * struct memory - Where an image of a sample lies
 * @plane: As the library is told.
 * @data: As the test sees it.
 */
struct memory {
	struct tinycv_plane plane;
	u8 *data;
};

static struct tcv_sample sample;
static struct tcv_random choices;

static struct memory in_buffer(void)
{
	struct memory memory = {};

	memory.plane.buffer = keep_buffer(ROOM, &memory.data);
	return memory;
}

static struct memory in_dmabuf(void)
{
	struct memory memory = in_buffer();

	assert_works(tinycv_buffer_export(memory.plane.buffer, TINYCV_ACCESS_RW,
					  &memory.plane.fd));
	memory.plane.buffer = NULL;
	memory.plane.flags = TINYCV_PLANE_DMABUF;
	return memory;
}

static struct memory before_guard(const struct guarded *guarded, size_t size)
{
	u8 *data = guarded_place(guarded, size, true);

	return (struct memory){ { .data = data }, data };
}

/* Returns false if the accelerator declines the sample. */
static bool check_sample(struct memory from, struct memory to, bool queued)
{
	struct call call = { ctx, queued ? batch : NULL, from.plane, to.plane };
	static u8 want[ROOM];
	int fence = -1, err;

	tcv_sample_fill(&sample, &choices, from.data);
	tcv_random_bytes(&choices, to.data, sample.dst_size);
	memcpy(want, to.data, sample.dst_size);
	reference_run(&sample, from.data, want);

	err = call_sample(&call, &sample);
	if (queued && !err) {
		err = tinycv_batch_submit(batch, 0, &fence);
		tinycv_batch_reset(batch);
	}
	if (err == -EOPNOTSUPP && engine == TINYCV_ENGINE_ACCEL)
		return false;
	assert_works(err);
	if (queued) {
		assert_works(tinycv_fence_wait(fence, PATIENCE_MS));
		close(fence);
	}
	assert_int_equal(tinycv_last_engine(), engine);
	if (memcmp(to.data, want, sample.dst_size))
		print_error(TCV_OP_FORMAT "\n", TCV_OP_ARGS(&sample.op));
	assert_memory_equal(to.data, want, sample.dst_size);
	return true;
}

static u64 jobs_on_engine(void)
{
	if (engine == TINYCV_ENGINE_USER)
		return counters().user_jobs;
	return engine == TINYCV_ENGINE_CPU ? counters().cpu_jobs :
					     counters().accel_jobs;
}

static void samples_give_the_reference_bytes(void **state)
{
	struct guarded in = guarded_map(ROOM), out = guarded_map(ROOM);
	struct memory from[] = { in_buffer(), in_dmabuf(), {} };
	struct memory to[] = { in_buffer(), in_dmabuf(), {} };
	int descriptors = count_descriptors();
	u64 jobs = jobs_on_engine(), ran = 0;

	choices.seed = 1;
	for (u32 i = 0; i < SAMPLES; i++) {
		call_sample_make(&sample, &choices, i % TCV_SAMPLE_KINDS,
				 ELEMENTS);
		from[2] = before_guard(&in, sample.src_size);
		to[2] = before_guard(&out, sample.dst_size);
		for (size_t kind = 0; kind < ARRAY_SIZE(to); kind++)
			ran += check_sample(tcv_random_of(&choices, from),
					    to[kind],
					    tcv_random_chance(&choices, 2));
	}

	assert_int_equal(jobs_on_engine() - jobs, ran);
	/* The accelerator takes about one sample in eight. */
	assert_true(ran > SAMPLES * ARRAY_SIZE(to) / 16);
	assert_int_equal(count_descriptors(), descriptors);
	guarded_unmap(&in);
	guarded_unmap(&out);
}

/* The second operation reads a part of what the first wrote, and more. */
static void pointers_see_earlier_results(void **state)
{
	char in[] = "ab", middle[] = "....", out[] = "....";
	struct tinycv_image first = gray_at(in, 2, 1);
	struct tinycv_image second = gray_at(middle + 1, 2, 1);

	assert_works(tinycv_batch_orient(batch, &first, &second, 2, 0));
	first = gray_at(middle + 2, 1, 2);
	second = gray_at(out, 1, 2);
	second.planes[0].stride = 2;
	assert_works(tinycv_batch_orient(batch, &first, &second, 0, 0));
	assert_works(tinycv_batch_run(batch));
	assert_string_equal(middle, ".ba.");
	assert_string_equal(out, "a...");
}

static void crops_are_one_job(void **state)
{
	const struct tinycv_rect crops[] = { { 0, 0, 8, 8 }, { 9, 1, 8, 8 } };
	struct tinycv_image tensor = gray_in(dst.buffer, 8, 8);
	u64 jobs = jobs_on_engine();

	tensor.channels = 3;
	tensor.type = TINYCV_TYPE_S8;
	tensor.batch = ARRAY_SIZE(crops);
	assert_works(tinycv_letterbox_crops(ctx, &src.image, &tensor, NULL,
					    crops, ARRAY_SIZE(crops), NULL));
	assert_int_equal(jobs_on_engine(), jobs + 1);
	for (u32 i = 0; i < tensor.batch * 64 * 3; i++) {
		const struct tinycv_rect *crop = &crops[i / 3 / 64];
		u32 y = crop->y + i / 3 / 8 % 8, x = crop->x + i / 3 % 8;

		assert_int_equal(dst.data[i], src.data[y * SIDE + x] ^ 0x80);
	}
}

static void auto_goes_by_the_memory(void **state)
{
	struct tinycv_image pointer = gray_at(dst.data, SIDE, SIDE);

	assert_works(tinycv_rotl(ctx, &src.image, &dst.image, 1));
	assert_int_equal(tinycv_last_engine(), TINYCV_ENGINE_ACCEL);
	assert_works(tinycv_rotl(ctx, &src.image, &pointer, 2));
	assert_int_equal(tinycv_last_engine(), TINYCV_ENGINE_USER);
	assert_rotated(dst.data, src.data, PAGE, 2);
}

/* The path of the node is gone with its context. */
static struct tinycv_info info_of(const struct tinycv_open_opts *opts)
{
	struct tinycv_info info = { .sz = sizeof(info) };
	struct tinycv *opened;

	assert_works(tinycv_open(&opened, opts));
	assert_works(tinycv_get_info(opened, &info));
	info.node = text_of("%s", info.node ?: "none");
	tinycv_close(opened);
	return info;
}

static void the_best_node_is_opened(void **state)
{
	TINYCV_OPTS(tinycv_open_opts, opts, .engine = TINYCV_ENGINE_USER);
	struct tinycv_info info = info_of(NULL);
	struct tinycv *opened;

	assert_int_equal(info.accel_state, TINYCV_ACCEL_UP);
	assert_int_equal(info.accel_ops,
			 node_info(node_open(ACCEL_DRIVER)).accel_ops);
	assert_int_equal(info.driver_major, 1);
	assert_string_equal(info_of(&opts).node, "none");

	device_unbind();
	info = info_of(NULL);
	assert_int_equal(info.accel_state, TINYCV_ACCEL_ABSENT);
	assert_int_equal(info.cpu_ops, info.user_ops);
	opts.engine = TINYCV_ENGINE_ACCEL;
	assert_fails(tinycv_open(&opened, &opts), -ENODEV, "no accel engine");

	opts.node = strdup(info.node);
	device_rebind();
	assert_fails(tinycv_open(&opened, &opts), -ENODEV, opts.node);
	opts.engine = TINYCV_ENGINE_AUTO;
	assert_int_equal(info_of(&opts).accel_state, TINYCV_ACCEL_ABSENT);
	free((void *)opts.node);
}

static void the_allowance_is_named(void **state)
{
	struct tinycv_limits limits = { .sz = sizeof(limits) };
	struct tinycv_buffer *buffer;

	param_set("max_user_mb", 1);
	assert_works(tinycv_get_limits(ctx, &limits));
	assert_int_equal(limits.user_bytes, MIB);
	assert_fails(tinycv_buffer_create(ctx, 2 * MIB, &buffer), -EDQUOT,
		     "max_user_mb");
	assert_fails(tinycv_buffer_create(ctx, limits.buffer_bytes + 1,
					  &buffer),
		     -E2BIG, "the limit is");
}

static void a_forbidden_node_is_explained(void **state)
{
	TINYCV_OPTS(tinycv_open_opts, cpu, .engine = TINYCV_ENGINE_CPU);
	struct tinycv *on_auto, *on_cpu;
	int auto_err, cpu_err;

	assert_null(tinycv_node_problem(ctx));
	must(seteuid(NOBODY));
	auto_err = tinycv_open(&on_auto, NULL);
	cpu_err = tinycv_open(&on_cpu, &cpu);
	must(seteuid(0));

	assert_fails(cpu_err, -ENODEV, "no permission to open /dev/");
	assert_works(auto_err);
	assert_non_null(tinycv_node_problem(on_auto));
	assert_fails(tinycv_set_engine(on_auto, TINYCV_ENGINE_CPU), -ENODEV,
		     tinycv_node_problem(on_auto));
	tinycv_close(on_auto);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		LIB_TEST_ON_ALL(samples_give_the_reference_bytes),
		LIB_TEST_ON_ALL(pointers_see_earlier_results),
		LIB_TEST_ON_ALL(crops_are_one_job),
		LIB_TEST(auto_goes_by_the_memory),
		LIB_TEST(the_best_node_is_opened),
		LIB_TEST(a_forbidden_node_is_explained),
		LIB_TEST(the_allowance_is_named),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
