"""Files and their contents. The package reads files, and writes none."""

import os
from pathlib import Path
from typing import TypeAlias

from ._arguments import wrong_type
from ._core import MAX_FILE_BYTES

FilePath: TypeAlias = str | os.PathLike[str]


def path_of(name: str, path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise wrong_type(name, "a path", path)
    return Path(path)


def read(path: Path) -> bytes:
    with path.open("rb") as file:
        contents = file.read(MAX_FILE_BYTES + 1)
    if len(contents) > MAX_FILE_BYTES:
        raise ValueError(f"{path}: it is over {MAX_FILE_BYTES >> 20} MiB, more than any input needs")
    return contents


def encoded(name: str, text: object) -> bytes:
    if not isinstance(text, str | bytes):
        raise wrong_type(name, "str or bytes", text)
    # The reader names the place of a character that is not UTF-8.
    return text.encode(errors="surrogatepass") if isinstance(text, str) else text
