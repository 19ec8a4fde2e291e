// Makes `fetch` answer from downloads.js, on either thread, with the type that a file should have.
export function answerFetchesWith(download, wanted) {
  const plainFetch = globalThis.fetch;
  globalThis.fetch = async (resource, options) => {
    const url = new Request(resource).url;
    if (!wanted(url)) return plainFetch(resource, options);
    const headers = url.endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {};
    return new Response(await download(url), { headers });
  };
}
