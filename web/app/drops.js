/** Files dropped or pasted anywhere on the page. Left alone, the browser would leave the page to show them. */

/** @param {(files: File[]) => void} onfiles */
export function acceptFiles(onfiles) {
  /** @param {boolean} isDragging */
  const showDragging = (isDragging) => document.body.classList.toggle("dragging", isDragging);

  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  const take = (event, data) => {
    if (!data?.files.length || event.defaultPrevented) return;
    event.preventDefault();
    onfiles([...data.files]);
  };

  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    showDragging(true);
  });
  document.addEventListener("dragleave", () => showDragging(false));
  document.addEventListener("drop", (event) => {
    showDragging(false);
    take(event, event.dataTransfer);
  });
  document.addEventListener("paste", (event) => {
    // A spreadsheet copies cells as text and as a picture; in a field, the text is meant.
    const isTyping = event.target instanceof HTMLInputElement && event.clipboardData?.getData("text");
    if (!isTyping) take(event, event.clipboardData);
  });
}
