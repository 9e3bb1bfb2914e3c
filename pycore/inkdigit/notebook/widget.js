// The front end of widget.py: it only captures strokes, since Python is at hand to read them.
const MARKUP = `
  <svg viewBox="0 0 480 180" role="img" aria-label="Drawing pad" style="display: block; width: 480px;
    max-width: 100%; background: #fff; border: 1px solid #999; border-radius: 8px; touch-action: none">
    <path fill="none" stroke="#222" stroke-width="4" stroke-linecap="round" stroke-linejoin="round" />
  </svg>
  <p><button>Undo</button> <button>Clear</button></p>`;

function render({ model, el }) {
  el.innerHTML = MARKUP;
  const [surface, ink, undo, clear] = el.querySelectorAll("svg, path, button");
  let drawing = null;

  function paint() {
    const strokes = [...model.get("strokes"), drawing?.points ?? []].filter((stroke) => stroke.length);
    const lines = strokes.map(
      (stroke) => `M${[stroke[0], ...stroke].map(([x, y]) => `${x} ${y}`).join("L")}`,
    );
    ink.setAttribute("d", lines.join(""));
  }

  function send(strokes) {
    model.set("strokes", strokes);
    model.save_changes();
  }

  surface.onpointerdown = (event) => {
    if (drawing || event.button) return;
    surface.setPointerCapture(event.pointerId);
    drawing = { pointer: event.pointerId, points: [] };
    surface.onpointermove(event);
  };
  surface.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (pointerId !== drawing?.pointer) return;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(surface.getScreenCTM().inverse());
    drawing.points.push([x, y]);
    paint();
  };
  surface.onlostpointercapture = ({ pointerId }) => {
    if (pointerId !== drawing?.pointer) return;
    const { points } = drawing;
    drawing = null;
    send([...model.get("strokes"), points]);
  };
  undo.onclick = () => send(model.get("strokes").slice(0, -1));
  clear.onclick = () => send([]);
  model.on("change:strokes", paint);
  paint();
}

export default { render };
