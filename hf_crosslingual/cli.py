"""What the two commands share: dispatch to one module a subcommand, and the way that they end."""

import argparse
import atexit
import gc
import importlib
import io
import json
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from . import __version__
from .errors import InputError, MissingExtraError
from .options import in_command

BAD_INPUT, INTERRUPTED, CLOSED_PIPE, TERMINATED = 2, 130, 141, 143
_YOUNG_PASSES_TO_A_FULL_ONE = 1_000  # of the garbage collector
_PACKAGES = ("hf_crosslingual", "hf_lexrel", "hf_langvec")


def print_json(record: Any) -> None:
    """Print one JSON object on one line, with words left readable."""
    print(json.dumps(record, ensure_ascii=False))


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"found {text}, expected a number above 0")
    return int(text)


def fraction(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise argparse.ArgumentTypeError(f"found {text}, expected a number from 0 to 1")
    return float(text)


def build_parser(
    program: str, description: str, package: str, commands: Mapping[str, str], loaded: Sequence[str]
) -> argparse.ArgumentParser:
    """List every command, but import only the `loaded` ones from `package.commands`."""
    parser = argparse.ArgumentParser(prog=program, description=description)
    parser.add_argument("--version", action="version", version=f"{program} (hf-crosslingual {__version__})")
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in commands.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name in loaded:
            module = importlib.import_module(f"{package}.commands.{name}")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    return parser


def run_command(
    program: str, description: str, package: str, commands: Mapping[str, str], argv: Sequence[str] | None
) -> int:
    """Run the command that `argv` names, and return the exit status."""
    arguments = list(sys.argv[1:] if argv is None else argv)

    if argv is None:  # the process is the command's own, and not that of a program that calls it
        # Importing torch makes many objects that live to the end. Searching them for garbage slows a short command.
        gc.set_threshold(*gc.get_threshold()[:2], _YOUNG_PASSES_TO_A_FULL_ONE)
        atexit.register(gc.freeze)

    def parse_and_run() -> None:
        args = build_parser(program, description, package, commands, loaded=arguments[:1]).parse_args(arguments)
        args.run(args)

    return run_guarded(program, parse_and_run)


def run_guarded(program: str, work: Callable[[], object]) -> int:
    """Do `work` with messages on standard error, and no traceback for what is not a bug."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # the locale's encoding may not hold users' words
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter(f"{program}: %(message)s"))
    loggers = [logging.getLogger(package) for package in _PACKAGES]
    for logger in loggers:
        logger.addHandler(handler)
        logger.setLevel(logging.INFO)
    # By default SIGTERM ends Python at once. As an exit, it lets half-written files be removed.
    is_main_thread = threading.current_thread() is threading.main_thread()
    previous = signal.signal(signal.SIGTERM, lambda *_: sys.exit(TERMINATED)) if is_main_thread else None
    try:
        with in_command():
            work()
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        return CLOSED_PIPE
    except KeyboardInterrupt:
        return INTERRUPTED
    except (InputError, MissingExtraError, OSError) as error:
        print(f"{program}: error: {_describe(error)}", file=sys.stderr)
        return BAD_INPUT
    finally:
        if previous is not None:
            signal.signal(signal.SIGTERM, previous)
        for logger in loggers:
            logger.removeHandler(handler)
    return 0


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename and error.strerror:
        return f"{error.filename}: {error.strerror.lower()}."
    return str(error)
