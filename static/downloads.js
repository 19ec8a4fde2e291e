// PyScript and Pyodide report neither the progress nor the failure of a download, so watch fetch.

export function watchDownloads(report) {
  const plainFetch = globalThis.fetch;
  globalThis.fetch = async (resource, options) => {
    const name = String(resource.url ?? resource).split("/").pop();
    const failed = (why) => report({ failure: `${name} could not be downloaded (${why}).` });
    try {
      // With an integrity check no byte arrives until all have. Zip files carry their own sums.
      const response = await plainFetch(resource, { ...options, integrity: "" });
      if (response.ok) count(response.clone(), report).catch(() => failed("it was cut short"));
      else failed(`error ${response.status}`);
      const type = "application/wasm";
      const mislabelled = name.endsWith(".wasm") && response.headers.get("Content-Type") !== type;
      if (!response.ok || !mislabelled) return response;
      return new Response(response.body, { headers: { "Content-Type": type } });
    } catch (error) {
      failed("no connection");
      throw error;
    }
  };
}

async function count(response, report) {
  const reader = response.body.getReader();
  for (let chunk; !(chunk = await reader.read()).done; ) report({ bytes: chunk.value.length });
}
