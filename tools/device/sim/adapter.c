// SPDX-License-Identifier: MIT
/*
 * The simulated core as a guest's device. The register page is RAM, so what the
 * driver changes there is written to the core, and the core's own registers are
 * copied back. The interrupt is a message, sent while its line is high.
 */
#include <poll.h>
#include <stdlib.h>

#include "bus.h"
#include "control.h"
#include "guest.h"
#include "tinycv_hw.h"

#define SLICE_CYCLES 2000
#define MEMORY_CHANNELS (BIT(BUS_REGISTERS) - 1)
/* What the fault "garbage" adds to HEAD: more than any ring holds. */
#define GARBAGE_HEAD 0x40000000
/* How often the page is refreshed during the faults "spin" and "version". */
#define REFRESH_MS 1

/* ENABLE publishes the others, so it is read first and written last. */
enum {
	RESET,
	RING_SIZE,
	COMMANDS_LO,
	COMMANDS_HI,
	TAIL,
	EVENTS_ACK,
	ENABLE
};

static const u32 driver_registers[] = {
	[RESET] = TINYCV_REG_RESET,
	[RING_SIZE] = TINYCV_REG_RING_SIZE,
	[COMMANDS_LO] = TINYCV_REG_COMMANDS_LO,
	[COMMANDS_HI] = TINYCV_REG_COMMANDS_HI,
	[TAIL] = TINYCV_REG_TAIL,
	[EVENTS_ACK] = TINYCV_REG_EVENTS_ACK,
	[ENABLE] = TINYCV_REG_ENABLE,
};

/* Each publishes those before it: they are read last to first, stored in order. */
static const u32 device_registers[] = {
	TINYCV_REG_MODES,   TINYCV_REG_LINE_BYTES, TINYCV_REG_DMA_BITS,
	TINYCV_REG_VERSION, TINYCV_REG_MAGIC,	   TINYCV_REG_PROGRESS,
	TINYCV_REG_BUSY,    TINYCV_REG_HEAD,	   TINYCV_REG_STATUS,
	TINYCV_REG_EVENTS,  TINYCV_REG_RESET_ACK,
};

/**
 * struct faults - How the bus misbehaves, until the next reset
 * @stalled: Memory does not answer.
 * @spinning: PROGRESS keeps changing while memory is stalled.
 * @garbled: HEAD is past the tail while memory is stalled.
 * @failing: Memory answers with errors.
 * @quiet: The interrupt is lost, until the next commands.
 * @dma_bits: Only so many address lines are connected.
 * @hidden_modes: Bits that read as 0 in MODES.
 * @version: What VERSION reads as, unless 0. No driver resets a device that it
 *	refuses, so this one ends when its file is removed.
 */
struct faults {
	bool stalled;
	bool spinning;
	bool garbled;
	bool failing;
	bool quiet;
	u32 dma_bits;
	u32 hidden_modes;
	u32 version;
};

/**
 * struct adapter - One accelerator
 * @guest: Its guest.
 * @bus: The core.
 * @written: The driver's registers, as the core has them.
 * @faults: The active faults.
 * @spins: Added to PROGRESS.
 * @signalled: The guest has been told of the interrupt's present level.
 * @bytes_written: The bus's count at the end of the last slow command.
 */
struct adapter {
	struct guest *guest;
	struct bus bus;
	u32 written[ARRAY_SIZE(driver_registers)];
	struct faults faults;
	u32 spins;
	bool signalled;
	u64 bytes_written;
};

static u32 *in_page(const struct adapter *adapter, u32 reg)
{
	return (u32 *)adapter->guest->link.page + reg / sizeof(u32);
}

static u8 *adapter_find(void *context, uint64_t address, size_t bytes,
			bool write)
{
	const struct adapter *adapter = context;
	u32 bits = adapter->faults.dma_bits;

	if (adapter->faults.failing || (bits < 64 && address >> bits))
		return NULL;
	return ram_find(&adapter->guest->ram, address, bytes);
}

static u32 adapter_stalls(void *context)
{
	const struct adapter *adapter = context;

	return adapter->faults.stalled ? MEMORY_CHANNELS : 0;
}

/* The fault "slow" stops the clock before each tile, even against a reset. */
static void pause_if_slow(const struct adapter *adapter)
{
	u32 ms = control_number(adapter->guest->control, "slow", 0);

	if (ms)
		poll(NULL, 0, (int)ms);
}

static void take_faults(struct adapter *adapter)
{
	struct faults *faults = &adapter->faults;
	int control = adapter->guest->control;

	if (control_take(control, "die"))
		exit(0);
	if (faults->stalled || faults->failing)
		return;

	faults->spinning = control_take(control, "spin");
	faults->stalled = faults->spinning || control_take(control, "hang");
	if (faults->stalled)
		return;

	faults->quiet = control_take(control, "lose-irq");
	faults->failing = control_take(control, "fault");
	faults->garbled = !faults->failing && control_take(control, "garbage");
	faults->stalled = faults->garbled;
}

static void write_register(struct adapter *adapter, u32 reg, u32 value)
{
	int control = adapter->guest->control;

	/* The core finishes its bursts before it stops, so memory has to answer. */
	if (reg == TINYCV_REG_RESET) {
		adapter->faults = (struct faults){
			.dma_bits =
				control_number(control, "dma-bits", U32_MAX),
			.hidden_modes =
				~control_number(control, "modes", U32_MAX),
			.version = control_number(control, "version", 0),
		};
	}
	if (reg == TINYCV_REG_EVENTS_ACK)
		adapter->signalled = false;
	bus_write(&adapter->bus, reg, value);
}

/* Across a reset, TAIL may return to its old value between two reads. */
static bool brings_commands(const u32 *before, const u32 *now)
{
	return now[TAIL] && now[ENABLE] == now[RESET] &&
	       (now[TAIL] != before[TAIL] || now[ENABLE] != before[ENABLE]);
}

static void copy_to_core(struct adapter *adapter)
{
	u32 values[ARRAY_SIZE(driver_registers)];

	for (size_t i = ARRAY_SIZE(values); i--;)
		values[i] =
			__atomic_load_n(in_page(adapter, driver_registers[i]),
					__ATOMIC_ACQUIRE);
	if (brings_commands(adapter->written, values)) {
		take_faults(adapter);
		pause_if_slow(adapter);
	}
	if (values[RESET] != adapter->written[RESET] &&
	    control_exists(adapter->guest->control, "no-reset"))
		values[RESET] = adapter->written[RESET];
	for (size_t i = 0; i < ARRAY_SIZE(values); i++) {
		if (values[i] != adapter->written[i])
			write_register(adapter, driver_registers[i], values[i]);
		adapter->written[i] = values[i];
	}
}

static u32 read_register(struct adapter *adapter, u32 reg)
{
	const struct faults *faults = &adapter->faults;
	u32 value = bus_read(&adapter->bus, reg);

	switch (reg) {
	case TINYCV_REG_VERSION:
		return faults->version ?: value;
	case TINYCV_REG_MODES:
		return value & ~faults->hidden_modes;
	case TINYCV_REG_DMA_BITS:
		return min(value, faults->dma_bits);
	case TINYCV_REG_PROGRESS:
		adapter->spins += faults->spinning;
		return value + adapter->spins;
	case TINYCV_REG_HEAD:
		return value + (faults->garbled ? GARBAGE_HEAD : 0);
	case TINYCV_REG_EVENTS:
		return value + faults->garbled;
	default:
		return value;
	}
}

static bool interrupt_level(const struct adapter *adapter)
{
	return (adapter->bus.out.irq || adapter->faults.garbled) &&
	       !adapter->faults.quiet;
}

static void copy_from_core(struct adapter *adapter)
{
	bool level = interrupt_level(adapter);
	u32 values[ARRAY_SIZE(device_registers)];

	for (size_t i = ARRAY_SIZE(values); i--;)
		values[i] = read_register(adapter, device_registers[i]);
	for (size_t i = 0; i < ARRAY_SIZE(values); i++)
		__atomic_store_n(in_page(adapter, device_registers[i]),
				 values[i], __ATOMIC_RELEASE);

	if (level && !adapter->signalled)
		ivshmem_interrupt(&adapter->guest->link);
	adapter->signalled = level;
}

static void run_slice(struct adapter *adapter)
{
	struct bus *bus = &adapter->bus;
	u64 end = bus->cycles + SLICE_CYCLES;
	u32 head;

	if (!control_exists(adapter->guest->control, "slow")) {
		bus_run(bus, SLICE_CYCLES);
		return;
	}

	head = bus_read(bus, TINYCV_REG_HEAD);
	while (bus_read(bus, TINYCV_REG_HEAD) == head) {
		if (bus->cycles >= end)
			return;
	}
	/* Commands of values write nothing, and take no pause of their own. */
	if (bus->bytes_written != adapter->bytes_written &&
	    head + 1 != adapter->written[TAIL])
		pause_if_slow(adapter);
	adapter->bytes_written = bus->bytes_written;
}

/* Whether the core would do anything if its clock ran on. */
static bool has_work(struct adapter *adapter)
{
	struct bus *bus = &adapter->bus;
	u32 busy = bus_read(bus, TINYCV_REG_BUSY);

	bus_run(bus, BUS_LATENCY);
	return !adapter->faults.stalled &&
	       (bus_read(bus, TINYCV_REG_BUSY) != busy ||
		busy != *in_page(adapter, TINYCV_REG_BUSY) ||
		interrupt_level(adapter) > adapter->signalled);
}

void device_serve(struct guest *guest)
{
	static struct adapter adapter = { .faults.dma_bits = U32_MAX };
	const struct bus_system system = { &adapter, adapter_find,
					   adapter_stalls, NULL };
	int wait_ms = -1;

	adapter.guest = guest;
	bus_open(&adapter.bus, &system);
	copy_from_core(&adapter);

	ivshmem_accept(&guest->link);
	while (ivshmem_wait(&guest->link, wait_ms)) {
		if (adapter.faults.version)
			adapter.faults.version =
				control_number(guest->control, "version", 0);
		copy_to_core(&adapter);
		if (has_work(&adapter))
			run_slice(&adapter);
		copy_from_core(&adapter);

		if (has_work(&adapter))
			wait_ms = 0;
		else if (adapter.faults.spinning || adapter.faults.version)
			wait_ms = REFRESH_MS;
		else
			wait_ms = -1;
	}
	bus_close(&adapter.bus);
}
