/** A viewfinder, for computers. Phones have a better camera app of their own. */

import { button, h, toast } from "../kit.js";
import { t } from "./strings.js";

export function hasViewfinder() {
  return Boolean(navigator.mediaDevices?.getUserMedia) && !matchMedia("(pointer: coarse)").matches;
}

let isOpen = false;

/**
 * @param {HTMLElement} container
 * @returns {Promise<File[]>} the photo, unless none was taken
 */
export async function takePhoto(container) {
  // A second tap can come while the browser is still asking for the camera.
  if (isOpen) return [];
  isOpen = true;
  return throughViewfinder(container).finally(() => {
    isOpen = false;
  });
}

/** @param {HTMLElement} container */
async function throughViewfinder(container) {
  const wanted = { facingMode: "environment", width: { ideal: 2560 }, height: { ideal: 1920 } };
  const stream = await navigator.mediaDevices.getUserMedia({ video: wanted }).catch(() => null);
  if (!stream) {
    toast(t("noCamera"), { tone: "error" });
    return [];
  }
  const shutter = button(t("shutter"), () => dialog.close("take"), {
    look: "primary",
    icon: "camera",
    disabled: true,
  });
  const onplaying = () => {
    shutter.disabled = false;
    shutter.focus();
  };
  const video = Object.assign(h("video", { autoplay: true, playsinline: true, onplaying }), {
    muted: true,
    srcObject: stream,
  });
  const dismiss = () => dialog.close();
  const buttons = h("div", { class: "row" }, shutter, button(t("cancel"), dismiss));
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { class: "viewfinder", "aria-label": t("takePhoto") }, video, buttons);
  container.append(dialog);
  dialog.showModal();
  addEventListener("hashchange", dismiss);
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  removeEventListener("hashchange", dismiss);

  const canvas = h("canvas", { width: video.videoWidth, height: video.videoHeight });
  canvas.getContext("2d")?.drawImage(video, 0, 0);
  for (const track of stream.getTracks()) track.stop();
  dialog.remove();
  if (dialog.returnValue !== "take") return [];
  const photo = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg"));
  return [new File([photo], `${t("photoName")} ${new Date().toLocaleTimeString()}.jpg`)];
}
