"""Names for content, by which caches know it."""

import hashlib

import numpy as np


def digest(*parts: object) -> str:
    """Parts are arrays, nested lists, or values whose repr is their content."""
    hasher = hashlib.sha256()
    for part in parts:
        if isinstance(part, np.ndarray):
            hasher.update(f"{part.dtype}{part.shape}".encode())
            hasher.update(np.ascontiguousarray(part + 0.0 if part.dtype == float else part).data)  # -0.0 is 0.0
        else:
            hasher.update(f"<{digest(*part) if isinstance(part, list) else repr(part)}>".encode())
    return hasher.hexdigest()[:32]
