"""ComfyUI's way in. Imports wait for the call, so that tools which merely import this folder need no ComfyUI."""

import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

WEB_DIRECTORY = "./web"


async def comfy_entrypoint() -> Any:
    if find_spec("cv2") is None:
        python, installer = f'"{sys.executable}"', Path(__file__).with_name("install.py")
        # The Registry's copy has no installer. With NumPy pinned, pip changes nothing that is there.
        pip = f"{' -s' * sys.flags.no_user_site} -m pip install opencv-python-headless numpy=={version('numpy')}"
        command = f'{python} "{installer}"' if installer.exists() else python + pip
        raise ImportError(f"Gen Through the Lens needs OpenCV. Run this, then restart ComfyUI: {command}")

    from .nodes import GenThroughTheLens

    return GenThroughTheLens()
