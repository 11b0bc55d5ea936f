// Import this first: it makes the product, here and in child processes, take the routes that are written for macOS.
process.env.__PTYRX_LIKE_MACOS = '1';
