"""What holds for every node of the pack, so that no node has to remember it."""

import inspect
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from numbers import Real
from threading import Event
from typing import Any

import comfy.memory_management
import comfy.model_management
import psutil
from comfy_api.latest import io

from ...gtl_core import InputError, Scene, Shot
from ...gtl_core.host import Cancelled, Host, hosted_by
from ...gtl_core.notes import Note
from ...gtl_core.shot.chain import check_complete, continue_chain, warnings_of
from .feedback import add_notes
from .sockets import PointSocket, SceneSocket, ShotSocket

MOST_CHOICES_SHOWN = 12
PLAIN_OUTPUTS = ("INT", "FLOAT", "STRING")

# ComfyUI heads an error with its class's module, which for a pack is the path that it is installed at.
# It leaves out the module of a built-in.
InputError.__module__ = "builtins"


def guarded(node: Any) -> type[io.ComfyNode]:
    """The node, with linked widgets checked, Cancel heard, and its shots' chains whole."""

    class Guarded(node):
        @classmethod
        def execute(cls, **inputs: Any) -> io.NodeOutput:
            schema = cls.define_schema()
            _check_widgets(node, schema, inputs)
            with _hosted_by_comfyui():
                notes = _settle_shot(schema, inputs)
                result = super().execute(**inputs)
            if isinstance(shot := inputs.get("shot"), Shot):
                _pass_on(shot, schema, result)
                add_notes(result, notes)
            return result

    Guarded.__name__ = Guarded.__qualname__ = node.__name__
    return Guarded


@contextmanager
def _hosted_by_comfyui() -> Iterator[None]:
    over = Event()  # ComfyUI clears its own flag at once, while the node's other threads may still be working

    def is_cancelled() -> bool:
        return over.is_set() or comfy.model_management.processing_interrupted()

    def release_memory(amount: int) -> None:
        """ComfyUI fills spare memory with the results of earlier runs."""
        comfy.memory_management.extra_ram_release(psutil.virtual_memory().available + amount)

    try:
        with hosted_by(Host(is_cancelled, release_memory)):
            yield
    except BaseException as error:
        over.set()
        if isinstance(error, Cancelled):
            comfy.model_management.interrupt_current_processing(False)
            raise comfy.model_management.InterruptProcessingException from None
        raise


def _check_widgets(node: Any, schema: io.Schema, inputs: Mapping[str, Any]) -> None:
    """ComfyUI checks a widget's value only if it was typed. One that arrives by a link can be anything."""
    own = [name for name in inspect.getfullargspec(node.validate_inputs).args[1:] if name in inputs]
    if own and (verdict := node.validate_inputs(**{name: inputs[name] for name in own})) is not True:
        raise InputError(verdict or f"The value of {' or '.join(own)} is not valid. Choose another.")
    for widget in schema.inputs:
        value = inputs.get(widget.id)
        if widget.id in own or (value is None and widget.optional):
            continue
        if isinstance(widget, io.Combo.Input):
            _check_choice(widget, value)
        elif isinstance(widget, io.Int.Input | io.Float.Input):
            _check_number(widget, value)
        elif isinstance(widget, io.String.Input) and not isinstance(value, str):
            raise InputError(f"{widget.id} is {_shown(value)}, which is not text. Check what is linked to it.")


def _check_choice(widget: io.Combo.Input, value: Any) -> None:
    chosen = value if widget.multiselect and isinstance(value, list) else [value]
    if all(isinstance(each, str | int) and each in widget.options for each in chosen):
        return
    listed = ", ".join(repr(option) for option in widget.options[:MOST_CHOICES_SHOWN]) or "nothing yet"
    more = " and more" if len(widget.options) > MOST_CHOICES_SHOWN else ""
    raise InputError(
        f"{widget.id} is {_shown(value)}, which is not in its list: {listed}{more}. Check what is linked to it."
    )


def _check_number(widget: io.Int.Input | io.Float.Input, value: Any) -> None:
    least = -math.inf if widget.min is None else widget.min
    greatest = math.inf if widget.max is None else widget.max
    whole = isinstance(widget, io.Int.Input)
    is_number = isinstance(value, Real) and abs(value) != math.inf
    if not is_number or not least <= value <= greatest or (whole and value % 1):
        raise InputError(
            f"{widget.id} is {_shown(value)}, but must be a {'whole ' if whole else ''}number "
            f"from {least:,} to {greatest:,}. Check what is linked to it."
        )


def _shown(value: Any) -> str:
    return repr(value)[:80] if isinstance(value, str | int | float | None) else f"a {type(value).__name__}"


def _settle_shot(schema: io.Schema, inputs: dict[str, Any]) -> list[Note]:
    """Where a chain ends, it must be complete, and is matched to the scene. A picked point goes back into the chain."""
    shot, scene = inputs.get("shot"), inputs.get("scene")
    if not isinstance(shot, Shot) or _only_passes_it_on(schema):
        return []
    check_complete(shot)
    if not isinstance(scene, Scene) or any(output.io_type == PointSocket.io_type for output in schema.outputs):
        return []
    inputs["shot"], notes = scene.matched(shot)
    return notes


def _pass_on(shot: Shot, schema: io.Schema, result: io.NodeOutput) -> None:
    step = schema.display_name
    result.args = tuple(continue_chain(shot, each, step) if isinstance(each, Shot) else each for each in result.args)
    if _films_the_shot(schema):
        add_notes(result, warnings_of(shot))


def _only_passes_it_on(schema: io.Schema) -> bool:
    return {output.io_type for output in schema.outputs} - {SceneSocket.io_type} == {ShotSocket.io_type}


def _films_the_shot(schema: io.Schema) -> bool:
    """Until a node renders or saves a shot, a later move may still settle what an earlier one lacks."""
    kinds = [output.io_type for output in schema.outputs]
    return schema.is_output_node or any(kind not in PLAIN_OUTPUTS and not kind.startswith("GTL_") for kind in kinds)
