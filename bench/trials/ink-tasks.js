// An Ink program with a log that grows, above a box that is redrawn and changes its height.
import { Box, render, Static, Text } from 'ink';
import { createElement as h, useEffect, useState } from 'react';

const TASKS = 40;
const ICONS = ['✅', '⚠️', '👩‍💻', '日本', '👍🏽'];

function Tasks() {
  const [done, setDone] = useState(0);
  useEffect(() => {
    if (done < TASKS) setTimeout(() => setDone(done + 1), 15);
  }, [done]);
  const finished = Array.from({ length: done }, (_, task) => `${ICONS[task % ICONS.length]} task ${task + 1}`);
  return h(
    Box,
    { flexDirection: 'column' },
    h(Static, { items: finished }, (line) => h(Text, { key: line, color: 'green' }, line)),
    h(
      Box,
      { borderStyle: 'round', flexDirection: 'column' },
      ...ICONS.slice(0, 1 + (done % 3)).map((icon) => h(Text, { dimColor: true }, `${icon} working`)),
      h(Text, null, `${done} of ${TASKS}`),
    ),
  );
}

render(h(Tasks));
