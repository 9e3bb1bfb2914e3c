"""Runs the page's calls: a name and JSON in, JSON out. Each module here serves one part of the page."""

from __future__ import annotations

import gc
import json
import sys
from collections.abc import Callable, Generator
from importlib import import_module
from types import GeneratorType
from typing import Any

from inkdigit.errors import InkError


def notice_new_files() -> None:
    """Forget the listings of folders. ``importlib.invalidate_caches`` would import half the library."""
    sys.path_importer_cache.clear()


class Calls:
    """The calls of one worker. Every method's answer is a message for the page, as JSON.

    A message holds the call's ``id`` and its ``result``, its ``error``, or the ``progress`` of a
    generator that now waits to be resumed. An error's ``missing`` names a module or a file that
    was not found, which the worker may be able to download before it begins the call again.

    Parameters
    ----------
    post : callable
        Sends a message at once, for functions that report progress without yielding.
    """

    def __init__(self, post: Callable[[str], object]) -> None:
        gc.freeze()  # Nearly all that start-up made is there to stay, so collections need not search it.
        self._post = post
        self._paused: dict[int, Generator[object, None, object]] = {}

    def begin(self, call_id: int, name: str, params: str, data: Any = None) -> str:
        """Call ``"module.function"`` with JSON keyword arguments and, if given, a JavaScript buffer."""
        try:
            result = self._call(call_id, name, json.loads(params), data)
            if not isinstance(result, GeneratorType):
                return _message(call_id, result=result)
        except Exception as error:
            return _failure(call_id, error)
        self._paused[call_id] = result
        return self.resume(call_id)

    def resume(self, call_id: int) -> str:
        """Run a generator as far as its next ``yield``."""
        steps = self._paused.pop(call_id)
        try:
            try:
                message = _message(call_id, progress=next(steps))
            except StopIteration as finished:
                return _message(call_id, result=finished.value)
        except Exception as error:
            return _failure(call_id, error)
        self._paused[call_id] = steps
        return message

    def cancel(self, call_id: int) -> None:
        """End a generator where it waits."""
        self._paused.pop(call_id).close()

    def _call(self, call_id: int, name: str, arguments: dict[str, Any], data: Any) -> object:
        module, _, attribute = name.partition(".")
        function = getattr(import_module(f"inkdigit.bridge.{module}"), attribute)
        if data is not None:
            arguments["data"] = data.to_bytes()
        if isinstance(arguments.get("model"), dict):
            arguments["model"] = _held(arguments["model"])
        code = function.__code__
        if "progress" in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]:
            arguments["progress"] = lambda progress: self._post(_message(call_id, progress=progress))
        return function(**arguments)


def _held(token: dict[str, str]) -> object:
    """The model that the page sent earlier."""
    if "card" in token:
        return import_module("inkdigit.bridge.cards").opened[token["card"]]
    return import_module("inkdigit.bridge.teach").held(token["held"])


_encode = json.JSONEncoder(allow_nan=False, check_circular=False, default=lambda array: array.tolist()).encode


def _message(call_id: int, **fields: object) -> str:
    return _encode({**fields, "id": call_id})


def _failure(call_id: int, error: Exception) -> str:
    if isinstance(error, InkError):
        described = {"code": "input", "message": str(error)}
    elif isinstance(error, MemoryError):
        described = {"code": "input", "message": "This device has too little memory for this input."}
    else:
        described = {"code": "internal", "message": _with_places(error)}
    return _message(call_id, error=described, missing=_missing(error))


def _missing(error: BaseException | None) -> dict[str, str]:
    while error is not None:
        if isinstance(error, ImportError):
            return {"module": error.name or str(error)}
        if isinstance(error, FileNotFoundError):
            return {"file": str(error.filename).rpartition("/models/")[2]}
        error = error.__cause__ or error.__context__
    return {}


def _with_places(error: Exception) -> str:
    """A short traceback; the module of that name would double the size of the library."""
    lines = [f"{type(error).__name__}: {error}"]
    entry = error.__traceback__
    while entry is not None:
        code = entry.tb_frame.f_code
        lines.insert(1, f"  in {code.co_name}, {code.co_filename}:{entry.tb_lineno}")
        entry = entry.tb_next
    return "\n".join(lines)
