"""The coloured pegs. In a code, a colour is its number."""

from typing import NamedTuple

from engine.errors import N_


class Peg(NamedTuple):
    number: str
    name: str
    """In English, to be translated where it is shown."""
    emoji: str

    def __str__(self) -> str:
        """Include the number, so that colour is never the only cue."""
        return self.emoji + self.number


PEGS = {
    peg.number: peg
    for peg in (
        Peg("1", N_("red"), "🔴"),
        Peg("2", N_("orange"), "🟠"),
        Peg("3", N_("yellow"), "🟡"),
        Peg("4", N_("green"), "🟢"),
        Peg("5", N_("blue"), "🔵"),
        Peg("6", N_("purple"), "🟣"),
        Peg("7", N_("white"), "⚪"),
        Peg("8", N_("black"), "⚫"),
    )
}

_ALSO_TYPED_AS = {
    "1": "🟥 ❤ rojo roja vermelho vermelha rouge rot красный красная",
    "2": "🟧 🧡 naranja anaranjado laranja оранжевый оранжевая",
    "3": "🟨 💛 amarillo amarilla amarelo amarela jaune gelb желтый желтая",
    "4": "🟩 💚 verde vert verte grun gruen зеленый зеленая",
    "5": "🟦 💙 azul bleu bleue blau синий синяя голубой голубая",
    "6": "🟪 💜 violet morado morada purpura violeta roxo roxa violette mauve lila violett "
    "фиолетовый фиолетовая",
    "7": "⬜ 🤍 blanco blanca branco branca blanc blanche weiss белый белая",
    "8": "⬛ 🖤 negro negra preto preta noir noire schwarz черный черная",
}
NUMBERS = {
    name: number
    for number, peg in PEGS.items()
    for name in (peg.name, peg.emoji, *_ALSO_TYPED_AS[number].split())
}
"""The number for each emoji, and for each name in any language, without its accents."""


def peg_text(code: str) -> str:
    """Write `1145` as `🔴1 🔴1 🟢4 🔵5`."""
    return " ".join(str(PEGS[number]) for number in code)
