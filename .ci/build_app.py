"""Builds the single-file app into dist/: python .ci/build_app.py"""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from pkgutil import iter_modules

ROOT = Path(__file__).resolve().parents[1]
LEFT_OUT = {"antigravity", "ensurepip", "idlelib", "lib2to3", "this", "turtledemo", "venv"}
PACKAGES = ("game", "solvers", "assets")
FONTS = ("font_source_sans_pro", "fontpkg_ibm_plex_mono")


def modules(package: str) -> list[str]:
    """Most are imported only when they are first wanted, where PyInstaller does not look."""
    paths = (path.relative_to(ROOT).with_suffix("") for path in (ROOT / package).rglob("*.py"))
    return [".".join(path.parts).removesuffix(".__init__") for path in paths]


def standard_modules() -> list[str]:
    """A student's file may import any of them, or a part of one such as `unittest.mock`."""
    found = []
    for spec in filter(None, map(find_spec, sorted(sys.stdlib_module_names - LEFT_OUT))):
        parts = iter_modules(spec.submodule_search_locations or [])
        wanted = (part.name for part in parts if part.name not in ("__main__", "test", "tests"))
        found += [spec.name, *(f"{spec.name}.{name}" for name in wanted)]
    return found


def main() -> None:
    options = ["--onefile", "--noconfirm", "--name", "oopy-arcade", "--specpath", "build"]
    for font in FONTS:
        options += ["--collect-data", font]
    for package in PACKAGES:  # as files too, since the code pane shows their source
        options += ["--add-data", f"{ROOT / package}{os.pathsep}{package}"]
    options += ["--collect-submodules", "_pytest"]  # it imports its own plugins by name
    hidden = ["hw10_rectangula_tester", "assets", *FONTS, *standard_modules()]
    for module in hidden + modules("game") + modules("solvers"):
        options += ["--hidden-import", module]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, "main.py"], cwd=ROOT, check=True)


if __name__ == "__main__":
    main()
