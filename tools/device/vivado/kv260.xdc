# SPDX-License-Identifier: MIT
# The KV260's fan, which is the design's only pin.
set_property -dict {PACKAGE_PIN A12 IOSTANDARD LVCMOS33 SLEW SLOW DRIVE 4} [get_ports fan_en_b]
