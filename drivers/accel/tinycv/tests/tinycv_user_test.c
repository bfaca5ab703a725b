// SPDX-License-Identifier: GPL-2.0-only
#include <kunit/test.h>
#include <linux/uidgid.h>

#include "tinycv_user.h"

/* Nobody is logged in as these. */
#define SOMEBODY 0x7c000001
#define SOMEBODY_ELSE 0x7c000002

KUNIT_DEFINE_ACTION_WRAPPER(put_action, tinycv_user_put, struct tinycv_user *);

static struct tinycv_user *open_as(struct kunit *test, uid_t uid)
{
	struct tinycv_user *user = tinycv_user_lookup(KUIDT_INIT(uid));

	KUNIT_ASSERT_NOT_NULL(test, user);
	KUNIT_ASSERT_EQ(test, kunit_add_action_or_reset(test, put_action, user),
			0);
	return user;
}

static void memory_is_limited_by_user(struct kunit *test)
{
	struct tinycv_user *first = open_as(test, SOMEBODY);
	struct tinycv_user *again = open_as(test, SOMEBODY);
	struct tinycv_user *other = open_as(test, SOMEBODY_ELSE);
	u64 limit = tinycv_user_max_bytes();

	KUNIT_EXPECT_EQ(test, tinycv_user_charge(first, limit + 1), -EDQUOT);
	KUNIT_EXPECT_EQ(test, tinycv_user_charge(first, limit), 0);
	KUNIT_EXPECT_EQ(test, tinycv_user_charge(again, 1), -EDQUOT);
	KUNIT_EXPECT_EQ(test, tinycv_user_charge(other, limit), 0);

	tinycv_user_uncharge(first, limit);
	KUNIT_EXPECT_EQ(test, tinycv_user_charge(again, 1), 0);
}

static void many_buffers_cost_more_than_their_bytes(struct kunit *test)
{
	struct tinycv_user *user = open_as(test, SOMEBODY);
	u64 limit = tinycv_user_max_bytes(), count = 0;

	while (!tinycv_user_charge(user, PAGE_SIZE))
		count++;
	KUNIT_EXPECT_LT(test, count * PAGE_SIZE, limit / 2);
	KUNIT_EXPECT_GT(test, count * PAGE_SIZE, limit / 4);

	while (count--)
		tinycv_user_uncharge(user, PAGE_SIZE);
	KUNIT_EXPECT_EQ(test, tinycv_user_charge(user, limit), 0);
}

static void only_the_first_parked_call_may_pass_the_limit(struct kunit *test)
{
	struct tinycv_user *user = open_as(test, SOMEBODY);
	u64 limit = tinycv_user_max_bytes();

	KUNIT_EXPECT_EQ(test, tinycv_user_charge(user, limit), 0);
	KUNIT_EXPECT_EQ(test, tinycv_user_charge_parked(user, 1), 0);
	KUNIT_EXPECT_EQ(test, tinycv_user_charge_parked(user, 1), -EDQUOT);

	tinycv_user_uncharge(user, limit);
	KUNIT_EXPECT_EQ(test, tinycv_user_charge(user, limit), -EDQUOT);
	tinycv_user_uncharge_parked(user, 1);
	KUNIT_EXPECT_EQ(test, tinycv_user_charge(user, limit), 0);
}

static void jobs_are_limited_by_user(struct kunit *test)
{
	struct tinycv_user *first = open_as(test, SOMEBODY);
	struct tinycv_user *again = open_as(test, SOMEBODY);
	struct tinycv_user *other = open_as(test, SOMEBODY_ELSE);

	for (u32 i = 0; i < tinycv_user_max_jobs(); i++)
		KUNIT_ASSERT_EQ(test, tinycv_user_begin_job(first, true), 0);
	KUNIT_EXPECT_EQ(test, tinycv_user_begin_job(again, true), -EWOULDBLOCK);
	KUNIT_EXPECT_EQ(test, tinycv_user_begin_job(other, true), 0);

	tinycv_user_end_job(first);
	KUNIT_EXPECT_EQ(test, tinycv_user_begin_job(again, false), 0);
}

static struct kunit_case tinycv_user_cases[] = {
	KUNIT_CASE(memory_is_limited_by_user),
	KUNIT_CASE(many_buffers_cost_more_than_their_bytes),
	KUNIT_CASE(only_the_first_parked_call_may_pass_the_limit),
	KUNIT_CASE(jobs_are_limited_by_user),
	{}
};

static struct kunit_suite tinycv_user_suite = {
	.name = "tinycv_user",
	.test_cases = tinycv_user_cases,
};

kunit_test_suite(tinycv_user_suite);
