/**
 * Whether to take the routes that are written for macOS. They use POSIX alone wherever they can, so the project's tests
 * switch them on for Linux too. The variable is no part of the API.
 */
export const isLikeMacOS: boolean = process.platform === 'darwin' || process.env.__PTYRX_LIKE_MACOS === '1';
