#!/usr/bin/env python3
"""Records foodweb.mp4 and demo.gif from a fresh clone of the last commit.

Runs on Linux, and needs ffmpeg, pyte, Pillow and the DejaVu fonts.
"""
import codecs
import csv
import functools
import os
import pty
import re
import select
import subprocess
import tempfile
import termios
import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import pyte

from render import Frame, write_gif, write_video

OUTPUT_DIRECTORY = Path(__file__).resolve().parent
KEYSTROKE_SECONDS = 0.03
RESPONSE_SECONDS = 0.7
EVENT_PAUSE_SECONDS = 4
# Output that is followed by less idle time than this belongs to the same frame.
IDLE_SECONDS = 0.02


@dataclass(frozen=True)
class Scene:
    column_count: int
    row_count: int
    command: str
    # The caption until the screen matches `output_pattern`, and the caption while it does.
    intro_caption: str
    output_pattern: str
    output_caption: str
    final_seconds: float = 2.5
    # The lines entered at the program's prompts.
    responses: tuple[str, ...] = ()
    # The video pauses at the first event of each "event,species" key, and shows its caption.
    event_captions: dict[str, str] = field(default_factory=dict)
    # The steps that demo.gif shows.
    gif_steps: range = range(0)


RUN = "cargo run -q --"
SCENES = [
    Scene(80, 28, "cargo clean && cargo build",
          "foodweb runs two predator-prey simulations.\nFirst, a clean build.",
          "Finished", "The build has finished with no errors and no warnings.", 3),
    Scene(44, 16, f"{RUN} --seed 17 --delay 750",
          "The default run reads three input files:\nmanager.txt, aphids.txt and ladybugs.txt.",
          r"^Step \d+", "Each cell shows its number of aphids (gold),\nthen of ladybugs (red). ~ means more than 9.",
          event_captions={"killed,ladybugs": "an aphid killed a ladybug in the marked cell.",
                          "killed,aphids": "a ladybug killed an aphid in the marked cell.",
                          "born,aphids": "an aphid was born in the marked cell."},
          gif_steps=range(20, 58)),
    Scene(54, 19, f"{RUN} --seed 17 --delay 0 > animation.txt; tail -n 15 animation.txt",
          "Redirect the output to save the same run as plain text.",
          "Stopped", "The end of animation.txt: the last frame,\nand the reason why the run stopped.", 4),
    Scene(48, 16, f"{RUN} --seed 3 --life 20 --delay 600",
          "With --life, creatures need food.",
          r"^Step \d+", "Green dots are food. Aphids gain life by eating it, and\n"
                        "ladybugs by killing aphids. Every step costs 1 life."),
    Scene(63, 23, f"{RUN} --seed 3 --life 20 --steps 10 --every 10 --format creatures",
          "--format creatures prints a CSV row for each creature.",
          "step,species", "The last column is life, which starts at 20.\n"
                          "By step 10, the ladybugs have lost the most.", 6),
    Scene(52, 18, f"{RUN} --cells hex --edges wrap --size 16x12 --seed 1 --steps 20 --delay 450",
          "Another world: hexagonal cells, with wrapped edges.",
          r"^Step \d+", "Every second row is shifted, because the cells are hexagons.\n"
                        "Opposite edges are neighbours."),
    Scene(80, 26, f"{RUN} wator --size 77x20 --seed 1 --delay 350",
          "Wa-Tor prompts for its ten input values.\nEnter selects the default.",
          r"^Step \d+", "Sharks (>) eat tunas (~), and tunas eat algae (*).",
          responses=("80", "300", "700", "", "", "", "", "", "30", "1")),
    Scene(101, 34, f"{RUN} wator --no-input --size 400x200 --seed 1 --steps 90 --every 1 --delay 100",
          "A 400x200 ocean is larger than the window.",
          r"^Step \d+", "The ocean is drawn as a map of sharks (red),\ntunas (blue) and algae (green).",
          gif_steps=range(0, 90, 2)),
    Scene(80, 28, f"{RUN} sweep wator --shark-breed 10:40:10 --tuna-breed 6:12:3 --runs 400 --seed 1",
          "A sweep runs every combination of parameter values.",
          "Stability map", "The map gives the percentage of runs in which\nall three species survived 1,000 steps.", 7),
]


@functools.cache
def find_first_events(command: str) -> dict[str, dict[str, str]]:
    """Returns the first row of `--format events` for each "event,species" key."""
    output = subprocess.run(f"{command} --format events", shell=True, check=True, capture_output=True, text=True)
    rows = reversed(list(csv.DictReader(output.stdout.splitlines())))
    return {f"{row['event']},{row['species']}": row for row in rows}


def capture_frame(scene: Scene, screen: pyte.Screen, seconds: float) -> Frame:
    """Copies `screen`, and selects the caption from its content, so that the two always agree."""
    text = "\n".join(screen.display)
    has_output = re.search(scene.output_pattern, text, re.MULTILINE)
    header = re.match(r"Step (\d+)", text)
    step = int(header[1]) if header else None
    cells = [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]
    frame = Frame(cells, scene.output_caption if has_output else scene.intro_caption, seconds, step)
    for key, caption in scene.event_captions.items():
        event = find_first_events(scene.command)[key]
        if int(event["step"]) == step:
            return replace(frame, caption=f"Video paused. In step {step},\n{caption}",
                           seconds=EVENT_PAUSE_SECONDS, marked_cell=(int(event["x"]), int(event["y"])))
    return frame


def read_output(scene: Scene) -> Iterator[tuple[float, str]]:
    """Runs the scene's command on a pseudoterminal, and yields each burst of output with its time."""
    controller, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (scene.row_count, scene.column_count))
    environment = {**os.environ, "TERM": "xterm-256color", "LANG": "C.UTF-8"}
    process = subprocess.Popen(scene.command, shell=True, env=environment,
                               stdin=terminal, stdout=terminal, stderr=terminal)
    decoder = codecs.getincrementaldecoder("utf-8")()
    responses = list(scene.responses)
    burst = ""
    while True:
        has_exited = process.poll() is not None
        if select.select([controller], [], [], IDLE_SECONDS)[0]:
            burst += decoder.decode(os.read(controller, 65536))
        elif burst:
            yield time.monotonic(), burst
            if responses and burst.endswith("]: "):
                time.sleep(RESPONSE_SECONDS)
                os.write(controller, f"{responses.pop(0)}\n".encode())
            burst = ""
        elif has_exited:
            break
    os.close(controller)
    os.close(terminal)
    assert process.returncode == 0, scene.command


def record_scene(scene: Scene) -> list[Frame]:
    screen = pyte.Screen(scene.column_count, scene.row_count)
    stream = pyte.Stream(screen)
    frames = []
    for character in f"$ {scene.command}":
        stream.feed(character)
        frames.append(capture_frame(scene, screen, KEYSTROKE_SECONDS))
    frames.append(capture_frame(scene, screen, 2))

    stream.feed("\r\n")
    bursts = list(read_output(scene))
    end_times = [start_time for start_time, _ in bursts[1:]] + [bursts[-1][0] + scene.final_seconds]
    for (start_time, text), end_time in zip(bursts, end_times):
        # The only edit: cargo's messages do not show the temporary directory.
        stream.feed(text.replace(f"{Path.cwd().parent}/", ""))
        frames.append(capture_frame(scene, screen, end_time - start_time))
    return frames


def main() -> None:
    with tempfile.TemporaryDirectory() as directory:
        clone = Path(directory, "foodweb")
        subprocess.run(["git", "clone", "--quiet", OUTPUT_DIRECTORY.parents[1], clone], check=True)
        os.chdir(clone)
        subprocess.run(["cargo", "fetch", "--quiet"], check=True)
        recordings = [record_scene(scene) for scene in SCENES]

    write_video([frame for frames in recordings for frame in frames], OUTPUT_DIRECTORY / "foodweb.mp4")
    gif_frames = [frame for scene, frames in zip(SCENES, recordings)
                  for frame in frames if frame.step in scene.gif_steps]
    write_gif(gif_frames, OUTPUT_DIRECTORY / "demo.gif")


if __name__ == "__main__":
    main()
