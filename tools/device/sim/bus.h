/* SPDX-License-Identifier: MIT */
/*
 * The system around the simulated core: memory on its AXI master, and a processor
 * on its registers. Memory answers after a latency, and then gives a beat a cycle.
 * A write reaches it only with its response, as late as AXI allows.
 */
#ifndef DEVICE_BUS_H
#define DEVICE_BUS_H

#include <stddef.h>

#include "model.h"

#define BUS_LATENCY 40
#define BUS_BURSTS 32
#define BUS_MAX_BEATS 16

enum bus_channel {
	BUS_AR,
	BUS_R,
	BUS_AW,
	BUS_W,
	BUS_B,
	BUS_REGISTERS,
	BUS_CHANNELS
};

/**
 * enum bus_slave - When memory takes an address or data. AXI allows all of these.
 * @BUS_PIPELINED: Whenever it has room.
 * @BUS_NEEDS_BOTH: A write's address and first beat, only once both are valid.
 * @BUS_DATA_FIRST: A write's address, only after all of its data.
 * @BUS_ADDRESS_FIRST: A write's data, only after its address.
 * @BUS_ONE_AT_A_TIME: Nothing until the last read or write has had its answer.
 * @BUS_SLAVES: How many kinds there are.
 */
enum bus_slave {
	BUS_PIPELINED,
	BUS_NEEDS_BOTH,
	BUS_DATA_FIRST,
	BUS_ADDRESS_FIRST,
	BUS_ONE_AT_A_TIME,
	BUS_SLAVES
};

/**
 * struct bus_master - How the processor writes a register
 * @skew: Cycles by which the data follows the address, or precedes it if negative.
 * @wide: It has 64 bits, behind a converter that also writes the other half of
 *        the word, with no strobes.
 */
struct bus_master {
	int32_t skew;
	bool wide;
};

typedef void bus_watcher(const struct model_inputs *in,
			 const struct model_outputs *out);

/**
 * struct bus_system - What is on the bus
 * @context: For @find and @stalls.
 * @find: The bytes of a burst, or NULL for an error response.
 * @stalls: Bit n keeps &enum bus_channel n from moving in this cycle.
 * @watch: If not NULL, it is shown the pins at every edge.
 */
struct bus_system {
	void *context;
	uint8_t *(*find)(void *context, uint64_t address, size_t bytes,
			 bool write);
	uint32_t (*stalls)(void *context);
	bus_watcher *watch;
};

struct bus_burst {
	uint64_t address;
	uint64_t due;
	uint32_t beats;
};

struct bus_data {
	uint8_t bytes[BUS_MAX_BEATS * MODEL_MAX_BEAT];
	uint32_t strobes[BUS_MAX_BEATS];
	uint64_t due;
};

/**
 * struct bus - A core in its system
 * @system: Its memory and its stalls.
 * @latency: Cycles from a read's address, or a write's data, to the answer.
 *           With 0 or 1, that comes in the next cycle.
 * @slave: The kind of memory. Change it only while bus_is_idle().
 * @master: The kind of processor.
 * @cycles: Cycles so far.
 * @bytes_read: Bytes read so far, in whole beats.
 * @bytes_written: Bytes written so far, in whole beats.
 * @model: The core.
 * @in: The core's input pins.
 * @out: The core's output pins.
 * @stalled: What @system said for this cycle.
 * @reads: A ring of the reads in flight, from @reads_out to @reads_in.
 * @reads_in: See @reads.
 * @reads_out: See @reads.
 * @read_beat: The next beat of the oldest.
 * @read_from: Its bytes.
 * @writes: A ring of the writes in flight, from @writes_out to @writes_in.
 * @data: Their data, up to @data_in. It may come before its address.
 * @writes_in: See @writes.
 * @data_in: See @data.
 * @writes_out: See @writes.
 * @write_beat: The next beat of @data_in.
 */
struct bus {
	struct bus_system system;
	uint32_t latency;
	enum bus_slave slave;
	struct bus_master master;
	uint64_t cycles;
	uint64_t bytes_read;
	uint64_t bytes_written;

	struct model *model;
	struct model_inputs in;
	struct model_outputs out;
	uint32_t stalled;
	struct bus_burst reads[BUS_BURSTS];
	uint32_t reads_in, reads_out, read_beat;
	const uint8_t *read_from;
	struct bus_burst writes[BUS_BURSTS];
	struct bus_data data[BUS_BURSTS];
	uint32_t writes_in, data_in, writes_out, write_beat;
};

void bus_open(struct bus *bus, const struct bus_system *system);
void bus_close(struct bus *bus);
/* Holds the reset pin for @cycles, which also makes the bus forget its bursts. */
void bus_hold_reset(struct bus *bus, uint32_t cycles);
/* A reset of one cycle, the shortest. */
void bus_reset(struct bus *bus);

/* Runs for @cycles, or until the interrupt rises. */
void bus_run(struct bus *bus, uint32_t cycles);
bool bus_is_idle(const struct bus *bus);

/* The core runs on while a register is accessed. */
uint32_t bus_read(struct bus *bus, uint32_t reg);
void bus_write(struct bus *bus, uint32_t reg, uint32_t value);
/* Bit n of @strobes writes byte n. */
void bus_write_bytes(struct bus *bus, uint32_t reg, uint32_t value,
		     uint32_t strobes);

#endif /* DEVICE_BUS_H */
