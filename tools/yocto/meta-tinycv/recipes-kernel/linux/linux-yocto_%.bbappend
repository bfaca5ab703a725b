# SPDX-License-Identifier: MIT
# Adding the layer changes no kernel: the distro feature does.

require ${@bb.utils.contains('DISTRO_FEATURES', 'tinycv', 'recipes-kernel/linux/linux-tinycv.inc', '', d)}
