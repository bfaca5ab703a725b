// SPDX-License-Identifier: GPL-2.0-only
/* The ring, against a register page in RAM that the test writes as a device. */
#include <kunit/device.h>
#include <kunit/test.h>
#include <linux/dma-mapping.h>
#include <linux/io.h>
#include <linux/workqueue.h>

#include "tinycv_ring.h"

#define PATIENT_MS 10000

struct fake {
	struct tinycv_ring ring;
	struct device *dev;
	struct delayed_work reset_work;
	u32 head;
	u32 doorbell;
};

static u32 get(struct fake *fake, u32 reg)
{
	return readl(fake->ring.regs + reg);
}

static void set(struct fake *fake, u32 reg, u32 value)
{
	writel(value, fake->ring.regs + reg);
}

static void fake_reset_work(struct work_struct *work)
{
	struct fake *fake = container_of(work, struct fake, reset_work.work);
	u32 wanted = get(fake, TINYCV_REG_RESET);

	if (wanted == get(fake, TINYCV_REG_RESET_ACK)) {
		schedule_delayed_work(&fake->reset_work, 1);
		return;
	}
	fake->head = 0;
	set(fake, TINYCV_REG_HEAD, 0);
	set(fake, TINYCV_REG_RESET_ACK, wanted);
}

static void fake_reset(struct kunit *test)
{
	struct fake *fake = test->priv;

	schedule_delayed_work(&fake->reset_work, 1);
	KUNIT_ASSERT_EQ(test, tinycv_ring_stop(&fake->ring, PATIENT_MS), 0);
	KUNIT_EXPECT_NE(test, get(fake, TINYCV_REG_ENABLE),
			get(fake, TINYCV_REG_RESET_ACK));

	tinycv_ring_start(&fake->ring);
	KUNIT_EXPECT_EQ(test, get(fake, TINYCV_REG_ENABLE),
			get(fake, TINYCV_REG_RESET_ACK));
}

/* Completes every command up to the tail, as a good device would. */
static void fake_run(struct fake *fake)
{
	fake->head = get(fake, TINYCV_REG_TAIL);
	set(fake, TINYCV_REG_HEAD, fake->head);
}

static void send(struct kunit *test, u32 count)
{
	struct fake *fake = test->priv;

	while (count--)
		tinycv_ring_claim(&fake->ring);
	fake->doorbell = ~TINYCV_HW_DOORBELL;
	tinycv_ring_kick(&fake->ring);
	KUNIT_EXPECT_EQ(test, fake->doorbell, TINYCV_HW_DOORBELL);
}

static void fake_free(void *data)
{
	struct fake *fake = data;

	cancel_delayed_work_sync(&fake->reset_work);
	tinycv_ring_free(&fake->ring, fake->dev);
}

static int fake_init(struct kunit *test)
{
	struct fake *fake = kunit_kzalloc(test, sizeof(*fake), GFP_KERNEL);
	void *page = kunit_kzalloc(test, TINYCV_HW_PAGE_SIZE, GFP_KERNEL);

	KUNIT_ASSERT_TRUE(test, fake && page);
	test->priv = fake;
	fake->ring.regs = (void __force __iomem *)page;
	fake->ring.doorbell = (void __force __iomem *)&fake->doorbell;
	INIT_DELAYED_WORK(&fake->reset_work, fake_reset_work);

	fake->dev = kunit_device_register(test, "tinycv-ring");
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, fake->dev);
	dma_coerce_mask_and_coherent(fake->dev, DMA_BIT_MASK(64));
	KUNIT_ASSERT_EQ(test, tinycv_ring_alloc(&fake->ring, fake->dev), 0);
	KUNIT_ASSERT_EQ(test, kunit_add_action_or_reset(test, fake_free, fake),
			0);

	fake_reset(test);
	return 0;
}

static void only_our_magic_and_major_version_are_claimed(struct kunit *test)
{
	struct fake *fake = test->priv;
	void __iomem *regs = fake->ring.regs;

	set(fake, TINYCV_REG_VERSION, 0x30002);
	KUNIT_EXPECT_EQ(test, tinycv_ring_identify(fake->dev, regs), -ENODEV);
	set(fake, TINYCV_REG_MAGIC, TINYCV_HW_MAGIC);
	KUNIT_EXPECT_EQ(test, tinycv_ring_identify(fake->dev, regs), 0);
	set(fake, TINYCV_REG_VERSION, 0x20000);
	KUNIT_EXPECT_EQ(test, tinycv_ring_identify(fake->dev, regs), -ENODEV);
	set(fake, TINYCV_REG_VERSION, 0x40000);
	KUNIT_EXPECT_EQ(test, tinycv_ring_identify(fake->dev, regs), -ENODEV);
}

static void an_old_acknowledgment_is_not_a_reset(struct kunit *test)
{
	struct fake *fake = test->priv;

	set(fake, TINYCV_REG_RESET_ACK, fake->ring.generation + 1);
	KUNIT_EXPECT_EQ(test, tinycv_ring_stop(&fake->ring, 5), -ETIMEDOUT);
}

static void entries_are_used_until_they_are_reaped(struct kunit *test)
{
	struct fake *fake = test->priv;

	send(test, TINYCV_RING_SIZE);
	KUNIT_EXPECT_EQ(test, tinycv_ring_reap(&fake->ring), 0);

	fake_run(fake);
	KUNIT_EXPECT_EQ(test, tinycv_ring_used(&fake->ring), TINYCV_RING_SIZE);
	KUNIT_EXPECT_EQ(test, tinycv_ring_reap(&fake->ring), TINYCV_RING_SIZE);
	KUNIT_EXPECT_EQ(test, tinycv_ring_used(&fake->ring), 0);
}

static void the_doorbell_is_optional(struct kunit *test)
{
	struct fake *fake = test->priv;

	fake->ring.doorbell = NULL;
	fake_reset(test);

	tinycv_ring_claim(&fake->ring);
	tinycv_ring_kick(&fake->ring);
	set(fake, TINYCV_REG_HEAD, get(fake, TINYCV_REG_TAIL));
	KUNIT_EXPECT_EQ(test, tinycv_ring_reap(&fake->ring), 1);
	set(fake, TINYCV_REG_HEAD, 2);
	KUNIT_EXPECT_EQ(test, tinycv_ring_reap(&fake->ring), -EIO);
}

static void a_level_is_acknowledged_once(struct kunit *test)
{
	struct fake *fake = test->priv;

	set(fake, TINYCV_REG_EVENTS, 7);
	fake_reset(test);
	KUNIT_EXPECT_FALSE(test, tinycv_ring_acknowledge(&fake->ring));

	set(fake, TINYCV_REG_EVENTS, 9);
	KUNIT_EXPECT_TRUE(test, tinycv_ring_acknowledge(&fake->ring));
	KUNIT_EXPECT_EQ(test, get(fake, TINYCV_REG_EVENTS_ACK), 9);
	KUNIT_EXPECT_FALSE(test, tinycv_ring_acknowledge(&fake->ring));
}

static void the_counters_wrap(struct kunit *test)
{
	struct fake *fake = test->priv;

	fake->head = U32_MAX - 100;
	fake->ring.head = fake->head;
	fake->ring.tail = fake->head;

	for (u32 count = 1; count <= TINYCV_RING_SIZE; count++) {
		send(test, count);
		fake_run(fake);
		KUNIT_EXPECT_TRUE(test, tinycv_ring_is_drained(&fake->ring));
		KUNIT_EXPECT_EQ(test, tinycv_ring_reap(&fake->ring), count);
	}
}

static const struct lie {
	const char *name;
	s32 head_error;
	u32 device_status;
} lies[] = {
	{ "head past the tail", .head_error = 1 },
	{ "head going backwards", .head_error = -3 },
	{ "unknown status", .device_status = U32_MAX },
	{ "halted device", .device_status = TINYCV_HW_BAD_RING },
};

KUNIT_ARRAY_PARAM_DESC(lie, lies, name);

static void nonsense_is_a_fault(struct kunit *test)
{
	const struct lie *lie = test->param_value;
	struct fake *fake = test->priv;

	send(test, 2);
	fake_run(fake);
	set(fake, TINYCV_REG_HEAD, fake->head + lie->head_error);
	set(fake, TINYCV_REG_STATUS, lie->device_status);

	KUNIT_EXPECT_EQ(test, tinycv_ring_reap(&fake->ring), -EIO);
}

static struct kunit_case tinycv_ring_cases[] = {
	KUNIT_CASE(only_our_magic_and_major_version_are_claimed),
	KUNIT_CASE(an_old_acknowledgment_is_not_a_reset),
	KUNIT_CASE(entries_are_used_until_they_are_reaped),
	KUNIT_CASE(the_doorbell_is_optional),
	KUNIT_CASE(a_level_is_acknowledged_once),
	KUNIT_CASE(the_counters_wrap),
	KUNIT_CASE_PARAM(nonsense_is_a_fault, lie_gen_params),
	{}
};

static struct kunit_suite tinycv_ring_suite = {
	.name = "tinycv_ring",
	.init = fake_init,
	.test_cases = tinycv_ring_cases,
};

kunit_test_suite(tinycv_ring_suite);
