# SPDX-License-Identifier: GPL-2.0-only OR MIT
%YAML 1.2
---
$id: http://devicetree.org/schemas/accel/tinycv,accel-v2.yaml#
$schema: http://devicetree.org/meta-schemas/core.yaml#

title: tinycv image accelerator

maintainers:
  - The tinycv maintainers <maintainers@users.noreply.tinycv.example>

description:
  A bus master that resizes, pools, pads and letterboxes images. It takes
  commands from a ring in memory, and offers version 2 or later of the tinycv
  hardware interface. A register gives the version.

properties:
  compatible:
    const: tinycv,accel-v2

  reg:
    minItems: 1
    items:
      - description: The register page, of at least 4096 bytes
      - description: The 32-bit doorbell register, if the device needs one

  reg-names:
    minItems: 1
    items:
      - const: regs
      - const: doorbell

  interrupts:
    description:
      A high level. A device with a doorbell may send an edge instead.
    maxItems: 1

  clocks:
    maxItems: 1

  resets:
    maxItems: 1

  power-domains:
    maxItems: 1

  iommus:
    maxItems: 1

  memory-region:
    description: A shared-dma-pool for the ring
    maxItems: 1

  dma-coherent: true

  dma-noncoherent: true

required:
  - compatible
  - reg
  - interrupts

additionalProperties: false

examples:
  - |
    #include <dt-bindings/interrupt-controller/arm-gic.h>

    accel@a0000000 {
        compatible = "tinycv,accel-v2";
        reg = <0xa0000000 0x1000>;
        interrupts = <GIC_SPI 89 IRQ_TYPE_LEVEL_HIGH>;
        clocks = <&fabric_clock>;
        memory-region = <&accel_pool>;
        dma-noncoherent;
    };
