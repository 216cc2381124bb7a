"""What becomes of the folder when a run is repeated, fails or is interrupted."""

import json
import os
import pty
import re
import resource
import select
import signal

import numpy as np

from program import PATIENCE_SECONDS, ProgramTest


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def names_in(folder):
    return sorted(name for name in os.listdir(folder) if not name.startswith("."))


def limit_files_to(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


class Folder(ProgramTest):
    def test_a_run_without_a_terminal_is_quiet_and_writes_three_formats(self):
        self.assertEqual(self.sluice("--ticks 2 --fields dye"), "")
        self.assertEqual(names_in(self.out), ["dye.npy", "dye.png", "dye.vti", "probes.csv"])

    def test_a_second_run_removes_all_of_the_first_and_nothing_else(self):
        self.sluice("--ticks 6 --every 0.02")
        (self.out / "notes.txt").write_text("mine")
        stderr = self.sluice("--ticks 1 --every 0.02 --fields dye --formats npy")
        self.assertRegex(stderr, r"replaced the \d+ files of an earlier run")
        self.assertEqual(
            names_in(self.out),
            ["dye.npy", "dye_000000.npy", "dye_000001.npy", "notes.txt", "probes.csv"],
        )

    def test_someone_elses_file_is_refused_before_the_run(self):
        self.out.mkdir()
        for name in ("dye.png", "dye_000900.vti", "probes.csv"):
            (self.out / name).write_text("mine")
            stderr = self.sluice("--seconds 1e9 --every 1e9", status=1)
            self.assertIn(f"out/{name} is in the way", stderr)
            self.assertEqual(os.listdir(self.out), [name])
            (self.out / name).unlink()

    def test_a_series_that_no_disk_holds_is_refused_before_the_run(self):
        stderr = self.sluice("--ticks 1000000000 --every 0.02 --set dye_cells=[800,600]", status=1)
        self.assertRegex(stderr, r"need at least [\d.]+ MB, and out has [\d.]+ MB free")
        self.assertEqual(os.listdir(self.out), [])

    def test_a_failed_write_leaves_earlier_results_and_no_part_of_a_file(self):
        self.sluice("--ticks 2")
        earlier = files_in(self.out)
        for number, extension in enumerate(("npy", "png", "vti", "csv"), 1):
            arguments = f"--ticks 3 --formats {extension}"
            stderr = self.sluice(arguments, status=1, preexec_fn=limit_files_to(200))
            self.assertIn(f"write out/unfinished-{number}/dye.{extension}: File too large", stderr)
            self.assertEqual(files_in(self.out), earlier)
            self.assertEqual(os.listdir(self.out / f"unfinished-{number}"), ["probes.csv"])

    def test_a_table_that_cannot_grow_ends_the_run(self):
        stderr = self.sluice("--ticks 1000000000", status=1, preexec_fn=limit_files_to(200))
        self.assertIn("probes.csv: File too large", stderr)
        self.assertEqual(os.listdir(self.out), [])

    def test_a_run_that_fails_keeps_its_rows_and_its_series(self):
        (self.folder / "do.jsonl").write_text('{"tick": 3, "op": "remove", "name": "none"}')
        arguments = "--ticks 9 --every 0.04 --commands do.jsonl --fields dye --formats vti"
        self.assertIn("so far are in out/unfinished-1", self.sluice(arguments, status=2))
        kept = files_in(self.out / "unfinished-1")
        self.assertEqual(set(kept), {"dye.pvd", "dye_000000.vti", "dye_000001.vti", "probes.csv"})
        self.assertEqual(kept["probes.csv"].count(b"\n"), 3)


class Terminal(ProgramTest):
    def read_until(self, screen, pattern):
        shown = b""
        while not re.search(pattern, shown):
            self.assertTrue(select.select([screen], [], [], PATIENCE_SECONDS)[0], shown)
            shown += os.read(screen, 4096)

    def test_an_interrupt_ends_the_bar_and_keeps_both_runs_results(self):
        self.sluice("--ticks 2")
        earlier = files_in(self.out)
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        process = self.start(
            "--seconds 1e6",
            stderr=terminal,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.read_until(screen, rb"\r\[ +\] +0% +0\.02 of 1000000\.00 s +[\d:]+ left")
        process.send_signal(signal.SIGINT)
        self.read_until(screen, rb"\r\x1b\[Ksluice: interrupted after tick \d+")
        stdout, _ = process.communicate(timeout=PATIENCE_SECONDS)

        self.assertEqual(process.returncode, -signal.SIGINT)
        self.assertEqual(files_in(self.out), earlier)
        kept = self.out / "unfinished-1"
        rows = (kept / "probes.csv").read_text().splitlines()
        self.assertEqual(len(rows), 1 + json.loads(stdout)["tick"])
        self.assertGreater(np.load(kept / "dye.npy").max(), 1)
