# SPDX-License-Identifier: MIT
"""Write the recipe that makes a model's input as its own code does.

Only the model's JSON files are read. A model that no recipe matches exactly is
refused, with the step at fault.
"""

from __future__ import annotations

import argparse
import sys

from . import Recipe, Refused


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tinycv",
                                     description=__doc__)
    parser.add_argument(
        "model", metavar="MODEL", help="a model's folder, or its "
        "preprocessor_config.json, processor_config.json or timm config.json")
    parser.add_argument("out", metavar="OUT.recipe",
                        help="the file to write, or - for standard output")
    args = parser.parse_args()
    if args.out.lower().endswith(".json"):
        parser.error(f"{args.out}: a recipe is not JSON; name it NAME.recipe")

    try:
        recipe = Recipe.from_model(args.model)
    except Refused as refusal:
        sys.exit(f"tinycv: {refusal}")
    except OSError as error:
        name = f"{error.filename}: " if error.filename else ""
        sys.exit(f"tinycv: {name}{error.strerror}")

    try:
        if args.out == "-":
            print(recipe, end="", flush=True)
        else:
            recipe.save(args.out)
    except OSError as error:
        sys.exit(f"tinycv: {args.out}: {error.strerror}")


if __name__ == "__main__":
    main()
