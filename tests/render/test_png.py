from io import BytesIO

from PIL import Image

from render import png


def test_pillow_reads_back_every_pixel():
    picture = Image.effect_mandelbrot((37, 21), (-2, -1, 1, 1), 50).convert("RGB").quantize(17)
    Image.open(BytesIO(png.encode(picture))).verify()
    decoded = Image.open(BytesIO(png.encode(picture)))
    assert decoded.convert("RGB").tobytes() == picture.convert("RGB").tobytes()
