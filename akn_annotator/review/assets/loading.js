// Loading the overview's data files, each once and only when it is needed. overview.py writes them.
"use strict";

const dataFiles = (() => {
  const [received, promised] = [new Map(), new Map()];
  const versions = { "data-facts": SITE.facts };

  globalThis.receiveData = (name, version, value) => received.set(name, { version, value });

  // The files refer to each other by numbers, so one from another run would give wrong figures.
  async function read(name) {
    for (const version of [versions[name], Date.now()]) {
      await loadScript(`${name}.js`, version);
      const file = received.get(name);
      received.delete(name);
      if (file?.version === versions[name]) return file.value;
    }
    throw new Error(`${name}.js is from another run of the report`);
  }

  // Promises what `prepare` makes of a file's value. A file that failed is tried again when it is next asked for.
  function load(name, prepare = (value) => value) {
    if (!promised.has(name)) {
      promised.set(name, read(name).then(prepare));
      promised.get(name).catch(() => promised.delete(name));
    }
    return promised.get(name);
  }

  return { load, versions };
})();
