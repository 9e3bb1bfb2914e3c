// A worker with the site's own runtime, which runs `mlp` on glyphs that are already in its memory.
// It is built into a copy of the site, as runtime/batch.js.
import { located } from "./assets.js";
import { startPython } from "./python.js";

const SETUP = `
import numpy as np
from inkdigit.glyph.model import load_model

def prepare(data):
    glyphs, model = np.frombuffer(data.to_bytes(), np.float32).reshape(-1, 28, 28, 3), load_model("mlp")
    columns = [model.labels.index(digit) for digit in "0123456789"]
    return lambda: model.probabilities(glyphs)[:, columns].argmax(axis=1).astype(np.uint8).tobytes()
`;

const release = located();
const { bridge, install } = await startPython(release, () => {});
await Promise.all([...release.lazy, release.models["mlp.npz"]].map(install));
const builtins = bridge.import_module("builtins");
const names = builtins.dict();
builtins.exec(SETUP, names);
const classify = names.get("prepare")(await (await fetch("/inputs/glyphs.bin")).arrayBuffer());

self.onmessage = () => {
  const digits = classify();
  postMessage(digits.toJs());
  digits.destroy();
};
postMessage("ready");
