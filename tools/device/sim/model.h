/* SPDX-License-Identifier: MIT */
/* The core as Verilator simulates it, for C: its pins, and its clock. */
#ifndef DEVICE_MODEL_H
#define DEVICE_MODEL_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MODEL_MAX_BEAT 16

/* The address channel of a burst. */
struct model_burst {
	uint64_t address;
	uint32_t beats;
	bool valid;
};

/* What the core is given. The registers' channels have the prefix s_. */
struct model_inputs {
	bool reset;
	bool s_awvalid, s_wvalid, s_bready, s_arvalid, s_rready;
	uint32_t s_address, s_wdata, s_wstrb;
	bool awready, wready, bvalid, berror, arready, rvalid, rerror, rlast;
	uint8_t rdata[MODEL_MAX_BEAT];
};

/* What it gives. None of these follows an input within a cycle. */
struct model_outputs {
	bool irq;
	bool s_awready, s_wready, s_bvalid, s_arready, s_rvalid;
	uint32_t s_rdata;
	struct model_burst aw, ar;
	bool wvalid, wlast, bready, rready;
	uint32_t wstrb;
	uint8_t wdata[MODEL_MAX_BEAT];
};

struct model;

/* Bytes in a beat of the master. */
uint32_t model_beat_bytes(void);

/* Its memories and registers start with noise, as after power-on. */
struct model *model_new(void);
/* A model that was built for coverage writes coverage.dat. */
void model_free(struct model *model);

/* One rising edge. A broken assertion ends the program. */
void model_clock(struct model *model, const struct model_inputs *in,
		 struct model_outputs *out);

#ifdef __cplusplus
}
#endif

#endif /* DEVICE_MODEL_H */
