"""File names as text that can be stored and shown."""

# Python keeps each byte of a name that is not UTF-8 as a lone surrogate, which no UTF-8 file can hold.
AS_LATIN_1 = {0xDC00 + byte: byte for byte in range(0x80, 0x100)}


def printable(text: object) -> str:
    return str(text).translate(AS_LATIN_1)
