"""Notes are sentences for a person. Most say what was assumed; a warning says what they asked for and did not get."""


class WarningNote(str):
    """Says what was dropped or bent, and what to do about it. It is a string, so it goes wherever a note goes."""
