"""make pictures: photographs the studio for the README. Usage: picture_of_studio.py FILE"""

import os
import sys
import tempfile
from pathlib import Path

from desktop import Window, screen
from harness import EXAMPLES, KARELC, write

LEVEL = "08-stairs"

if __name__ == "__main__":
    picture = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder, screen() as display:
        os.chdir(folder)
        solution = (EXAMPLES / "course/karel" / LEVEL / "solution.karel").read_text().splitlines(keepends=True)
        write(f"no-name/course/{LEVEL}.karel", "".join(line for line in solution if line[0] != ";").lstrip())
        window = Window(display, KARELC, "edit", LEVEL, KARELC_HOME=folder, LANGUAGE="en")
        window.zone("text")
        window.keys("ctrl+Home", *["Down"] * 10, "End", "F8")
        window.press("Stay here")
        window.press("Restart")
        window.click(*window.zone("go back").at(1.5))
        window.shows("paused at step 0")
        window.picture().save(picture, optimize=True)
        window.process.kill()
