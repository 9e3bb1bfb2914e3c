// A worker with the site's own runtime, which runs `mlp` on glyphs that are already in its memory.
const SETUP = `
import numpy as np
from inkdigit.model import load_model

def prepare(data):
    glyphs, model = np.frombuffer(data.to_bytes(), np.float32).reshape(-1, 28, 28, 3), load_model("mlp")
    columns = [model.labels.index(digit) for digit in "0123456789"]
    return lambda: (model.probabilities(glyphs)[:, columns].argmax(axis=1) + 48).astype("u1").tobytes().decode()
`;

const { version } = await (await fetch("/site/version.json")).json();
const { release } = await import(`/site/${version}/runtime/release.js`);
const { bridge, install } = await (await import(`/site/${version}/runtime/python.js`)).startPython(() => {});
await Promise.all([...release.lazy, release.models["mlp.npz"]].map(install));
const builtins = bridge.import_module("builtins");
const names = builtins.dict();
builtins.exec(SETUP, names);
const classify = names.get("prepare")(await (await fetch("/inputs/glyphs.bin")).arrayBuffer());

self.onmessage = () => postMessage(classify());
postMessage("ready");
