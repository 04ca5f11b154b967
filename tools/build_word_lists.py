"""Rebuild the word lists in engine/bulls/data from Debian's `scowl` package.

apt-get install scowl
python -m tools.build_word_lists
"""

import re
import shutil
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from engine.bulls.words import DATA, blocked_words, read_word_list

COMMON_SPELLINGS = ("english", "american")
# The first variants hold everyday spellings such as "gray" and "okay".
ALL_SPELLINGS = (*COMMON_SPELLINGS, "british", "british_z", "variant_1", "british_variant_1")
UNFIT_SECRETS = Path(__file__).with_name("unfit-secrets.txt")


def scowl_words(folder: Path, spellings: Iterable[str], largest_size: int) -> set[str]:
    words = set()
    for spelling in spellings:
        for path in folder.glob(f"{spelling}-words.*"):
            if int(path.suffix[1:]) <= largest_size:
                words.update(without_accents(path.read_text(encoding="utf-8")).split())
    return {word for word in words if re.fullmatch("[a-z]{3,6}", word)} - blocked_words()


def without_accents(text: str) -> str:
    decomposed = unicodedata.normalize("NFD", text)
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def main(
    lists: Annotated[Path, typer.Option(exists=True)] = Path("/usr/share/dict/scowl"),
    notice: Annotated[Path, typer.Option(exists=True)] = Path("/usr/share/doc/scowl/copyright"),
) -> None:
    outputs = {
        "dictionary.txt": scowl_words(lists, ALL_SPELLINGS, 70),
        "common.txt": scowl_words(lists, COMMON_SPELLINGS, 35) - read_word_list(UNFIT_SECRETS),
    }
    for name, words in outputs.items():
        (DATA / name).write_text("".join(f"{word}\n" for word in sorted(words)), encoding="utf-8")
        print(f"{name}: {len(words):,} words")
    shutil.copyfile(notice, DATA / "SCOWL-NOTICE.txt")


if __name__ == "__main__":
    typer.run(main)
