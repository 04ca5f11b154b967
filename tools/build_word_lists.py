"""Rebuild the word lists in engine/bulls/data. See docs/contributors/word-lists.md.

apt-get install scowl hunspell-es hunspell-pt-br hunspell-fr-comprehensive hunspell-ru
pip install -e '.[words]'
python -m tools.build_word_lists         # all of them
python -m tools.build_word_lists es fr
"""

import shutil
from pathlib import Path
from typing import Annotated

import typer

from engine.bulls.languages import Language
from engine.bulls.words import DATA
from tools.words import english, others
from tools.words.guesses import build_guesses
from tools.words.sources import read_inflections


def main(
    languages: Annotated[list[Language] | None, typer.Argument()] = None,
    lists: Annotated[Path, typer.Option(help="SCOWL's folder.")] = Path("/usr/share/dict/scowl"),
    notice: Annotated[Path, typer.Option(help="SCOWL's.")] = Path("/usr/share/doc/scowl/copyright"),
    hunspell: Path = Path("/usr/share/hunspell"),
) -> None:
    for language in languages or Language:
        if language is Language.ENGLISH:
            shutil.copyfile(notice, DATA / "SCOWL-NOTICE.txt")
            write(language, english.build_lists(lists))
            guesses = build_guesses(language, english.rare_words(lists))
        else:
            write(language, others.build_lists(language, read_inflections(language, hunspell)))
            guesses = build_guesses(language)
        write(language, {"guesses.txt": guesses})


def write(language: Language, built: dict[str, set[str]]) -> None:
    (DATA / language).mkdir(exist_ok=True)
    for name, lines in built.items():
        (DATA / language / name).write_text("\n".join(sorted(lines)) + "\n", encoding="utf-8")
        print(f"{language}/{name}: {len(lines):,} words")


if __name__ == "__main__":
    typer.run(main)
