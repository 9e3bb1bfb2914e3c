// Everything that is timed inside the browser. Times are in milliseconds.

const IMAGE_PIXELS = 28 * 28;
const DIGITS_A_TURN = 100;

const input = (name) => fetch(`/inputs/${name}`);
const json = async (name) => (await input(name)).json();
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
const next = (target, type) =>
  new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
const reader = async () => (await import("/site/inkdigit.js")).load();

/** The same writing in a new place, which the reader cannot answer from memory. */
function moved(strokes) {
  const shift = Math.random();
  return strokes.map((stroke) => stroke.map(([x, y]) => [x + shift, y]));
}

async function time(task) {
  const start = performance.now();
  await task();
  return performance.now() - start;
}

async function medianTime(items, task) {
  const times = [];
  for (const item of items) times.push(await time(() => task(item)));
  return median(times);
}

export async function ready() {
  await reader();
}

async function onnxRuntime() {
  const runtime = await import("/peers/dist/ort.wasm.min.mjs");
  runtime.env.wasm.numThreads = 1; // As on any host without isolation headers.
  return runtime;
}

async function ort() {
  const { InferenceSession, Tensor } = await onnxRuntime();
  const session = await InferenceSession.create("/peers/zoo-mnist.onnx");
  return async (pixels) => {
    const outputs = await session.run({ Input3: new Tensor("float32", pixels, [1, 1, 28, 28]) });
    const { data } = Object.values(outputs)[0];
    return data.indexOf(Math.max(...data));
  };
}

async function tfjs() {
  const script = Object.assign(document.createElement("script"), { src: "/peers/dist/tf.min.js" });
  await next(document.head.appendChild(script), "load");
  await tf.setBackend("cpu");
  const model = await tf.loadLayersModel("/peers/tfjs-cnn/model.json");
  const image = tf.randomUniform([1, 28, 28, 1]);
  return () => tf.tidy(() => model.predict(image).dataSync());
}

export const startStock = (wheel) =>
  time(() => next(new Worker("/browser/stock.js", { type: "module", name: wheel }), "message"));
export const startReader = (strokes) => time(async () => (await reader()).read({ strokes }));
export const startOrt = () => time(async () => (await ort())(new Float32Array(IMAGE_PIXELS)));
export const startTfjs = () => time(async () => (await tfjs())());

/** The time of each of the last four strokes, added to what has just been read. */
async function lastStrokes(strokes, options) {
  const { read } = await reader();
  const times = [];
  for (const left of [4, 3, 2, 1, 0]) {
    times.push(await time(() => read({ strokes: strokes.slice(0, strokes.length - left) }, options)));
  }
  return times.slice(1);
}

export async function oneDigit(digitsFile, linesFile, sumsFile) {
  const [digits, lines, sums, { read, models }, predict] = await Promise.all([
    json(digitsFile),
    json(linesFile),
    json(sumsFile),
    reader(),
    tfjs(),
  ]);
  const times = { cnn: [], tfjs: [], empty: [], line: [], sum: [] };
  // In turns, so that a busy spell slows both sides alike.
  for (const [turn, line] of lines.entries()) {
    const some = digits.slice(turn * DIGITS_A_TURN, (turn + 1) * DIGITS_A_TURN);
    for (const strokes of some) times.cnn.push(await time(() => read({ strokes })));
    for (const _ of some) times.tfjs.push(await time(predict));
    for (const _ of some) times.empty.push(await time(() => read({ strokes: [] })));
    times.line.push(...(await lastStrokes(line)));
    times.sum.push(...(await lastStrokes(sums[turn], { alphabet: "math" })));
  }
  const others = {};
  for (const { name } of (await models()).filter(({ name }) => name !== "cnn")) {
    others[name] = await medianTime(digits.slice(0, 200), (strokes) => read({ strokes }, { model: name }));
  }
  return { ...Object.fromEntries(Object.entries(times).map(([name, all]) => [name, median(all)])), others };
}

export async function batches(runs) {
  const labels = await json("labels.json");
  const pixels = new Float32Array(await (await input("mnist.bin")).arrayBuffer());
  const { version } = await (await fetch("/batch/version.json")).json();
  const worker = new Worker(`/batch/${version}/runtime/batch.js`, { type: "module" });
  const [classify] = await Promise.all([ort(), next(worker, "message")]);
  const ways = {
    async ort() {
      const answers = [];
      for (let at = 0; at < pixels.length; at += IMAGE_PIXELS) {
        answers.push(await classify(pixels.subarray(at, at + IMAGE_PIXELS)));
      }
      return answers;
    },
    async mlp() {
      worker.postMessage("go");
      return (await next(worker, "message")).data;
    },
  };
  const results = {};
  for (const [name, way] of Object.entries(ways)) {
    const errors = (await way()).filter((digit, index) => digit !== labels[index]).length;
    results[name] = { errors, each: (await medianTime(Array(runs), way)) / labels.length };
  }
  return results;
}

async function timeInk(file, runs, task) {
  const { strokes } = await json(file);
  const copies = Array.from({ length: runs }, () => moved(strokes));
  await painted();
  return medianTime(copies, task);
}

async function show(strokes) {
  const pad = document.getElementById("pad");
  pad.strokes = strokes;
  while (!pad.reading && !pad.error) await next(pad, "reading");
  if (pad.error) throw pad.error;
  // Many boxes are added over several frames. A sign that nobody wrote has no width, and gets none.
  const symbols = pad.reading.numbers.flatMap((number) => number.symbols).filter(({ box }) => box[2]).length;
  do await painted();
  while (pad.shadowRoot.querySelectorAll("[part~=box]").length < symbols);
}

export async function readInk(file, runs, options) {
  const { read } = await reader();
  return timeInk(file, runs, (strokes) => read({ strokes }, options));
}

export const showInk = (file, runs) => timeInk(file, runs, show);

export async function readPicture(file, runs) {
  const [{ read }, blob] = [await reader(), await (await input(file)).blob()];
  const symbols = (await read(blob)).numbers.flatMap((number) => number.symbols).length;
  return [await medianTime(Array(runs), () => read(blob)), symbols];
}

/** Ours, and PP-OCRv6's two networks on the tensors that RapidOCR makes of the same photo, in turns. */
export async function photoBesidePeer(file, tensors, runs) {
  const [{ read }, blob] = [await reader(), await (await input(file)).blob()];
  const { InferenceSession, Tensor } = await onnxRuntime();
  const sessions = {};
  const steps = [];
  for (const { network, file, shape } of tensors) {
    sessions[network] ??= await InferenceSession.create(`/peers/${network}`);
    const session = sessions[network];
    const values = new Float32Array(await (await fetch(`/peers/${file}`)).arrayBuffer());
    steps.push(() => session.run({ [session.inputNames[0]]: new Tensor("float32", values, shape) }));
  }
  async function peer() {
    for (const step of steps) await step();
  }
  const rounds = [];
  for (let run = 0; run <= runs; run++) rounds.push([await time(() => read(blob)), await time(peer)]);
  return [0, 1].map((side) => median(rounds.slice(1).map((round) => round[side]))); // The first warms up.
}

export async function readPages(file) {
  const [{ readPages }, blob] = [await reader(), await (await input(file)).blob()];
  return time(async () => {
    for await (const { error } of readPages(blob)) if (error) throw new Error(error);
  });
}

export async function showPicture(name) {
  const files = new DataTransfer();
  files.items.add(new File([await (await input(name)).blob()], name));
  const picker = document.querySelector(".view-picture input[multiple]");
  const taken = await time(async () => {
    picker.files = files.files;
    picker.dispatchEvent(new Event("change"));
    do await painted();
    while (!document.querySelector(".view-picture .transcript"));
  });
  document.querySelector(".view-picture .outlet .quiet").click();
  return taken;
}

export async function taught(setFile, digitsFile) {
  const [{ read }, model] = [await reader(), await (await input(setFile)).blob()];
  const digits = (await json(digitsFile)).slice(0, 40);
  const loading = await time(() => read({ strokes: moved(digits[0]) }, { model }));
  const reading = await medianTime(digits.map(moved), (strokes) => read({ strokes }, { model }));
  document.getElementById("pad").model = model;
  return [loading, reading, await medianTime(digits.map(moved), show)];
}

/** The calls behind the Methods view. */
export async function methods(file, runs) {
  const { call } = await import(document.querySelector("link[href$='/client.js']").href);
  const { strokes } = await json(file);
  const panels = [
    ["stages"],
    ["hog"],
    ["pca", { model: "fusion", components: 30 }],
    ["neighbours", { model: "knn", k: 5, distance: "euclidean" }],
    ["activations", { model: "mlp" }],
    ["activations", { model: "cnn" }],
    ["autoencoder", { model: "fusion" }],
  ];
  const inside = () =>
    Promise.all(panels.map(([name, more]) => call(`methods.${name}`, { strokes, ...more })));
  const [{ patterns }] = await Promise.all([call("methods_lab.templates"), inside()]);
  return {
    "Inside view: computing all panels": await medianTime(Array(runs), inside),
    "Roman noise lab: training and testing": await time(() =>
      call("methods_lab.train", { patterns, seed: 0 }),
    ),
  };
}
