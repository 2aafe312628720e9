"""Draws every level in every language, twelve to a sheet. Usage: contact_sheet.py FOLDER

Build build/unit/test_level_page first. The folder gets each level's picture too."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from harness import KARELC

ACROSS, DOWN = 3, 4
WIDTH, HEIGHT = 683, 384

if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        drawer = Path(KARELC).parent / "unit/test_level_page"
        status = subprocess.call([drawer], cwd=scratch, env=os.environ | {"CONTACT_SHEET": str(folder)})
    for language in ("cs", "en", "es"):
        levels = sorted(folder.glob(f"{language}-*.png"))
        for number, first in enumerate(range(0, len(levels), ACROSS * DOWN), 1):
            sheet = Image.new("RGB", (ACROSS * WIDTH, DOWN * HEIGHT), "white")
            for place, level in enumerate(levels[first : first + ACROSS * DOWN]):
                sheet.paste(Image.open(level).reduce(2), (place % ACROSS * WIDTH, place // ACROSS * HEIGHT))
            sheet.save(folder / f"sheet-{language}-{number}.png")
    sys.exit(status)
