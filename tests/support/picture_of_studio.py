"""make pictures: photographs the studio for the README. Usage: picture_of_studio.py FILE"""

import os
import sys
import tempfile
from pathlib import Path

from desktop import Window, screen
from harness import KARELC, write

LEVEL = "03-four-corners"

# It is half done, so that the path and what the goal still wants both show.
PROGRAM = "REPEAT 2\n  REPEAT 3\n    STEP\n  END\n  PUT\n  LEFT\nEND\n"

if __name__ == "__main__":
    picture = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder, screen() as display:
        os.chdir(folder)
        write(f"no-name/course/{LEVEL}.karel", PROGRAM)
        write("no-name/progress.ini", f"stars karel/{LEVEL}: 1\n")
        window = Window(display, KARELC, "edit", LEVEL, KARELC_HOME=folder, LANGUAGE="en")
        window.zone("text")
        window.keys("ctrl+Home", "Down", "Down", "End")
        window.click(*window.zone("go back").at(1.5))
        window.shows("paused at step 0")
        window.picture().save(picture, optimize=True)
        window.process.kill()
