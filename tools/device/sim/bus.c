// SPDX-License-Identifier: MIT
#include <string.h>

#include "bus.h"

#define ALL_BYTES 0xf

static bool moves(const struct bus *bus, enum bus_channel channel)
{
	return !(bus->stalled >> channel & 1);
}

static uint8_t *find(const struct bus *bus, const struct bus_burst *burst,
		     bool write)
{
	return bus->system.find(bus->system.context, burst->address,
				(size_t)burst->beats * model_beat_bytes(),
				write);
}

static void offer_beat(struct bus *bus)
{
	const struct bus_burst *burst =
		&bus->reads[bus->reads_out % BUS_BURSTS];
	size_t size = model_beat_bytes();

	if (bus->reads_out == bus->reads_in || burst->due > bus->cycles)
		return;
	if (!bus->read_beat)
		bus->read_from = find(bus, burst, false);

	bus->in.rvalid = true;
	bus->in.rerror = !bus->read_from;
	bus->in.rlast = bus->read_beat + 1 == burst->beats;
	if (bus->read_from)
		memcpy(bus->in.rdata, bus->read_from + bus->read_beat * size,
		       size);
}

static void offer_response(struct bus *bus)
{
	const struct bus_burst *burst =
		&bus->writes[bus->writes_out % BUS_BURSTS];
	const struct bus_data *data = &bus->data[bus->writes_out % BUS_BURSTS];
	uint32_t size = model_beat_bytes();
	uint8_t *to;

	if (bus->writes_out == bus->writes_in ||
	    bus->writes_out == bus->data_in || data->due > bus->cycles)
		return;

	to = find(bus, burst, true);
	bus->in.bvalid = true;
	bus->in.berror = !to;
	for (uint32_t i = 0; to && i < burst->beats * size; i++) {
		if (data->strobes[i / size] >> i % size & 1)
			to[i] = data->bytes[i];
	}
}

/* Lowers the ready signals for which this kind of memory still waits. */
static void hold_back(struct bus *bus)
{
	/* Writes that have their address and not all their data, or the reverse. */
	int32_t unfilled = (int32_t)(bus->writes_in - bus->data_in);
	bool serving = bus->reads_in != bus->reads_out ||
		       bus->writes_in != bus->writes_out;
	const struct model_outputs *out = &bus->out;
	struct model_inputs *in = &bus->in;

	switch (bus->slave) {
	case BUS_NEEDS_BOTH:
		in->awready &= !unfilled && in->wready && out->aw.valid &&
			       out->wvalid;
		in->wready &= unfilled || in->awready;
		break;
	case BUS_DATA_FIRST:
		in->awready &= unfilled < 0;
		break;
	case BUS_ADDRESS_FIRST:
		in->wready &= unfilled > 0;
		break;
	case BUS_ONE_AT_A_TIME:
		in->awready &= !serving;
		in->arready &= !serving && !(in->awready && out->aw.valid);
		in->wready &= unfilled > 0;
		break;
	default:
		break;
	}
}

static void offer(struct bus *bus)
{
	struct model_inputs *in = &bus->in;

	bus->stalled = bus->system.stalls(bus->system.context);
	in->arready = moves(bus, BUS_AR) &&
		      bus->reads_in - bus->reads_out < BUS_BURSTS;
	in->awready = moves(bus, BUS_AW) &&
		      bus->writes_in - bus->writes_out < BUS_BURSTS;
	in->wready = moves(bus, BUS_W) &&
		     bus->data_in - bus->writes_out < BUS_BURSTS;
	hold_back(bus);
	if (!in->rvalid && moves(bus, BUS_R))
		offer_beat(bus);
	if (!in->bvalid && moves(bus, BUS_B))
		offer_response(bus);
}

static void take_beat(struct bus *bus, const struct model_outputs *out)
{
	struct bus_data *data = &bus->data[bus->data_in % BUS_BURSTS];
	size_t size = model_beat_bytes(),
	       beat = bus->write_beat % BUS_MAX_BEATS;

	memcpy(data->bytes + beat * size, out->wdata, size);
	data->strobes[beat] = out->wstrb;
	data->due = bus->cycles + bus->latency;
	bus->bytes_written += size;
	bus->write_beat = out->wlast ? 0 : beat + 1;
	bus->data_in += out->wlast;
}

/* The handshakes of the edge that has just been, when the core gave @out. */
static void transfer(struct bus *bus, const struct model_outputs *out)
{
	struct model_inputs *in = &bus->in;

	if (out->ar.valid && in->arready)
		bus->reads[bus->reads_in++ % BUS_BURSTS] =
			(struct bus_burst){ out->ar.address,
					    bus->cycles + bus->latency,
					    out->ar.beats };
	if (in->rvalid && out->rready) {
		in->rvalid = false;
		bus->bytes_read += model_beat_bytes();
		bus->read_beat = in->rlast ? 0 : bus->read_beat + 1;
		bus->reads_out += in->rlast;
	}

	if (out->aw.valid && in->awready)
		bus->writes[bus->writes_in++ % BUS_BURSTS] =
			(struct bus_burst){ out->aw.address, 0, out->aw.beats };
	if (out->wvalid && in->wready)
		take_beat(bus, out);
	if (in->bvalid && out->bready) {
		in->bvalid = false;
		bus->writes_out++;
	}
}

static void tick(struct bus *bus)
{
	model_clock(bus->model, &bus->in, &bus->out);
	if (bus->system.watch)
		bus->system.watch(&bus->in, &bus->out);
}

/* Returns what the core gave at the edge. */
static struct model_outputs step(struct bus *bus)
{
	struct model_outputs out = bus->out;

	offer(bus);
	tick(bus);
	transfer(bus, &out);
	bus->cycles++;
	return out;
}

void bus_hold_reset(struct bus *bus, uint32_t cycles)
{
	bus->in = (struct model_inputs){ .reset = true };
	while (cycles--)
		tick(bus);
	bus->in.reset = false;

	bus->reads_out = bus->reads_in;
	bus->writes_out = bus->writes_in;
	bus->data_in = bus->writes_in;
	bus->read_beat = 0;
	bus->write_beat = 0;
	/* AXI keeps every valid signal low for the first edge after a reset. */
	step(bus);
}

void bus_reset(struct bus *bus)
{
	bus_hold_reset(bus, 1);
}

void bus_open(struct bus *bus, const struct bus_system *system)
{
	*bus = (struct bus){
		.system = *system,
		.latency = BUS_LATENCY,
		.model = model_new(),
	};
	bus_reset(bus);
}

void bus_close(struct bus *bus)
{
	model_free(bus->model);
}

void bus_run(struct bus *bus, uint32_t cycles)
{
	while (cycles-- && (step(bus).irq || !bus->out.irq))
		;
}

bool bus_is_idle(const struct bus *bus)
{
	return bus->reads_in == bus->reads_out &&
	       bus->writes_in == bus->writes_out &&
	       bus->data_in == bus->writes_out && !bus->write_beat &&
	       !bus->out.ar.valid && !bus->out.aw.valid && !bus->out.wvalid;
}

uint32_t bus_read(struct bus *bus, uint32_t reg)
{
	struct model_outputs out;

	bus->in.s_address = reg;
	bus->in.s_arvalid = true;
	do {
		bus->in.s_rready = moves(bus, BUS_REGISTERS);
		out = step(bus);
		bus->in.s_arvalid &= !out.s_arready;
	} while (!out.s_rvalid || !bus->in.s_rready);
	return out.s_rdata;
}

/* Until its channel is valid, the address or the data is wrong. */
void bus_write_bytes(struct bus *bus, uint32_t reg, uint32_t value,
		     uint32_t strobes)
{
	int32_t skew = bus->master.skew, now = skew < 0 ? skew : 0;
	struct model_inputs *in = &bus->in;
	struct model_outputs out;

	do {
		in->s_awvalid |= now == 0;
		in->s_wvalid |= now == skew;
		in->s_address = in->s_awvalid ? reg : reg ^ sizeof(value);
		in->s_wdata = in->s_wvalid ? value : ~value;
		in->s_wstrb = in->s_wvalid ? strobes : strobes ^ ALL_BYTES;
		in->s_bready = moves(bus, BUS_REGISTERS);
		out = step(bus);

		in->s_awvalid &= !out.s_awready;
		in->s_wvalid &= !out.s_wready;
		now++;
	} while (!out.s_bvalid || !in->s_bready);
}

void bus_write(struct bus *bus, uint32_t reg, uint32_t value)
{
	uint32_t other = reg ^ sizeof(value);

	if (bus->master.wide && other < reg)
		bus_write_bytes(bus, other, 0, 0);
	bus_write_bytes(bus, reg, value, ALL_BYTES);
	if (bus->master.wide && other > reg)
		bus_write_bytes(bus, other, 0, 0);
}
