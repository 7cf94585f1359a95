"""Gives a ComfyUI the one package that it may lack, OpenCV, and changes none that it has.

Run it with ComfyUI's own Python; ComfyUI-Manager does so for a git clone. requirements.txt cannot do this job:
OpenCV's four distributions share one `cv2` folder, and pip does not count one of them as another.
"""

import shutil
import subprocess
import sys
from importlib import metadata, util

OLDEST = (4, 8)
REQUIREMENT = "opencv-python-headless>=4.8"


def installed_version(name: str) -> str | None:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return None


def install_command(*requirements: str) -> list[str]:
    """With NumPy pinned as it is, so that the resolver picks an OpenCV that suits it."""
    numpy = installed_version("numpy")
    arguments = ["--only-binary", ":all:", *requirements, *([f"numpy=={numpy}"] if numpy else [])]
    python = [sys.executable, *(["-s"] if sys.flags.no_user_site else [])]
    if util.find_spec("pip"):
        return [*python, "-m", "pip", "install", *arguments]
    if util.find_spec("uv"):
        return [*python, "-m", "uv", "pip", "install", "--python", sys.executable, *arguments]
    if uv := shutil.which("uv"):
        return [uv, "pip", "install", "--python", sys.executable, *arguments]
    sys.exit(f'This Python has neither pip nor uv. Run "{sys.executable}" -m ensurepip, then run install.py again.')


def check_existing() -> None:
    """Other packs may depend on the OpenCV that is there, so an unfit one is reported and left to its owner."""
    try:
        import cv2

        version = cv2.__version__
    except (ImportError, AttributeError) as error:
        sys.exit(
            f"OpenCV is installed but does not load ({error}). Nothing was changed. "
            "Repair it, or uninstall every opencv package and run install.py again."
        )
    if tuple(int(part) for part in version.split(".")[:2]) < OLDEST:
        names = [distribution.name for distribution in metadata.distributions()]
        upgrades = [f"{name}>=4.8" for name in names if name and name.replace("_", "-").startswith("opencv-")]
        command = install_command(*upgrades or [REQUIREMENT])
        shown = " ".join(f'"{word}"' if set(word) & set(" >") else word for word in command)
        sys.exit(f"OpenCV {version} is older than 4.8. Nothing was changed. To upgrade it, run: {shown}")
    print(f"OpenCV {version} is already installed. Nothing was changed.")


def main() -> None:
    # The portable ComfyUI for Windows starts with -s, and so cannot see packages in the user's own folder.
    if "python_embeded" in sys.executable and not sys.flags.no_user_site:
        sys.exit(subprocess.call([sys.executable, "-s", __file__]))
    if util.find_spec("cv2"):
        check_existing()
    else:
        sys.exit(subprocess.call(install_command(REQUIREMENT)))


if __name__ == "__main__":
    main()
