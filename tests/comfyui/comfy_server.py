"""A real ComfyUI, started for the tests and driven over its HTTP API."""

import json
import os
import shutil
import socket
import subprocess
import time
import urllib.error
import urllib.parse
import urllib.request
import uuid
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import torch

ROOT = Path(__file__).resolve().parents[2]
PACK_NAME = "gen-through-the-lens - copié (1)"
PATIENCE = 300  # s
DIRECTLY = urllib.request.build_opener(urllib.request.ProxyHandler({}))
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--enable-unsafe-swiftshader",  # WebGL without a GPU
]


def find_comfyui():
    places = [os.environ.get("COMFYUI_DIR"), ROOT.parent.parent, Path.home() / "comfy" / "ComfyUI"]
    return next((Path(place) for place in places if place and (Path(place) / "comfy" / "sd.py").is_file()), None)


def python_of(comfyui):
    candidates = [
        comfyui / venv / program for venv in (".venv", "venv") for program in ("bin/python", "Scripts/python.exe")
    ]
    return next((path for path in candidates if path.exists()), None)


class NodeError(Exception):
    """ComfyUI refused the graph, or a node raised."""


@dataclass(frozen=True)
class Node:
    """One of a node's outputs; the first unless indexed. `node(kind, ...)` nests into a graph."""

    kind: str
    inputs: dict
    slot: int = 0
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    def __getitem__(self, slot):
        return Node(self.kind, self.inputs, slot, self.id)


def node(kind, /, **inputs):
    return Node(kind, inputs)


class Server:
    def __init__(self, base, port, command=(), folder=None):
        self.base, self.url = base, f"http://127.0.0.1:{port}"
        self.input, self.output, self.models = base / "input", base / "output", base / "models"
        self.notes, self.warnings = [], []  # of the last run
        self.pid = None
        self._command, self._folder, self._process, self._info = command, folder, None, {}

    def start(self):
        with (log := self.base / "comfyui.log").open("w") as file:
            self._process = subprocess.Popen(self._command, cwd=self._folder, stdout=file, stderr=subprocess.STDOUT)
        self.pid, deadline = self._process.pid, time.monotonic() + PATIENCE
        while "To see the GUI" not in log.read_text(errors="replace"):
            assert self._process.poll() is None and time.monotonic() < deadline, log.read_text(errors="replace")
            time.sleep(0.2)
        assert self.request("/object_info/GTLShot"), log.read_text(errors="replace")

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait()

    def request(self, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, {"Content-Type": "application/json"})
        try:
            with DIRECTLY.open(request, timeout=PATIENCE) as reply:
                return json.loads(reply.read() or "null")
        except urllib.error.HTTPError as error:
            raise NodeError(error.read().decode()) from None

    def queue(self, prompt):
        reply = self.request("/prompt", {"prompt": prompt})
        if reply["node_errors"]:
            raise NodeError(json.dumps(reply["node_errors"]))
        return reply["prompt_id"]

    def wait(self, prompt_id):
        """The outputs of a queued prompt, by node."""
        deadline = time.monotonic() + PATIENCE
        while not (history := self.request(f"/history/{prompt_id}")):
            assert time.monotonic() < deadline, "ComfyUI did not finish"
            time.sleep(0.02)
        for kind, details in history[prompt_id]["status"]["messages"]:
            if kind == "execution_interrupted":
                raise NodeError(f"interrupted in {details['node_type']}")
            if kind == "execution_error":
                raise NodeError(f"{details['exception_message']}\n{''.join(details['traceback'][-4:])}")
        outputs = history[prompt_id]["outputs"]
        self.notes = [note for output in outputs.values() for note in output.get("gtl_notes", ())]
        self.warnings = [note for output in outputs.values() for note in output.get("gtl_warnings", ())]
        return outputs

    def prompt(self, *ends):
        """The API graph that leads to these nodes. Widgets that are not given take their defaults."""
        prompt = {}

        def add(value):
            if not isinstance(value, Node):
                return value
            if value.id not in prompt:
                inputs = self._defaults(value.kind) | {name: add(item) for name, item in value.inputs.items()}
                prompt[value.id] = {"class_type": value.kind, "inputs": inputs}
            return [value.id, value.slot]

        for end in ends:
            add(end)
        return prompt

    def _defaults(self, kind):
        if kind not in self._info:
            self._info |= self.request(f"/object_info/{urllib.parse.quote(kind)}")
        defaults = {}
        for name, (socket_type, *more) in self._info[kind]["input"]["required"].items():
            options = more[0] if more else {}
            choices = socket_type if isinstance(socket_type, list) else options.get("options")
            if "default" in options or choices:
                defaults[name] = options["default"] if "default" in options else choices[0]
        return defaults

    def run(self, *ends):
        return self.wait(self.queue(self.prompt(*ends)))

    def values(self, *outputs):
        """What these outputs carry, with dataclasses as dictionaries and arrays as tensors."""
        names = [f"{uuid.uuid4().hex}.pt" for _ in outputs]
        self.run(*(node("ProbeSave", value=output, name=name) for output, name in zip(outputs, names, strict=True)))
        return [torch.load(self.output / name, weights_only=True) for name in names]

    def value(self, output):
        return self.values(output)[0]

    def given(self, value):
        """A node whose output is this value."""
        name = f"{uuid.uuid4().hex}.pt"
        torch.save(value, self.input / name)
        return node("ProbeLoad", name=name)

    def image(self, pixels):
        """A node whose IMAGE is this uint8 picture or video."""
        return self.given(torch.tensor(pixels).reshape(-1, *pixels.shape[-3:]) / 255)


def _install(base):
    pack = base / "custom_nodes" / PACK_NAME
    for folder in ("gtl_core", "nodes", "web", "workflows", "subgraphs"):
        shutil.copytree(ROOT / folder, pack / folder, ignore=shutil.ignore_patterns("node_modules"))
    for file in ("__init__.py", "pyproject.toml"):
        shutil.copy(ROOT / file, pack)
    for probes in ("probe_pack", "device_probes"):
        shutil.copytree(Path(__file__).with_name(probes), base / "custom_nodes" / probes)
    for folder in ("input", "output", "user", "models"):
        (base / folder).mkdir(exist_ok=True)


@contextmanager
def running(comfyui, base, *flags, gpu=False, port=0):
    """ComfyUI with the pack installed, keeping all its files under `base`."""
    if not (base / "custom_nodes").exists():
        _install(base)
    if not port:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
    command = [python_of(comfyui), "main.py", "--listen", "127.0.0.1", "--port", str(port), "--disable-api-nodes"]
    command += ["--base-directory", base, "--database-url", "sqlite:///:memory:", *flags, *([] if gpu else ["--cpu"])]
    if front_end := os.environ.get("COMFYUI_FRONT_END"):
        command += ["--front-end-root", front_end]
    server = Server(base, port, command, comfyui)
    try:
        server.start()
        yield server
    finally:
        server.stop()
