"""Scenes and commands as the text that a server takes, with the files that they name inside."""

from __future__ import annotations

import base64
import codecs
import json
import os
from pathlib import Path
from typing import Any, Iterator, Mapping

import numpy as np
import yaml

IMAGE = "image/png"
MESH = "model/obj"
FILE_KEYS = {"image": IMAGE, "mask": IMAGE, "flow_map": IMAGE, "source_map": IMAGE, "mesh": MESH}


def write_json(document: object) -> bytes:
    """It may hold NumPy's arrays and numbers, and a Path for an image or a mesh."""
    return json.dumps(document, default=plain_value, allow_nan=False).encode()


def plain_value(value: object) -> Any:
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    if isinstance(value, os.PathLike):
        path = Path(value)
        return data_url(path, MESH if path.suffix.lower() == ".obj" else IMAGE)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a {type(value).__name__} cannot be part of a scene or a command")


def data_url(path: Path, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(path.read_bytes()).decode()}"


def read_scene_file(path: Path) -> bytes:
    """Puts a data: URL in place of each path.

    The rest of the text stays as it is. So the server alone decides what it means, and the lines
    in its errors are those of the file.
    """
    saved = path.read_bytes()
    is_utf16 = saved.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = saved.decode("utf-16" if is_utf16 else "utf-8-sig")
        references = list(find_paths(text))
    except (UnicodeDecodeError, yaml.YAMLError):
        return saved  # The server says what is wrong with it.
    for scalar, media_type in reversed(references):
        url = data_url(path.parent / scalar.value, media_type)
        text = f'{text[:scalar.start_mark.index]}"{url}"{text[scalar.end_mark.index:]}'
    return text.encode()


def find_paths(text: str) -> Iterator[tuple[Any, str]]:
    # JSON may be indented with tabs, which PyYAML refuses.
    scanned = yaml.scan(text.replace("\t", " "))
    tokens = [token for token in scanned if not isinstance(token, yaml.AnchorToken)]
    for key, colon, value in zip(tokens, tokens[1:], tokens[2:]):
        is_pair = (key.id, colon.id, value.id) == ("<scalar>", ":", "<scalar>")
        if is_pair and key.value in FILE_KEYS and is_path(value):
            yield value, FILE_KEYS[key.value]


def is_path(scalar: Any) -> bool:
    is_null = scalar.plain and scalar.value in ("~", "null", "Null", "NULL")
    return not is_null and not scalar.value.startswith("data:")
