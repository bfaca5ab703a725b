# SPDX-License-Identifier: MIT

SUMMARY = "A small image with tinycv's driver, library, command and tests"
LICENSE = "MIT"

inherit core-image features_check

REQUIRED_DISTRO_FEATURES = "ptest tinycv"

IMAGE_INSTALL = "packagegroup-core-boot ${CORE_IMAGE_EXTRA_INSTALL} \
    ptest-runner tinycv tinycv-module tinycv-ptest"
IMAGE_LINGUAS = ""
