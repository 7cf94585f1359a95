"""The installer changes nothing that is there. These tests run no pip."""

import runpy
import subprocess
import sys
from importlib import metadata, util
from pathlib import Path

import cv2
import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def commands(monkeypatch):
    called = []
    monkeypatch.setattr(subprocess, "call", lambda command: called.append(command) or 0)
    return called


@pytest.fixture
def no_opencv(monkeypatch):
    find_spec = util.find_spec
    monkeypatch.setattr(util, "find_spec", lambda name: None if name == "cv2" else find_spec(name))


def install():
    runpy.run_path(str(ROOT / "install.py"), run_name="__main__")


def test_requirements_give_pip_nothing_to_replace():
    assert all(line.startswith("#") for line in (ROOT / "requirements.txt").read_text().splitlines())


def test_an_existing_opencv_is_left_alone_even_if_old(commands, monkeypatch):
    install()
    monkeypatch.setattr(cv2, "__version__", "4.7.0")
    with pytest.raises(SystemExit, match=r"older than 4\.8\. Nothing was changed.*opencv"):
        install()
    assert commands == []


def test_a_missing_opencv_is_installed_beside_the_same_numpy(commands, no_opencv):
    with pytest.raises(SystemExit, match="0"):
        install()
    assert commands[0][-2:] == ["opencv-python-headless>=4.8", f"numpy=={metadata.version('numpy')}"]


def test_a_start_of_the_registry_s_copy_without_opencv_says_pip_s_command(no_opencv, tmp_path):
    (tmp_path / "__init__.py").write_bytes((ROOT / "__init__.py").read_bytes())
    with pytest.raises(ImportError, match=f"pip install opencv-python-headless numpy=={metadata.version('numpy')}$"):
        runpy.run_path(str(tmp_path / "__init__.py"))["comfy_entrypoint"]().send(None)


def test_a_start_without_opencv_says_the_command(no_opencv):
    with pytest.raises(ImportError) as error:
        runpy.run_path(str(ROOT / "__init__.py"))["comfy_entrypoint"]().send(None)
    assert str(error.value).endswith(f'"{sys.executable}" "{ROOT / "install.py"}"')
