"""PaddleOCR's PP-OCRv6 small, as the `rapidocr` wheel runs it, on one thread."""

import shutil
from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import rapidocr
from PIL import Image, ImageDraw

from inkdigit.nn.arrays import Array

_STAGES = ("det", "rec")


class Peer:
    def __init__(self) -> None:
        cv2.setNumThreads(1)
        threads = {f"EngineConfig.onnxruntime.{kind}_op_num_threads": 1 for kind in ("intra", "inter")}
        self._engine: Any = rapidocr.RapidOCR(params={"Global.log_level": "error", **threads})
        sample = Image.new("RGB", (320, 320), "white")
        ImageDraw.Draw(sample).text((60, 120), "407", "black", font_size=80)
        self.read_page(sample)  # Each network is loaded at its first use.

    def read_page(self, picture: Path | Image.Image) -> list[str]:
        """The whole call: each line's text, from the top."""
        found = self._engine(picture)
        lines: list[list[tuple[float, str]]] = []
        bottom = -np.inf
        for corners, text in zip(found.boxes if found.txts else [], found.txts or [], strict=True):
            if corners[:, 1].mean() > bottom:
                lines.append([])
                bottom = corners[:, 1].max()
            lines[-1].append((corners[:, 0].min(), text))
        return [" ".join(text for _, text in sorted(line)) for line in lines]

    def read_line(self, picture: Image.Image, characters: str) -> str:
        """The recogniser alone, with its decoding limited to the characters that can be right."""
        recogniser = self._engine.text_rec
        pixels = np.asarray(picture.convert("RGB"))[..., ::-1]
        _, height, width = recogniser.rec_image_shape
        line = recogniser.resize_norm_img(pixels, max(width / height, picture.width / picture.height))
        known = recogniser.postprocess_op.character
        classes = np.array([0, *(known.index(each) for each in characters if each in known)])
        path = classes[recogniser.session(line[None].astype(np.float32))[0][:, classes].argmax(axis=1)]
        return "".join(known[index] for index, _ in groupby(path) if index)

    def export(self, picture: Path, folder: Path) -> list[dict[str, object]]:
        """Write the two networks, and the very tensors that they are given for a picture."""
        runs: list[dict[str, object]] = []

        def recording(stage: str, session: Callable[[Array], Any]) -> Callable[[Array], Any]:
            def run(tensor: Array) -> Any:
                runs.append({"network": f"{stage}.onnx", "file": f"{len(runs)}.bin", "shape": tensor.shape})
                tensor.astype("<f4").tofile(folder / f"{len(runs) - 1}.bin")
                return session(tensor)

            return run

        parts = {stage: getattr(self._engine, f"text_{stage}") for stage in _STAGES}
        sessions = {stage: part.session for stage, part in parts.items()}
        for stage, part in parts.items():
            network = Path(rapidocr.__file__).with_name("models") / f"PP-OCRv6_{stage}_small.onnx"
            shutil.copy(network, folder / f"{stage}.onnx")
            part.session = recording(stage, sessions[stage])
        self.read_page(picture)
        for stage, part in parts.items():
            part.session = sessions[stage]
        return runs
