import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { PtyrxError } from '../../drivers/errors.js';
import type { Settings } from './tape.js';

const CODECS: Readonly<Record<string, string>> = {
  '.mp4': '-c:v libx264 -preset veryfast -crf 20 -movflags +faststart',
  '.webm': '-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -row-mt 1 -crf 30 -b:v 0',
};

export const VIDEO_ENDINGS = Object.keys(CODECS);

/** Has ffmpeg turn a GIF into a video. It works in a folder of its own, so it never sees a name from the tape. */
export async function toVideo(
  gif: Uint8Array,
  ending: string,
  durationMs: number,
  { width, height, framerate }: Settings,
  onProgress: (done: number) => void,
): Promise<Uint8Array> {
  // The format that all players know has no odd sizes in H.264.
  const format = ending === '.mp4' && (width % 2 || height % 2) ? 'yuv444p' : 'yuv420p';
  // Frames are repeated after their conversion, which is the slow part. Some versions drop the last frame's delay.
  const filters = `format=${format},fps=${framerate},tpad=stop=-1:stop_mode=clone`;
  const args = `-v error -progress - -i in.gif -vf ${filters} -t ${durationMs / 1000} -colorspace smpte170m ${CODECS[ending]} out${ending}`;
  const cwd = mkdtempSync(join(tmpdir(), 'ptyrx-video-'));
  const stop = new AbortController();
  const cleanUp = (): void => {
    stop.abort();
    rmSync(cwd, { recursive: true, force: true });
  };
  process.on('exit', cleanUp);
  try {
    writeFileSync(join(cwd, 'in.gif'), gif);
    const ffmpeg = spawn('ffmpeg', args.split(' '), {
      cwd,
      stdio: ['ignore', 'pipe', 'pipe'],
      signal: stop.signal,
      killSignal: 'SIGKILL',
    });
    ffmpeg.stdout.on('data', (report) => {
      const microseconds = /out_time_us=(\d+)/.exec(String(report))?.[1];
      if (microseconds) onProgress(Math.min(1, Number(microseconds) / 1000 / durationMs));
    });
    const [complaint, [code]] = await Promise.all([text(ffmpeg.stderr), once(ffmpeg, 'close')]);
    if (code !== 0) throw new PtyrxError(`ffmpeg could not make the ${ending} file. It said: ${complaint.trim()}`);
    return readFileSync(join(cwd, `out${ending}`));
  } finally {
    process.off('exit', cleanUp);
    cleanUp();
  }
}
