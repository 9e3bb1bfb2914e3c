/** A function that starts each job when those given to it before have ended, well or not. */
export function oneAtATime() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /**
   * @template Result
   * @param {() => Promise<Result>} job
   */
  return (job) => {
    const result = last.then(job);
    last = result.then(
      () => {},
      () => {},
    );
    return result;
  };
}
