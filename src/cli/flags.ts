import { type Command, InvalidArgumentError, Option } from 'commander';
import { messageOf } from '../../drivers/errors.js';
import { parseSize } from '../../drivers/size.js';
import { DEFAULT_LIMITS } from '../agent/limits.js';
import { parseCount, parseDecimal, parseWords } from './arguments.js';

type Action = (...args: never[]) => Promise<number> | number;

/** The action's result is the exit code. */
export function lazily(load: () => Promise<Action>): (...args: unknown[]) => Promise<void> {
  return async (...args) => {
    process.exitCode = await (await load())(...(args as never[]));
  };
}

export function option<Value>(
  flags: string,
  description: string,
  parse: (text: string, earlier: Value | undefined) => Value,
): Option {
  return new Option(flags, description).argParser<Value | undefined>((text, earlier) => {
    try {
      return parse(text, earlier);
    } catch (error) {
      throw new InvalidArgumentError(messageOf(error));
    }
  });
}

export const sizeOption = (): Option => option('--size <COLSxROWS>', "the terminal's size", parseSize);

export const budgetOption = (): Option =>
  option('--budget <characters>', 'the longest reply', parseCount).default(DEFAULT_LIMITS.budget);

export const maxShellsOption = (): Option =>
  option('--max-shells <count>', 'how many may be open', parseCount).default(DEFAULT_LIMITS.maxShells);

export const viaOption = (): Option =>
  option('--via <carrier>', 'reach the shell through a program, such as "ssh -tt host"', parseWords);

export function withPlaceOptions(command: Command): Command {
  return command.option('--cwd <folder>', 'where the shell starts').addOption(viaOption());
}

export function withShellOptions(command: Command): Command {
  return command
    .option(
      '--shell <shell>',
      'bash, zsh, fish, pwsh, sh, dash or ash, or the path of one (default: $SHELL, else bash)',
    )
    .option('--rc', "load the user's rc files")
    .option('--login', 'start a login shell, which reads the profile files')
    .addOption(
      option(
        '--inherit-env <names>',
        'pass on only the basic variables and these, such as "JAVA_HOME,CI"; can be repeated',
        (text, names: string[] = []) => [...names, ...text.split(/[ ,]+/).filter(Boolean)],
      ),
    )
    .addOption(sizeOption());
}

export function withPictureOptions(command: Command): Command {
  return command
    .option('--theme <theme>', "a picture's colours: dark, light or a JSON file")
    .option('--font <family>', "a picture's font")
    .addOption(option('--font-size <pixels>', "the size of a picture's text (default: 16.6)", parseDecimal))
    .option(
      '--font-file <file>',
      'a .ttf or .otf file for a PNG or GIF; can be repeated',
      (file, files: string[] = []) => [...files, file],
    )
    .option('--title-bar', "give a picture a title bar, with the program's title")
    .option('--title <text>', 'give a picture a title bar with this title');
}
