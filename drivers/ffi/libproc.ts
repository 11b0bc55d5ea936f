// What macOS tells of processes in place of /proc. The numbers and layouts are those of its <sys/proc_info.h>.
import { lazy } from '../lazy.js';
import { loadLibrary } from './koffi.js';

const PROC_ALL_PIDS = 1;
const PROC_PPID_ONLY = 6;
const PROC_PIDFDPIPEINFO = 6;
/** `struct pipe_fdinfo`: 24 bytes of `proc_fileinfo`, 136 of `vinfo_stat`, the two handles, and two ints. */
const PIPE_INFO_BYTES = 184;
const PIPE_HANDLE_OFFSETS = [160, 168];

const libproc = lazy(() => {
  const library = loadLibrary(null);
  return {
    listpids: library.func('int proc_listpids(uint32_t, uint32_t, void *, int)'),
    pidfdinfo: library.func('int proc_pidfdinfo(int, int, int, void *, int)'),
  };
});

/** Nothing on another system, or where a sandbox refuses. */
export function listProcesses(): number[] | undefined {
  return list(PROC_ALL_PIDS, 0);
}

/** Nothing on another system, or where a sandbox refuses. */
export function listChildren(parent: number): number[] | undefined {
  return list(PROC_PPID_ONLY, parent);
}

/** A name that both ends of a pipe share. Nothing for any other descriptor. For macOS only. */
export function nameOfPipe(fd: number): string | undefined {
  const info = Buffer.alloc(PIPE_INFO_BYTES);
  if (libproc().pidfdinfo(process.pid, fd, PROC_PIDFDPIPEINFO, info, info.length) <= 0) return undefined;
  return PIPE_HANDLE_OFFSETS.map((offset) => info.toString('hex', offset, offset + 8))
    .sort()
    .join();
}

function list(type: number, argument: number): number[] | undefined {
  if (process.platform !== 'darwin') return undefined;
  // Without a buffer, it answers with room for every process and a few more, or with 0 if it is refused.
  const room: number = libproc().listpids(type, argument, null, 0);
  if (room <= 0) return undefined;
  const pids = new Int32Array(Math.ceil(room / Int32Array.BYTES_PER_ELEMENT));
  libproc().listpids(type, argument, pids, pids.byteLength);
  return [...pids].filter((pid) => pid > 0);
}
