// The JavaScript peers. Each takes a job and gives a function that trains for some epochs.
window.engines = {
  ConvNetJS({ sizes, hidden, batch, inputs, classes }) {
    const net = new convnetjs.Net();
    net.makeLayers([
      { type: "input", out_sx: 1, out_sy: 1, out_depth: sizes[0] },
      ...sizes.slice(1, -1).map((units) => ({ type: "fc", num_neurons: units, activation: hidden })),
      { type: "softmax", num_classes: Math.max(sizes.at(-1), 2) },
    ]);
    const trainer = new convnetjs.Trainer(net, { learning_rate: 0.03, momentum: 0, batch_size: batch });
    const rows = inputs.map((row) => new convnetjs.Vol(row));
    return (epochs) => {
      while (epochs--) rows.forEach((row, index) => trainer.train(row, classes[index]));
    };
  },
  "TensorFlow.js wasm": (job) => tensorflow("wasm", job),
  "TensorFlow.js cpu": (job) => tensorflow("cpu", job),
};

async function tensorflow(backend, { sizes, hidden, batch, inputs, classes }) {
  await tf.setBackend(backend);
  const many = sizes.at(-1) > 1;
  const layers = sizes.slice(1).map((units, index) => {
    const activation = index < sizes.length - 2 ? hidden : many ? "softmax" : "sigmoid";
    return tf.layers.dense({ units, activation, inputShape: [sizes[index]] });
  });
  const model = tf.sequential({ layers });
  const loss = many ? "categoricalCrossentropy" : "binaryCrossentropy";
  model.compile({ optimizer: tf.train.sgd(0.03), loss });
  const x = tf.tensor(inputs);
  const y = tf.tensor(classes.map((c) => (many ? Array.from({ length: sizes.at(-1) }, (_, i) => +(i == c)) : [c])));
  return async (epochs) => {
    await tf.setBackend(backend);
    await model.fit(x, y, { epochs, batchSize: batch, shuffle: false, verbose: 0, yieldEvery: "never" });
  };
}

window.addPython = async (name, runtime, packages, source, archive) => {
  const pyodide = await (await import(runtime)).loadPyodide({ packages });
  if (archive) pyodide.unpackArchive(await (await fetch(archive)).arrayBuffer(), "zip");
  const make = pyodide.runPython(source);
  engines[name] = (job) => make(JSON.stringify(job));
};

// Samples a second for each engine, in rounds that take turns so that all meet the same machine.
window.race = async (job, rounds, names = Object.keys(engines)) => {
  const runners = [];
  for (const name of names) {
    const train = await engines[name](job);
    const seconds = async (epochs) => {
      const start = performance.now();
      await train(epochs);
      return (performance.now() - start) / 1000;
    };
    await seconds(1);
    runners.push({ name, seconds, epochs: Math.ceil(0.4 / (await seconds(1))), speeds: [] });
  }
  while (rounds--)
    for (const { seconds, epochs, speeds } of runners)
      speeds.push((epochs * job.inputs.length) / (await seconds(epochs)));
  return Object.fromEntries(runners.map(({ name, speeds }) => [name, speeds]));
};
