/** What a probe sees of a program that listens, with its cursor at the start of a line, unless `fields` say otherwise. */
export function observation(fields) {
  const pause = { quietMs: 0, isGuessed: false, longestFalseAlarmMs: 0, inputs: 0 };
  const flags = { hidesInput: false, suggestsPrompt: false, isFullscreen: false, isTyping: false };
  return { interest: 'listening', wakesInMs: Infinity, pause, ...flags, ...fields };
}
