// SPDX-License-Identifier: MIT
#include <cstring>

#include "Vtinycv_accel.h"
#include "model.h"

#if VM_COVERAGE
#include "verilated_cov.h"
#endif

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
	      "beats are copied without swapping");

namespace
{
constexpr uint32_t beat_bytes = sizeof(Vtinycv_accel::m_axi_wdata);
constexpr int random_start = 2;
constexpr uint8_t slave_error = 2;

VerilatedContext *prepared(VerilatedContext &context)
{
	context.threads(1);
	context.randReset(random_start);
	context.randSeed(1);
	return &context;
}

void drive(Vtinycv_accel &core, const model_inputs &in)
{
	core.aresetn = !in.reset;
	core.s_axi_awvalid = in.s_awvalid;
	core.s_axi_awaddr = in.s_address;
	core.s_axi_wvalid = in.s_wvalid;
	core.s_axi_wdata = in.s_wdata;
	core.s_axi_wstrb = in.s_wstrb;
	core.s_axi_bready = in.s_bready;
	core.s_axi_arvalid = in.s_arvalid;
	core.s_axi_araddr = in.s_address;
	core.s_axi_rready = in.s_rready;

	core.m_axi_awready = in.awready;
	core.m_axi_wready = in.wready;
	core.m_axi_bvalid = in.bvalid;
	core.m_axi_bresp = in.berror ? slave_error : 0;
	core.m_axi_arready = in.arready;
	core.m_axi_rvalid = in.rvalid;
	core.m_axi_rresp = in.rerror ? slave_error : 0;
	core.m_axi_rlast = in.rlast;
	std::memcpy(static_cast<void *>(&core.m_axi_rdata), in.rdata,
		    beat_bytes);
}

void sample(const Vtinycv_accel &core, model_outputs &out)
{
	out.irq = core.irq;
	out.s_awready = core.s_axi_awready;
	out.s_wready = core.s_axi_wready;
	out.s_bvalid = core.s_axi_bvalid;
	out.s_arready = core.s_axi_arready;
	out.s_rvalid = core.s_axi_rvalid;
	out.s_rdata = core.s_axi_rdata;

	out.aw = { core.m_axi_awaddr, core.m_axi_awlen + 1U,
		   core.m_axi_awvalid != 0 };
	out.ar = { core.m_axi_araddr, core.m_axi_arlen + 1U,
		   core.m_axi_arvalid != 0 };
	out.wvalid = core.m_axi_wvalid;
	out.wlast = core.m_axi_wlast;
	out.wstrb = core.m_axi_wstrb;
	out.bready = core.m_axi_bready;
	out.rready = core.m_axi_rready;
	std::memcpy(out.wdata, &core.m_axi_wdata, beat_bytes);
}
} // namespace

struct model {
	VerilatedContext context;
	Vtinycv_accel core{ prepared(context) };
};

uint32_t model_beat_bytes(void)
{
	return beat_bytes;
}

struct model *model_new(void)
{
	return new model;
}

void model_free(struct model *model)
{
	model->core.final();
#if VM_COVERAGE
	model->context.coveragep()->write();
#endif
	delete model;
}

void model_clock(struct model *model, const struct model_inputs *in,
		 struct model_outputs *out)
{
	Vtinycv_accel &core = model->core;

	/* Before its first edge in reset, the core is noise and keeps no rule. */
	model->context.assertOn(!in->reset);
	drive(core, *in);
	core.aclk = 0;
	core.eval();
	core.aclk = 1;
	core.eval();
	sample(core, *out);
}
