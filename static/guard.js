// A JavaScript error that passes through MicroPython leaks some of its stack, and about forty end it
// for good. So none may pass: it is logged, and Python gets `undefined` or an AttributeError.

// MicroPython's ways into JavaScript. Those of the first kind write a result at their last argument.
const WITH_RESULT = /^(call\w+|js_reflect_construct|js_subscr_load|js_get_iter)$/;
const WITHOUT_RESULT = /^(has_attr|lookup_attr|store_attr|js_subscr_store|js_iter_next)$/;
const UNDEFINED = 0;

export function guardMicroPython() {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (source, imports) => {
    let memory;
    const guarded = (enter, hasResult) => (...values) => {
      try {
        return enter(...values);
      } catch (error) {
        console.error(error);
        if (hasResult) new DataView(memory.buffer).setInt32(values.at(-1), UNDEFINED, true);
        return 0;
      }
    };
    for (const [name, enter] of Object.entries(imports.env)) {
      const hasResult = WITH_RESULT.test(name);
      if (hasResult || WITHOUT_RESULT.test(name)) imports.env[name] = guarded(enter, hasResult);
    }
    const made = await instantiate(source, imports);
    memory = made.instance.exports.memory;
    return made;
  };
}
