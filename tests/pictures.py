"""One picture, saved in each way that cameras and editors save them."""

import numpy as np
from PIL import ExifTags, Image

PICTURE_KINDS = "RGBA", "grey", "grey with alpha", "16-bit", "palette", "CMYK", "EXIF-rotated"


def save_picture(rgb, kind, folder):
    """The file, and the RGB that a viewer shows for it."""
    image, options, suffix = Image.fromarray(rgb), {}, ".png"
    seen = image.convert("L") if kind.startswith(("grey", "16")) else image.quantize() if kind == "palette" else image
    if kind == "16-bit":
        image = Image.fromarray(np.array(seen).astype(np.uint16) * 257)
    elif kind == "EXIF-rotated":
        (exif := Image.Exif())[ExifTags.Base.Orientation] = 6
        image, suffix = image.rotate(90, expand=True), ".JPG"
        options = {"exif": exif, "quality": 100, "subsampling": 0}
    elif kind == "CMYK":
        image, suffix, options = image.convert("CMYK"), ".jpg", {"quality": 100}
    else:
        image = seen.convert({"RGBA": "RGBA", "grey with alpha": "LA"}.get(kind, seen.mode))
    image.save(path := folder / f"phöto {kind}{suffix}", **options)
    return path, np.array(seen.convert("RGB"))
