// Where the library is, and how it gets Node's own modules. A bundle that is an ES module has neither `__filename` nor
// a `require` that works, so there host.mjs supplies both before the library loads.
const host = {
  location: typeof __filename === 'string' ? __filename : undefined,
  builtin: (name) => require('node:module').createRequire(host.location)(name),
  /** Loads it at its first use. The proxy is a prototype, because esbuild copies a module's own properties. */
  deferred(name) {
    let loaded;
    const get = (_, key) => {
      if (key === '__esModule') return undefined;
      loaded ??= host.builtin(name);
      return loaded[key];
    };
    return Object.create(new Proxy({}, { get }));
  },
};

module.exports = host;
