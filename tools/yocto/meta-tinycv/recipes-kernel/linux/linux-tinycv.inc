# SPDX-License-Identifier: MIT
# For any kernel recipe that merges configuration fragments.

FILESEXTRAPATHS:prepend := "${TINYCV_CHECKOUT}/tools/yocto/meta-tinycv/recipes-kernel/linux/files:"
SRC_URI:append = " file://tinycv.cfg"
