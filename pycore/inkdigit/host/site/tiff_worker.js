// Decodes the pages of one TIFF. The build puts pako and UTIF in front of this.
// UTIF is silent about what it cannot do, and would follow a damaged chain of pages for ever.

const ENTRY_BYTES = 12;
const THUMBNAIL_OR_MASK = 0b101;
const COMPRESSIONS = [1, 2, 3, 4, 5, 6, 7, 8, 32773, 32946];

globalThis.window = globalThis; // UTIF looks there before it converts CMYK.

let file;
/** Each page's tags; null for one whose tags cannot be read. */
let pages;

self.onmessage = async ({ data: { blob, mostPages, index } }) => {
  try {
    if (blob) {
      file = await blob.arrayBuffer();
      pages = findPages(mostPages);
      postMessage(pages.map((tags) => [tags?.t256?.[0] ?? 0, tags?.t257?.[0] ?? 0]));
    } else {
      const page = decode({ ...pages[index] });
      postMessage(page, [page.pixels.buffer]);
    }
  } catch {
    postMessage(null);
  }
};

function findPages(mostPages) {
  const view = new DataView(file);
  const isLittle = view.getUint8(0) === "I".charCodeAt(0);
  const found = [];
  let start = view.getUint32(4, isLittle);
  while (start && found.length <= mostPages) {
    try {
      const link = start + 2 + ENTRY_BYTES * view.getUint16(start, isLittle);
      const next = view.getUint32(link, isLittle);
      // The header is pointed at this page and its link is cut, so that UTIF sees it alone, and once.
      view.setUint32(4, start, isLittle);
      view.setUint32(link, 0);
      const [tags = null] = UTIF.decode(file, { parseMN: false });
      if (!(tags?.t254?.[0] & THUMBNAIL_OR_MASK)) found.push(tags);
      start = next;
    } catch {
      return [...found, null];
    }
  }
  return found;
}

function decode(tags) {
  const [starts, lengths = []] = tags.t322 ? [tags.t324, tags.t325] : [tags.t273, tags.t279];
  const isCutShort = starts.some((start, strip) => start + (lengths[strip] ?? 0) > file.byteLength);
  const isPlanar = tags.t284?.[0] === 2 && tags.t277?.[0] > 1;
  if (isCutShort || isPlanar || !COMPRESSIONS.includes(tags.t259?.[0] ?? 1)) throw new Error("undecodable");
  UTIF.decodeImage(file, tags);
  const pixels = new Uint8ClampedArray(UTIF.toRGBA8(tags).buffer);
  // Colours that UTIF does not know are left transparent.
  if (!pixels.some(Boolean)) throw new Error("undecodable");
  return { pixels, width: tags.width, orientation: tags.t274?.[0] ?? 1 };
}
