"""What a trial leaves out of a report."""

import pytest

from gtl_training.trial.report import without_paths


@pytest.mark.parametrize(
    ("message", "shared"),
    [
        (r"File path: C:\Users\Jo Smith\ComfyUI\a.safetensors", "File path: (a path)"),
        ("No such file: '/home/jo smith/a.png'. Try again.", "No such file: '(a path)'. Try again."),
        (r"Cannot read 'D:\\Jo's films\\a.png' now", "Cannot read '(a path)' now"),
        ("Saved to ~/films/a.mp4\nIt is 2 s long.", "Saved to (a path)\nIt is 2 s long."),
        (r"Lost \\studio\share\a.png", "Lost (a path)"),
        ('Refused by "https://jo:secret@studio.example/a"', 'Refused by "(a path)"'),
        (r"Value not in list (lora_name: 'Client X\a.safetensors')", "Value not in list (lora_name: '(a path)')"),
    ],
)
def test_paths_are_left_out(message, shared):
    assert without_paths(message) == shared


@pytest.mark.parametrize("message", ["At f/2.8, 1/2 of it is sharp.", "It turns 20°/s, and/or 3 / 4 of that."])
def test_other_slashes_stay(message):
    assert without_paths(message) == message
