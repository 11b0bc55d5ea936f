// CommonJS, because only a plain `require` is synchronous, late, and visible to a bundler all at once.
exports.loadXterm = () => ({
  Terminal: require('@xterm/headless').Terminal,
  Unicode11Addon: require('@xterm/addon-unicode11').Unicode11Addon,
});
