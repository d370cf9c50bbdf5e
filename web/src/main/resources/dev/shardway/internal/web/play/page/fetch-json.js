/** @param {string} url */
export async function fetchJson(url) {
  const response = await fetch(url).catch(() => undefined);
  if (!response) throw new Error('the server cannot be reached');
  const body = await response.json().catch(() => undefined);
  if (response.ok && body) return body;
  throw new Error(body?.error ?? `the server answered ${response.status} for ${url}`);
}
