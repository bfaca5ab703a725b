// SPDX-License-Identifier: MIT
#include <string.h>

#include "bus.h"

#define RESET_CYCLES 16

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

/* Returns what the core gave at the edge. */
static struct model_outputs step(struct bus *bus)
{
	struct model_outputs out = bus->out;

	offer(bus);
	model_clock(bus->model, &bus->in, &bus->out);
	transfer(bus, &out);
	bus->cycles++;
	return out;
}

void bus_reset(struct bus *bus)
{
	bus->in = (struct model_inputs){ .reset = true };
	for (int i = 0; i < RESET_CYCLES; i++)
		model_clock(bus->model, &bus->in, &bus->out);
	bus->in.reset = false;

	bus->reads_out = bus->reads_in;
	bus->writes_out = bus->writes_in;
	bus->data_in = bus->writes_in;
	bus->read_beat = 0;
	bus->write_beat = 0;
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

/* The address and the data come in either order, if the system stalls. */
void bus_write(struct bus *bus, uint32_t reg, uint32_t value)
{
	bool address_due = true, data_due = true;
	struct model_inputs *in = &bus->in;
	struct model_outputs out;

	in->s_address = reg;
	in->s_wdata = value;
	do {
		bool both = moves(bus, BUS_REGISTERS);

		in->s_awvalid |= address_due && (both || bus->cycles % 2);
		in->s_wvalid |= data_due && (both || !(bus->cycles % 2));
		in->s_bready = both;
		out = step(bus);

		address_due &= !(in->s_awvalid && out.s_awready);
		data_due &= !(in->s_wvalid && out.s_wready);
		in->s_awvalid &= address_due;
		in->s_wvalid &= data_due;
	} while (!out.s_bvalid || !in->s_bready);
}
