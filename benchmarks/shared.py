"""What the benchmarks share: running a program, and writing gardens."""
import argparse
import os
import subprocess
import time
from pathlib import Path

NO_PROOF = 3


def parser_with_program(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("nowruz", type=Path, help="the program")
    return parser


def parser_with_data(description: str | None) -> argparse.ArgumentParser:
    parser = parser_with_program(description)
    parser.add_argument("data", type=Path, help="the reference data, with official/ and cases/maps/")
    return parser


def run(*command: object) -> tuple[str, float, int]:
    """Its output, its seconds, and its peak memory in MiB."""
    started = time.monotonic()
    with subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        assert child.stdout
        output = child.stdout.read().decode()
        _, status, usage = os.wait4(child.pid, 0)
    assert os.waitstatus_to_exitcode(status) in (0, NO_PROOF), command
    return output, time.monotonic() - started, usage.ru_maxrss // 1024


def write_garden(path: Path, rows: list[str]) -> Path:
    path.write_text(f"{len(rows)} {len(rows[0])}\n" + "\n".join(rows) + "\n")
    return path


def from_map(nowruz: Path, source: Path, folder: Path) -> Path:
    garden = folder / source.stem
    garden.write_text(run(nowruz, "import", source)[0])
    return garden
