"""ComfyUI's HTTP interface. Nothing is sent to any other address: no proxy is used, and no redirect is followed."""

import json
import time
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlsplit

import requests

from gtl_core import InputError

TIMEOUT = 120  # s; a server that is loading a large model is slow to answer
POLL_INTERVAL = 0.25  # s


@dataclass(frozen=True)
class FinishedRun:
    outputs: dict[str, dict[str, Any]]  # what each node showed, by its id
    seconds: float
    error: str | None = None
    failed_node: str | None = None


class Client:
    def __init__(self, address: str) -> None:
        self.address = (address if "://" in address else f"http://{address}").split("#")[0].rstrip("/")
        if urlsplit(self.address).scheme not in ("http", "https"):
            raise InputError(f"{address} is not a web address. Give the one at which you open ComfyUI in a browser.")
        self._session = requests.Session()
        self._session.trust_env = False

    def _send(self, method: str, path: str, **options: Any) -> requests.Response:
        try:
            return self._session.request(method, self.address + path, timeout=TIMEOUT, allow_redirects=False, **options)
        except requests.RequestException as error:
            raise InputError(
                f"Nothing answers at {self.address} ({type(error).__name__}). "
                "Start ComfyUI, and give the address at which you open it in a browser."
            ) from None

    def _json(self, method: str, path: str, statuses: tuple[int, ...] = (200,), **options: Any) -> Any:
        reply = self._send(method, path, **options)
        if reply.status_code not in statuses or "json" not in reply.headers.get("Content-Type", ""):
            raise InputError(
                f"{self.address}{path} did not answer as ComfyUI does (status {reply.status_code}). "
                "Give ComfyUI's own address, not that of a page that redirects or asks you to log in."
            )
        return reply.json()

    def get(self, path: str) -> Any:
        return self._json("GET", path)

    def blueprints(self, module: str) -> dict[str, Any]:
        """Those of one pack, by title."""
        listed = self.get("/global_subgraphs").items()
        keys = {entry["name"]: key for key, entry in listed if entry["info"]["node_pack"] == module}
        return {title: json.loads(self.get(f"/global_subgraphs/{quote(key)}")["data"]) for title, key in keys.items()}

    def upload(self, name: str, picture: bytes) -> str:
        """Gives the name by which Load Image finds it."""
        return self._json("POST", "/upload/image", files={"image": (name, picture)})["name"]

    def download(self, file: dict[str, str]) -> bytes:
        """`file` is as a node lists it: its filename, subfolder and type."""
        reply = self._send("GET", "/view", params=file)
        if reply.status_code != 200:
            raise InputError(f"ComfyUI did not give {file['filename']} (status {reply.status_code}). Run this again.")
        return reply.content

    def run(self, graph: dict[str, Any]) -> FinishedRun:
        """Queues a graph and waits for it. If this is interrupted, that graph is cancelled, and no other."""
        reply = self._json("POST", "/prompt", (200, 400), json={"prompt": graph})
        if "prompt_id" not in reply:
            return FinishedRun({}, 0, _refusal(reply))
        try:
            if reply["node_errors"]:  # ComfyUI would run just those outputs that are valid
                self._cancel(reply["prompt_id"])
                return FinishedRun({}, 0, _refusal(reply))
            return self._wait(reply["prompt_id"])
        except KeyboardInterrupt:
            self._cancel(reply["prompt_id"])
            raise

    def _cancel(self, prompt_id: str) -> None:
        self._send("POST", "/queue", json={"delete": [prompt_id]})
        self._send("POST", "/interrupt", json={"prompt_id": prompt_id})

    def _wait(self, prompt_id: str) -> FinishedRun:
        while self._is_queued(prompt_id):
            time.sleep(POLL_INTERVAL)
        entry = self.get(f"/history/{prompt_id}").get(prompt_id)
        if entry is None:
            return FinishedRun({}, 0, "The take was removed from ComfyUI's queue, or ComfyUI was restarted.")
        events = dict(entry["status"]["messages"])
        times = [event["timestamp"] / 1000 for event in events.values()]
        outputs, seconds = entry["outputs"], max(times) - min(times)
        if failure := events.get("execution_error"):
            message = f"{failure['node_type']}: {failure['exception_message'].strip()}"
            return FinishedRun(outputs, seconds, message, failure["node_id"])
        return FinishedRun(
            outputs, seconds, "The take was cancelled in ComfyUI." if "execution_interrupted" in events else None
        )

    def _is_queued(self, prompt_id: str) -> bool:
        queue = self.get("/queue")
        return any(item[1] == prompt_id for item in queue["queue_running"] + queue["queue_pending"])


def _refusal(reply: dict[str, Any]) -> str:
    reasons = [
        f"{node['class_type']}: {error['message']} ({error['details']})"
        for node in reply.get("node_errors", {}).values()
        for error in node["errors"]
    ]
    return "ComfyUI refused the graph. " + ("; ".join(reasons) or reply["error"]["message"])
