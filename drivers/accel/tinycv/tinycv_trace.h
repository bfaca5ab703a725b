/* SPDX-License-Identifier: GPL-2.0-only */
#undef TRACE_SYSTEM
#define TRACE_SYSTEM tinycv

#if !defined(TINYCV_TRACE_H) || defined(TRACE_HEADER_MULTI_READ)
#define TINYCV_TRACE_H

#include <linux/tracepoint.h>

/* clang-format off */
DECLARE_EVENT_CLASS(tinycv_job,
		    TP_PROTO(u64 client, u64 id, u64 work, u32 ops, int status,
			     bool accel),
		    TP_ARGS(client, id, work, ops, status, accel),
		    TP_STRUCT__entry(__field(u64, client)
				     __field(u64, id)
				     __field(u64, work)
				     __field(u32, ops)
				     __field(int, status)
				     __field(bool, accel)),
		    TP_fast_assign(__entry->client = client;
				   __entry->id = id;
				   __entry->work = work;
				   __entry->ops = ops;
				   __entry->status = status;
				   __entry->accel = accel;),
		    TP_printk("client=%llu job=%llu engine=%s ops=%u work=%llu status=%d",
			      __entry->client, __entry->id,
			      __entry->accel ? "accel" : "cpu", __entry->ops,
			      __entry->work, __entry->status));

DEFINE_EVENT(tinycv_job, tinycv_submit,
	     TP_PROTO(u64 client, u64 id, u64 work, u32 ops, int status,
		      bool accel),
	     TP_ARGS(client, id, work, ops, status, accel));
DEFINE_EVENT(tinycv_job, tinycv_start,
	     TP_PROTO(u64 client, u64 id, u64 work, u32 ops, int status,
		      bool accel),
	     TP_ARGS(client, id, work, ops, status, accel));
DEFINE_EVENT(tinycv_job, tinycv_finish,
	     TP_PROTO(u64 client, u64 id, u64 work, u32 ops, int status,
		      bool accel),
	     TP_ARGS(client, id, work, ops, status, accel));
/* clang-format on */

#endif /* TINYCV_TRACE_H */

#undef TRACE_INCLUDE_PATH
#define TRACE_INCLUDE_PATH .
#define TRACE_INCLUDE_FILE tinycv_trace
#include <trace/define_trace.h>
