import { nearest } from '../../operators/options.js';
import { FUNCTION_KEYS } from '../screen/input/chord.js';
import { ACTIONS, COMMANDS, MAX_STEPS, text } from './actions.js';
import { defaultSettings, SETTINGS } from './settings.js';
import { type Action, formatPlace, type Place, type Settings, type Tape, TapeError } from './tape.js';
import { located, MAX_MS, Tokens } from './tokens.js';

/** Gives a tape's text, and an `id` that is the same for every path of that file. */
export type LoadTape = (path: string) => { id: string; text: string };

const MAX_SOURCES = 1000;
const MAX_MISTAKES = 10;
const SETTING_NAMES = Object.keys(SETTINGS).map((key) => key[0].toUpperCase() + key.slice(1));
/** VHS ignores any other setting once a tape's head has ended. */
const SET_ANYWHERE = ['TypingSpeed', 'Shell', 'Columns', 'Rows', 'Isolate'];

/** Reads a whole tape, or throws one `TapeError` with a line for each mistake. `load` is asked for each `Source`. */
export function parseTape(text: string, file: string, load?: LoadTape, id = file): Tape {
  const parser = new Parser(file, load);
  parser.read(new Tokens(text, file), [id]);
  const [first, ...others] = parser.mistakes;
  if (!first) return parser.tape;
  const reason = first.message.slice(`${formatPlace(first.at)}: `.length);
  throw new TapeError(first.at, [reason, ...others.map(({ message }) => message)].join('\n'));
}

class Parser {
  readonly tape: Tape;
  readonly mistakes: TapeError[] = [];
  /** The first command that is not part of the tape's head. */
  private endOfHead?: string;
  private readonly used = { steps: 0, ms: 0, sources: 0 };

  constructor(
    file: string,
    private readonly load?: LoadTape,
  ) {
    this.tape = {
      file,
      settings: defaultSettings(),
      settingsAt: {},
      outputs: [],
      requires: [],
      env: {},
      actions: [],
      sources: [],
      warnings: [],
    };
  }

  /** `ids` are the file that is read, and those whose `Source` led to it. */
  read(tokens: Tokens, ids: string[]): void {
    while (tokens.next.kind !== 'end' && this.mistakes.length < MAX_MISTAKES && !this.passedLimit()) {
      try {
        this.command(tokens, ids);
      } catch (error) {
        if (!(error instanceof TapeError)) throw error;
        this.mistakes.push(error);
        while (!tokens.next.startsLine) tokens.take();
      }
    }
  }

  private command(tokens: Tokens, ids: string[]): void {
    const { kind, text: name, at } = tokens.take();
    const { tape } = this;
    if (kind !== 'word')
      throw new TapeError(
        at,
        `Expected a command, but found ${JSON.stringify(name.slice(0, 60))}. A text with signs or digits needs quotes, and a string has no escapes.`,
      );
    if (Object.hasOwn(ACTIONS, name)) {
      this.endOfHead ??= name;
      for (const step of [ACTIONS[name](tokens, tape.settings)].flat()) this.add({ ...step, at });
    } else if (name === 'Set') this.set(tokens);
    else if (name === 'Source') this.source(text(tokens, 'a path that ends in .tape', /\.tape$/), tokens.last.at, ids);
    else if (name === 'Output') {
      const path = text(
        tokens,
        "a file's name with its extension, or a folder's with a slash at its end",
        /\.[^./]+$|\/$/,
      );
      if (ids.length === 1) tape.outputs.push({ path, at: tokens.last.at });
    } else if (name === 'Require') {
      const program = text(tokens, "a program's name");
      if (this.isInHead(name, at)) tape.requires.push({ name: program, at: tokens.last.at });
    } else if (name === 'Env') {
      this.endOfHead ??= name;
      if (tokens.next.startsLine || !/^[^=]+$/.test(tokens.next.text)) throw tokens.missing("a variable's name");
      tape.env[tokens.take().text] = text(tokens, 'a value', /^/);
    } else if (name === 'Run') {
      const command = text(tokens, 'a command line', /\S/);
      if (tape.run || tape.actions.some(({ type }) => type !== 'hide'))
        throw new TapeError(at, 'A tape has one Run at most, before its other actions.');
      tape.run = { command, at };
    } else
      throw new TapeError(
        at,
        `There is no command named ${JSON.stringify(name.slice(0, 60))}. Did you mean ${meantBy(name)}?`,
      );
  }

  private set(tokens: Tokens): void {
    const name = tokens.oneOf('setting', SETTING_NAMES);
    const key = (name[0].toLowerCase() + name.slice(1)) as keyof Settings;
    const { at } = tokens.next;
    const value = SETTINGS[key][1](tokens);
    if (!SET_ANYWHERE.includes(name) && !this.isInHead(`Set ${name}`, at)) return;
    Object.assign(this.tape.settings, { [key]: value });
    this.tape.settingsAt[key] = at;
  }

  private isInHead(what: string, at: Place): boolean {
    if (!this.endOfHead) return true;
    this.tape.warnings.push(
      `${formatPlace(at)}: ${what} is ignored, as in VHS. Move it above the first ${this.endOfHead}.`,
    );
    return false;
  }

  private source(path: string, at: Place, ids: string[]): void {
    this.spend('sources', 1, at);
    const { load } = this;
    if (!load) throw new TapeError(at, 'Only a tape that is read from a file can have a Source.');
    const { id, text } = located(at, () => load(path));
    if (ids.includes(id))
      throw new TapeError(at, `This Source leads back to ${path}, which would include itself without end.`);
    this.tape.sources.push(id);
    this.read(new Tokens(text, path), [...ids, id]);
  }

  private add(action: Action): void {
    this.spend('steps', Math.max(stepsOf(action), 1), action.at);
    this.spend('ms', pausesOf(action), action.at);
    this.tape.actions.push(action);
  }

  private spend(what: keyof Parser['used'], amount: number, at: Place): void {
    this.used[what] += amount;
    const limit = this.passedLimit();
    if (limit) throw new TapeError(at, `The tape is too long: the limit is ${limit}. Split it into several.`);
  }

  private passedLimit(): string | undefined {
    if (this.used.steps > MAX_STEPS) return '100,000 keys and other actions';
    if (this.used.ms > MAX_MS) return '60 minutes of sleeps and pauses';
    return this.used.sources > MAX_SOURCES ? '1,000 uses of Source' : undefined;
  }
}

export function pausesOf(action: Action): number {
  if (action.type === 'sleep') return action.ms;
  return 'pauseMs' in action ? stepsOf(action) * action.pauseMs : 0;
}

function stepsOf(action: Action): number {
  if (action.type === 'type') return [...action.text].length;
  if (action.type === 'scroll') return Math.abs(action.rows);
  return action.type === 'press' ? action.count : 1;
}

function meantBy(word: string): string {
  if (Object.hasOwn(FUNCTION_KEYS, word)) return `Press "${word}"`;
  return SETTING_NAMES.includes(word) ? `Set ${word}` : nearest(word, [...COMMANDS, 'mask']);
}
