/** Every failure that inkdigit reports: a code for programs and a message that names the cause. */
export class InkError extends Error {
  /**
   * @param {import("../inkdigit.js").ErrorCode} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = "InkError";
    this.code = code;
  }
}
