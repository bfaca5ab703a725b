# SPDX-License-Identifier: MIT
# Runs a script for Vivado in tclsh, and prints each command that Vivado would get.
# Usage: tclsh vivado.tcl SCRIPT FOLDER [PROPERTY VALUE]...
#
# It is no model of Vivado. An object is its name, and get_property answers from
# the pairs that it is given.

set answers [lassign $argv script folder]

proc record {args} {
    puts [join [lmap word $args {regsub -all {\s+} [string trim $word] " "}] \t]
    return [lindex $args end]
}

foreach name {
    add_files apply_bd_automation assign_bd_address close_project connect_bd_intf_net
    connect_bd_net create_bd_cell create_bd_design create_bd_port create_project
    current_fileset current_project exec get_bd_addr_segs get_bd_addr_spaces
    get_bd_intf_pins get_bd_pins get_board_parts get_files get_runs launch_runs
    make_wrapper save_bd_design set_property update_compile_order update_ip_catalog
    validate_bd_design wait_on_run
    ipx::check_integrity ipx::create_xgui_files ipx::current_core ipx::package_project
    ipx::save_core ipx::update_checksums
} {
    interp alias {} $name {} record $name
}

proc ipx::get_user_parameters {name args} {
    return $name
}

proc get_property {name object} {
    return [dict get $::answers $name]
}

set argv [list $folder]
set argc 1
source $script
