# SPDX-License-Identifier: MIT
# Builds FOLDER/tinycv.bit.bin for a Kria KV260, to be loaded with kv260.dtso.
#
#   vivado -mode batch -source kv260.tcl -tclargs FOLDER
#
# The address, the interrupt, the clock and the widths of the processor's ports
# have to be those of the overlay.

source [file join [file dirname [file normalize [info script]]] package.tcl]

proc add_cell {name vlnv {settings {}}} {
    set cell [create_bd_cell -type ip -vlnv $vlnv $name]
    if {[llength $settings]} {
        set_property -dict $settings $cell
    }
    return $cell
}

proc connect_pins {source args} {
    foreach sink $args {
        connect_bd_net [get_bd_pins $source] [get_bd_pins $sink]
    }
}

proc connect_bus {master slave} {
    connect_bd_intf_net [get_bd_intf_pins $master] [get_bd_intf_pins $slave]
}

set board [get_board_parts -quiet -latest_file_version *:kv260_som:*]
if {$board eq ""} {
    error "Vivado has no files for the KV260: install its support for Kria SOMs"
}
create_project -force kv260 [file join $out kv260] -part [get_property PART_NAME $board]
set_property board_part $board [current_project]
set_property ip_repo_paths [list [file join $out ip]] [current_project]
update_ip_catalog
create_bd_design system

# The processor's GP0 master is HPM0_FPD, and its GP2 slave is HP0_FPD.
set ps [add_cell ps xilinx.com:ip:zynq_ultra_ps_e]
apply_bd_automation -rule xilinx.com:bd_rule:zynq_ultra_ps_e -config {apply_board_preset 1} $ps
set_property -dict {
    CONFIG.PSU__USE__M_AXI_GP0 1
    CONFIG.PSU__USE__M_AXI_GP1 0
    CONFIG.PSU__USE__M_AXI_GP2 0
    CONFIG.PSU__USE__S_AXI_GP2 1
    CONFIG.PSU__MAXIGP0__DATA_WIDTH 128
    CONFIG.PSU__SAXIGP2__DATA_WIDTH 128
    CONFIG.PSU__USE__IRQ0 1
    CONFIG.PSU__FPGA_PL0_ENABLE 1
    CONFIG.PSU__CRL_APB__PL0_REF_CTRL__FREQMHZ 100
    CONFIG.PSU__TTC0__WAVEOUT__ENABLE 1
    CONFIG.PSU__TTC0__WAVEOUT__IO EMIO
} $ps

add_cell accel tinycv:accel:tinycv_ip
add_cell reset xilinx.com:ip:proc_sys_reset
add_cell to_registers xilinx.com:ip:smartconnect {CONFIG.NUM_SI 1 CONFIG.NUM_MI 1}
add_cell to_memory xilinx.com:ip:smartconnect {CONFIG.NUM_SI 1 CONFIG.NUM_MI 1}

connect_bus ps/M_AXI_HPM0_FPD to_registers/S00_AXI
connect_bus to_registers/M00_AXI accel/s_axi
connect_bus accel/m_axi to_memory/S00_AXI
connect_bus to_memory/M00_AXI ps/S_AXI_HP0_FPD
connect_pins ps/pl_clk0 accel/aclk to_registers/aclk to_memory/aclk reset/slowest_sync_clk \
    ps/maxihpm0_fpd_aclk ps/saxihp0_fpd_aclk
connect_pins ps/pl_resetn0 reset/ext_reset_in
connect_pins reset/peripheral_aresetn accel/aresetn to_registers/aresetn to_memory/aresetn
connect_pins accel/irq ps/pl_ps_irq0

# Linux sets the fan's speed with a timer, whose output has to cross the fabric.
add_cell fan xilinx.com:ip:xlslice {CONFIG.DIN_WIDTH 3 CONFIG.DIN_FROM 2 CONFIG.DIN_TO 2}
connect_pins ps/emio_ttc0_wave_o fan/Din
connect_bd_net [get_bd_pins fan/Dout] [create_bd_port -dir O -from 0 -to 0 fan_en_b]
add_files -fileset constrs_1 -norecurse [list [file join $here kv260.xdc]]

assign_bd_address -offset 0xa0000000 -range 0x1000 \
    -target_address_space [get_bd_addr_spaces ps/Data] \
    [get_bd_addr_segs -of_objects [get_bd_intf_pins accel/s_axi]]
# Both halves of the board's 4 GiB, since a buffer may lie in either.
foreach {segment offset} {HP0_DDR_LOW 0x0 HP0_DDR_HIGH 0x800000000} {
    assign_bd_address -offset $offset -range 0x80000000 \
        -target_address_space [get_bd_addr_spaces accel/m_axi] \
        [get_bd_addr_segs ps/SAXIGP2/$segment]
}

validate_bd_design
save_bd_design
add_files -norecurse [make_wrapper -top -files [get_files system.bd]]
set_property top system_wrapper [current_fileset]
update_compile_order -fileset sources_1

launch_runs impl_1 -to_step write_bitstream -jobs 4
wait_on_run impl_1
set run [get_runs impl_1]
if {[get_property PROGRESS $run] ne "100%"} {
    error "the implementation failed: see the logs in [file join $out kv260]"
}
if {[get_property STATS.WNS $run] < 0 || [get_property STATS.WHS $run] < 0} {
    error "the design misses its timing: see the reports in [file join $out kv260]"
}

# The kernel's FPGA manager takes the bitstream in bootgen's format.
cd $out
file copy -force [file join [get_property DIRECTORY $run] system_wrapper.bit] tinycv.bit
set channel [open tinycv.bif w]
puts $channel "all: { \[destination_device = pl\] tinycv.bit }"
close $channel
exec bootgen -arch zynqmp -image tinycv.bif -o tinycv.bit.bin -w
