/** Pyodide's files, which the page fetches because a bot's worker cannot. */

/** @type {Promise<Record<string, Blob>> | null} */
let loading = null;

/** @param {[name: string, url: string]} file */
async function load([name, url]) {
  const answer = await fetch(url);
  if (!answer.ok) throw new Error(`${name}: ${answer.status}`);
  return [name, await answer.blob()];
}

/**
 * After a failure, the next call tries again.
 * @param {Record<string, string>} urls by name
 */
export function pythonFiles(urls) {
  const files = (loading ??= Promise.all(Object.entries(urls).map(load)).then(Object.fromEntries));
  files.catch(() => (loading = null));
  return files;
}
