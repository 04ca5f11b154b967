"""Rebuild the fonts in render/fonts from Debian's `fonts-inter` package.

apt-get install fonts-inter
pip install fonttools
python -m tools.build_fonts
"""

import shutil
from pathlib import Path
from typing import Annotated

import typer
from fontTools import subset, ttLib  # type: ignore[import-not-found, import-untyped, unused-ignore]

from render.typeface import FONTS, Weight

CHARACTERS = (
    "20-7E,A0-17F,218-21B,1E9E,"  # Latin, with the accents of Europe's languages
    "400-45F,490-491,"  # Cyrillic
    "2BC,2009,2010-2026,202F,2212"  # punctuation, and the spaces and signs in numbers
)
UNAMBIGUOUS = {"cv05", "cv08", "zero"}
"""Inter's features for an l with a tail, an I with serifs and a slashed zero."""


def make_default(font: ttLib.TTFont, features: set[str]) -> None:
    """Map characters straight to their alternates, as Pillow's basic layout has no features."""
    substitutions, alternates = font["GSUB"].table, {}
    for record in substitutions.FeatureList.FeatureRecord:
        if record.FeatureTag in features:
            for index in record.Feature.LookupListIndex:
                for table in substitutions.LookupList.Lookup[index].SubTable:
                    alternates.update(table.mapping)
    for table in font["cmap"].tables:
        table.cmap = {code: alternates.get(glyph, glyph) for code, glyph in table.cmap.items()}


def main(
    fonts: Annotated[Path, typer.Option(exists=True)] = Path("/usr/share/fonts/opentype/inter"),
    notice: Annotated[Path, typer.Option(exists=True)] = Path(
        "/usr/share/doc/fonts-inter/copyright"
    ),
) -> None:
    options = subset.Options(layout_features=[], name_IDs=["*"], hinting=False, notdef_outline=True)
    for weight in Weight:
        font = ttLib.TTFont(fonts / weight.path.name, recalcTimestamp=False)
        make_default(font, UNAMBIGUOUS)
        subsetter = subset.Subsetter(options)
        subsetter.populate(unicodes=subset.parse_unicodes(CHARACTERS))
        subsetter.subset(font)
        font.save(weight.path)
        print(f"{weight.path.name}: {weight.path.stat().st_size / 1000:.0f} KB")
    shutil.copyfile(notice, FONTS / "INTER-NOTICE.txt")


if __name__ == "__main__":
    typer.run(main)
