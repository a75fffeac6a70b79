"""How heavy the atlas of a large campaign is, and how soon the map follows its slider.

python -m tests.benchmarks.atlas [JOURNAL]
"""

import sys
import tempfile
import time
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from statistics import median

from tests.browser import DESKTOP, chromium, find_browser
from warsim import Campaign
from warsim.cli.main import run

STEADINGS, SEASONS = 1000, 40
SLIDE = """async () => {
  const slider = document.getElementById("season");
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const times = [];
  for (let season = Number(slider.max) - 1; season >= 0; season--) {
    await painted();
    const start = performance.now();
    slider.value = season;
    slider.dispatchEvent(new Event("input"));
    await painted();
    times.push(performance.now() - start);
  }
  return times;
}"""


def warsim(*args):
    start = time.perf_counter()
    with redirect_stdout(StringIO()):
        assert run([*map(str, args)]) == 0
    return time.perf_counter() - start


def large_campaign(folder):
    world, journal = folder / "large.toml", folder / "large.warsim"
    warsim("world", "generate", "--steadings", STEADINGS, "--seed", 1, "-o", world)
    with Campaign.new(world, journal, seed=1) as campaign:
        campaign.advance(SEASONS)
    return journal


def main(folder):
    journal = sys.argv[1] if sys.argv[1:] else large_campaign(folder)
    for name, options in (("players.html", ["--players"]), ("atlas.html", [])):
        seconds = warsim("atlas", "-j", journal, "-o", folder / name, *options)
        print(f"{name}: {(folder / name).stat().st_size / 1e6:.2f} MB, drawn in {seconds:.1f} s")
    if not find_browser():
        print("The slider was not timed: there is no Chromium.")
        return
    with chromium() as browser:
        page = browser.new_page(viewport=DESKTOP)
        start = time.perf_counter()
        page.goto((folder / "atlas.html").as_uri())
        page.wait_for_selector("#panel h2")
        print(f"It opens in {time.perf_counter() - start:.1f} s")
        times = page.evaluate(SLIDE)
        print(f"A step of the slider: {median(times):.0f} ms, and at worst {max(times):.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
