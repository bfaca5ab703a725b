# SPDX-License-Identifier: MIT
# Packages the core as tinycv:accel:tinycv_ip, in FOLDER/ip.
#
#   vivado -mode batch -source package.tcl -tclargs FOLDER

if {$argc != 1} {
    error "give the folder for the results: -tclargs FOLDER"
}
set out [file normalize [lindex $argv 0]]
set here [file dirname [file normalize [info script]]]

proc shipped_files {file_list} {
    set channel [open $file_list]
    set paths {}
    while {[gets $channel line] >= 0} {
        if {$line ne "" && ![string match //* $line]} {
            lappend paths [file join [file dirname $file_list] $line]
        }
    }
    close $channel
    return $paths
}

# Vivado then refuses a bad value at once, and not in the middle of synthesis.
proc allow_values {core name values} {
    set_property -dict [list value_validation_type list value_validation_list $values] \
        [ipx::get_user_parameters $name -of_objects $core]
}

proc allow_range {core name low high} {
    set_property -dict [list value_validation_type range_long \
        value_validation_range_minimum $low value_validation_range_maximum $high] \
        [ipx::get_user_parameters $name -of_objects $core]
}

create_project -force package [file join $out package]
add_files -norecurse [shipped_files [file join [file dirname $here] rtl tinycv.f]]
set_property top tinycv_ip [current_fileset]
update_compile_order -fileset sources_1

# The wrapper's attributes give the interfaces, the clock's and the interrupt's too.
ipx::package_project -root_dir [file join $out ip] -vendor tinycv -library accel \
    -taxonomy /UserIP -import_files -set_current true -force
set core [ipx::current_core]
set_property display_name "tinycv image accelerator" $core
set_property description "Turns camera frames into a neural network's input" $core
# It has no vendor primitive, so it suits every family.
set_property supported_families {} $core
set_property auto_family_support_level level_2 $core

allow_values $core DataWidth {64 128}
allow_range $core AddrWidth 32 64
allow_values $core LineBytes {256 512 1024 2048 4096 8192}
allow_values $core Pooling {0 1}
allow_values $core Resampling {0 1}
allow_values $core WideMultipliers {0 1}

ipx::create_xgui_files $core
ipx::update_checksums $core
ipx::check_integrity $core
ipx::save_core $core
close_project
