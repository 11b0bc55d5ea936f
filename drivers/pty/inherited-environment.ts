import type { Environment } from '../process/find-program.js';
import { withoutHostTerminal } from './own-environment.js';

/** Which of this process's variables a program gets: all, or the basic ones and those that are named. */
export type InheritEnv = boolean | readonly string[];

/** What programs need in order to be found, to run, to speak the user's language and to report their coverage. */
const BASIC_NAMES = new Set(
  `PATH HOME USER LOGNAME SHELL TMPDIR TZ TZDIR LANG LANGUAGE LOCPATH TERM TERMINFO TERMINFO_DIRS
  LD_LIBRARY_PATH DYLD_LIBRARY_PATH NODE_V8_COVERAGE LLVM_PROFILE_FILE GOCOVERDIR COVERAGE_PROCESS_START
  RUSTUP_TOOLCHAIN GOROOT GOTOOLCHAIN PYENV_VERSION RBENV_VERSION ASDF_DIR`.split(/\s+/),
);

/** These are basic too. Each says where a toolchain is installed, which by default is this folder in the home. */
export const TOOLCHAIN_FOLDERS = {
  RUSTUP_HOME: '.rustup',
  GOMODCACHE: 'go/pkg/mod',
  PYENV_ROOT: '.pyenv',
  RBENV_ROOT: '.rbenv',
  ASDF_DATA_DIR: '.asdf',
  VOLTA_HOME: '.volta',
};

export function checkInheritEnv(names: unknown = true): void {
  const isName = (name: unknown): boolean => typeof name === 'string' && /^[^=*]+$/.test(name);
  if (typeof names === 'boolean' || (Array.isArray(names) && names.every(isName))) return;
  throw new TypeError(
    "inheritEnv must be true, false or a list of whole names, such as ['JAVA_HOME']. Values go in env.",
  );
}

/** Removes the variables that are not inherited. Those of the host's terminal are left to `ownEnvironment()`. */
export function withoutUninherited(names: InheritEnv = true): Environment {
  if (names === true) return {};
  const left = new Set([
    ...BASIC_NAMES,
    ...Object.keys(TOOLCHAIN_FOLDERS),
    ...(names || []),
    ...Object.keys(withoutHostTerminal()),
  ]);
  const removed = Object.keys(process.env).filter((name) => !left.has(name) && !name.startsWith('LC_'));
  return Object.fromEntries(removed.map((name) => [name, undefined]));
}
