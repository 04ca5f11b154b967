import pytest

from render.lettering import LABEL, TITLE, line_mask, text_width

LETTERS = (
    "àâäåæçéèêëíîïñóôöøœßúûüÿąćčďęěğıłńňőřśšșțťůűźżž" + "абвгдеёжзийклмнопрстуфхцчшщъыьэюяґєії"
)


@pytest.mark.parametrize("style", [LABEL, TITLE])
def test_accents_and_cyrillic_have_glyphs_that_are_drawn_whole(style):
    missing = line_mask("\N{SNOWMAN}", style)
    for letter in LETTERS + LETTERS.upper() + "«»¿’−–":
        mask = line_mask(letter, style)
        left, top, right, bottom = mask.getbbox()
        assert mask != missing, letter
        assert 0 < left < right < mask.width, letter
        assert 0 < top < bottom < mask.height, letter


def test_the_spaces_in_numbers_are_blank():
    assert not line_mask("\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}", LABEL).getbbox()


def test_look_alikes_differ():
    def inked(character):
        mask = line_mask(character, TITLE)
        return mask.crop(mask.getbbox())

    for character in "1lI":  # none is a bare stroke
        assert 0 in inked(character).tobytes()
    zero, letter = inked("0"), inked("O")
    assert zero.getpixel((zero.width // 2, zero.height // 2)) > 128
    assert letter.getpixel((letter.width // 2, letter.height // 2)) == 0


def test_a_text_shrinks_only_as_far_as_it_must():
    assert LABEL.fitting(500, "Luck") == LABEL
    style = LABEL.fitting(90, "Точность")
    larger = style._replace(size=style.size + 1)
    assert text_width("Точность", style) <= 90 < text_width("Точность", larger)
