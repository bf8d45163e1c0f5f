"""Renders terminal frames as a captioned video and as a GIF."""
import functools
import subprocess
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from pyte.screens import Char

FRAME_RATE = 10
TERMINAL_SIZE = (1020, 720)
CAPTION_HEIGHT = 100
GIF_SIZE = (612, 432)
BACKGROUND = "#14141c"
FOREGROUND = "#dddddd"
CAPTION_BACKGROUND = "#2c2c40"
HIGHLIGHT = "#7fe0ff"


@dataclass(frozen=True)
class Frame:
    cells: list[list[Char]]
    caption: str
    seconds: float
    # The step in the frame header, if the screen shows one.
    step: int | None
    # The x and y of a grid cell to outline.
    marked_cell: tuple[int, int] | None = None


def convert_colour(name: str, default: str) -> str:
    named_colours = {"default": default, "green": "#4ec94e", "cyan": "#4ec9c9"}
    return named_colours.get(name.removeprefix("bright"), f"#{name}")


@functools.cache
def render_character(character: Char, width: int) -> Image.Image:
    """Renders one terminal cell, `width` pixels wide and twice as high."""
    height = 2 * width
    image = Image.new("RGB", (width, height), convert_colour(character.bg, BACKGROUND))
    draw = ImageDraw.Draw(image)
    colour = convert_colour(character.fg, FOREGROUND)
    # Block characters are drawn as rectangles, so that adjacent ones have no gaps.
    eighths = "▁▂▃▄▅▆▇█".find(character.data) + 1
    if eighths:
        draw.rectangle([0, height - eighths * height // 8, width, height], colour)
    elif character.data == "▀":
        draw.rectangle([0, 0, width, height // 2 - 1], colour)
    else:
        draw.text((0, 0), character.data, colour, ImageFont.truetype("DejaVuSansMono.ttf", 13 * width // 8))
    return image


def render_terminal(frame: Frame, size: tuple[int, int]) -> Image.Image:
    """Renders `frame` in the largest font at which it fits in `size`."""
    column_count, row_count = len(frame.cells[0]), len(frame.cells)
    width = min(size[0] // column_count, size[1] // (2 * row_count))
    left = (size[0] - column_count * width) // 2
    image = Image.new("RGB", size, BACKGROUND)
    for y, row in enumerate(frame.cells):
        for x, character in enumerate(row):
            image.paste(render_character(character, width), (left + x * width, 2 * y * width))

    if frame.marked_cell:
        # A grid cell is three characters wide. The grid starts below the header and the border.
        x = left + (3 * frame.marked_cell[0] + 0.5) * width
        y = (frame.marked_cell[1] + 2) * 2 * width
        ImageDraw.Draw(image).rectangle([x, y, x + 3 * width, y + 2 * width], outline=HIGHLIGHT, width=4)
    return image


def render_captioned(frame: Frame) -> Image.Image:
    width, height = TERMINAL_SIZE
    image = Image.new("RGB", (width, height + CAPTION_HEIGHT), CAPTION_BACKGROUND)
    image.paste(render_terminal(frame, TERMINAL_SIZE))
    ImageDraw.Draw(image).multiline_text(
        (width / 2, height + CAPTION_HEIGHT / 2), frame.caption, HIGHLIGHT if frame.marked_cell else "white",
        ImageFont.truetype("DejaVuSans.ttf", 28), anchor="mm", align="center", spacing=8)
    return image


def write_video(frames: list[Frame], path: Path) -> None:
    size = f"{TERMINAL_SIZE[0]}x{TERMINAL_SIZE[1] + CAPTION_HEIGHT}"
    command = (f"ffmpeg -v error -y -f rawvideo -pix_fmt rgb24 -s {size} -r {FRAME_RATE} -i - "
               "-c:v libx264 -crf 30 -tune animation -pix_fmt yuv420p -movflags +faststart")
    with subprocess.Popen([*command.split(), path], stdin=subprocess.PIPE) as ffmpeg:
        elapsed_seconds = 0.0
        written_count = 0
        for frame in frames:
            elapsed_seconds += frame.seconds
            repeat_count = round(elapsed_seconds * FRAME_RATE) - written_count
            if repeat_count > 0:
                ffmpeg.stdin.writelines([render_captioned(frame).tobytes()] * repeat_count)
                written_count += repeat_count


def write_gif(frames: list[Frame], path: Path) -> None:
    images = [render_terminal(frame, GIF_SIZE).quantize(32, dither=Image.Dither.NONE) for frame in frames]
    images[0].save(path, save_all=True, append_images=images[1:], duration=200, loop=0)
