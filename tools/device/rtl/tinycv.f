// SPDX-License-Identifier: MIT
// The files of the core, packages first. Their paths are relative to this list.
tinycv_pkg.sv
tinycv_bus_pkg.sv
tinycv_accel.sv
tinycv_command.sv
tinycv_control.sv
tinycv_convert.sv
tinycv_delay.sv
tinycv_divide.sv
tinycv_fifo.sv
tinycv_halves.sv
tinycv_line.sv
tinycv_pack.sv
tinycv_passes.sv
tinycv_ram.sv
tinycv_read_port.sv
tinycv_reduce.sv
tinycv_registers.sv
tinycv_results.sv
tinycv_sampler.sv
tinycv_scatter.sv
tinycv_shell.sv
tinycv_sink.sv
tinycv_taps.sv
tinycv_tile.sv
tinycv_write_port.sv
tinycv_ip.v
