// Pyodide's two small wasm-gc modules have crashed tabs on iPhones and iPads. It has a fallback for
// browsers that cannot compile them, so there they are made not to compile.

const THEIR_EXPORTS = /Jsv_GetError_import|trampoline_call/;
const THEIR_MOST_BYTES = 1000;

// For the main thread: an iPad calls itself a Mac, and a worker cannot ask about touch.
export function isAppleHandheld() {
  const { userAgent, maxTouchPoints } = navigator;
  return /iPhone|iPad|iPod/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 1);
}

export function refuseWasmGC() {
  const check = (bytes) => {
    if (bytes.byteLength <= THEIR_MOST_BYTES && THEIR_EXPORTS.test(new TextDecoder().decode(bytes)))
      throw new WebAssembly.CompileError("wasm-gc is not used on this device");
  };
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => {
    check(bytes);
    return compile(bytes);
  };
  WebAssembly.Module = new Proxy(Module, {
    construct(_, [bytes]) {
      check(bytes);
      return new Module(bytes);
    },
  });
}
