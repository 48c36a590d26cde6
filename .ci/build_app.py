"""Builds the single-file app into dist/: python .ci/build_app.py"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("game", "solvers", "assets")


def modules(package: str) -> list[str]:
    """Most are imported only when they are first wanted, where PyInstaller does not look."""
    paths = (path.relative_to(ROOT).with_suffix("") for path in (ROOT / package).rglob("*.py"))
    return [".".join(path.parts).removesuffix(".__init__") for path in paths]


def main() -> None:
    options = ["--onefile", "--noconfirm", "--name", "oopy-arcade", "--specpath", "build"]
    options += ["--collect-data", "font_source_sans_pro", "--exclude-module", "tkinter"]
    for package in PACKAGES:  # as files too, since the code pane shows their source
        options += ["--add-data", f"{ROOT / package}{os.pathsep}{package}"]
    hidden = ["hw10_rectangula_tester", "assets", "font_source_sans_pro"]
    for module in hidden + modules("game") + modules("solvers"):
        options += ["--hidden-import", module]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, "main.py"], cwd=ROOT, check=True)


if __name__ == "__main__":
    main()
