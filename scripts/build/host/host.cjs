// Where the library is, and how it gets Node's own modules. A bundle that is an ES module has neither `__filename` nor
// a `require` that works, so there host.mjs supplies both before the library loads.
const host = {
  location: typeof __filename === 'string' ? __filename : undefined,
  builtin: (name) => require('node:module').createRequire(host.location)(name),
};

module.exports = host;
