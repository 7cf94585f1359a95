"""Connecting a GTL Steer that has no model wire, as a person would if the sampler were not shut in a subgraph."""

from typing import Any

from .wiring import Wiring

Link = list[Any]  # a node's id, and the number of one of its outputs
Socket = tuple[str, str]  # a node's id, and the name of one of its inputs

MODEL_OUTPUT, SIDE_OUTPUTS = 0, {"width": 2, "height": 3}  # of GTL Steer


def plug_in(prompt: dict[str, Any], wiring: Wiring, steer: str) -> None:
    """Puts it on the model's wire of the first sampler that its start_image leads to, and has it shape that take.

    A graph that leaves a doubt is not changed, and the node then asks for its wires.
    """
    onward = wiring.after([steer])
    samplers = {key for key in onward & wiring.running if wiring.source(key, "latent_image")}
    first = {key for key in samplers if wiring.before([key]) & samplers == {key}}
    takers = {wiring.source(key, "guider") or key for key in first}
    leading = wiring.before(first)
    model = _only_link(wiring, takers, "model")
    vae = _only_link(wiring, {steer}, "vae") or _only_link(wiring, leading & onward & wiring.given({"IMAGE"}), "vae")
    if not (model and vae):
        return

    sides = {} if wiring.nodes[steer].inputs.keys() & SIDE_OUTPUTS else _sides(wiring, leading, steer)
    resized = {socket: [steer, SIDE_OUTPUTS[side]] for side, (_, sockets) in sides.items() for socket in sockets}
    if {model[0], vae[0]} & wiring.after([steer, *(key for key, _ in resized)]):
        return  # it would make a circle
    prompt[steer]["inputs"] |= {"model": model, "vae": vae} | {side: given for side, (given, _) in sides.items()}
    for (key, name), link in (resized | {(key, "model"): [steer, MODEL_OUTPUT] for key in takers}).items():
        prompt[key]["inputs"][name] = link


def _only_link(wiring: Wiring, keys: set[str], name: str) -> Link | None:
    """What all of these nodes that have this input are given there, if they agree."""
    links = {tuple(wiring.nodes[key].inputs[name]) for key in keys if wiring.source(key, name)}
    return list(links.pop()) if len(links) == 1 else None


def _sides(wiring: Wiring, leading: set[str], steer: str) -> dict[str, tuple[Any, list[Socket]]]:
    """The width and the height that the graph asks for, each with the inputs that are given it."""
    sizers = [key for key in leading if {*SIDE_OUTPUTS, "length"} <= wiring.nodes[key].inputs.keys()]
    if len(sizers) != 1:
        return {}
    sides, earlier, later = {}, wiring.before([steer]), wiring.after([steer])
    for side in SIDE_OUTPUTS:
        key, name = sizers[0], side
        for _ in wiring.nodes:  # LTX begins at half the size that is asked for
            if not (source := wiring.source(key, name)) or not wiring.source(source, "values.a"):
                break
            key, name = source, "values.a"
        given, source = wiring.nodes[key].inputs[name], wiring.source(key, name)
        if source and (source in later or wiring.nodes[source].kind.startswith("GTL")):
            return {}  # it has the shot's shape already
        sockets = [socket for socket in wiring.takers(given) if socket[0] not in earlier] if source else [(key, name)]
        sides[side] = given, sockets
    return {} if sides["width"][1] == sides["height"][1] else sides
