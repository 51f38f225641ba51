"""How both commands start and stop, in real processes."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

LEXREL, LANGVEC = (Path(sys.executable).with_name(name) for name in ("lexrel", "langvec"))
HELP_FOR_EVERY_COMMAND = """
import contextlib, sys
from {package} import cli
for command in cli.COMMANDS:
    with contextlib.suppress(SystemExit):
        cli.main([command, "--help"])
print("loaded:", *sorted({{"numpy", "pandas", "torch", "transformers", "huggingface_hub"}} & sys.modules.keys()))
"""


@pytest.mark.parametrize("package", ["hf_lexrel", "hf_langvec"])
def test_help_loads_no_heavy_library(package):
    program = HELP_FOR_EVERY_COMMAND.format(package=package)
    lines = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    assert sum(line.startswith("usage:") for line in lines) >= 8
    assert lines[-1] == "loaded:"


def test_a_closed_pipe_ends_a_command_quietly():
    command = [LANGVEC, "features", *["hin"] * 50]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_ctrl_c_ends_a_command_quietly(tmp_path):
    os.mkfifo(tmp_path / "languages.txt")
    command = [LANGVEC, "features", "--input", tmp_path / "languages.txt"]
    # A shell starts background jobs with Ctrl-C ignored, and children inherit that.
    default_ctrl_c = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with (
        subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=default_ctrl_c) as process,
        open(tmp_path / "languages.txt", "w"),  # returns once the command is reading
    ):
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)


def test_a_missing_file_is_one_line_and_status_2():
    done = subprocess.run([LEXREL, "classify", "--input", "absent.tsv"], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (2, "", "lexrel: error: absent.tsv: no such file.\n")


def test_standard_input_is_read_like_a_file():
    command = [LANGVEC, "features", "--feature", "S_SOV", "--json"]
    piped = subprocess.check_output([*command, "--input", "-"], input="Language\r\nHindi\r\nnan\r\n".encode("utf-16"))
    assert piped == subprocess.check_output([*command, "Hindi", "nan"])


@pytest.mark.parametrize(("arguments", "is_changed"), [("['--help']", False), ("", True)])
def test_only_a_commands_own_process_has_its_garbage_collector_tuned(arguments, is_changed):
    program = f"""
import contextlib, gc
from hf_lexrel.cli import main
before = gc.get_threshold()
with contextlib.suppress(SystemExit):
    main({arguments})
print(gc.get_threshold() != before)
"""
    assert subprocess.check_output([sys.executable, "-c", program, "--help"], text=True).split()[-1] == str(is_changed)
