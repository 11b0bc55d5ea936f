// An Ink program with two panes and a clock. Arrows move, Enter restarts a service, and q quits.
import { Box, render, Text, useApp, useInput } from 'ink';
import { createElement as h, useEffect, useState } from 'react';

const SERVICES = [
  { name: 'api', state: 'running' },
  { name: 'worker', state: 'failed' },
];

function App() {
  const { exit } = useApp();
  const [services, setServices] = useState(SERVICES);
  const [selected, setSelected] = useState(0);
  const [log, setLog] = useState('Error: worker lost its connection to the queue');
  const [now, setNow] = useState();

  useInput((input, key) => {
    if (input === 'q') exit();
    if (key.upArrow || key.downArrow) setSelected(1 - selected);
    if (!key.return) return;
    setServices(services.with(selected, { ...services[selected], state: 'running' }));
    setLog(`Restarted ${services[selected].name}`);
  });
  useEffect(() => {
    const timer = setInterval(() => setNow(new Date()), 100);
    return () => clearInterval(timer);
  }, []);
  // The first tick comes after Ink has taken the keyboard.
  if (!now) return null;

  const rows = services.map(({ name, state }, index) =>
    h(
      Box,
      { key: name, justifyContent: 'space-between' },
      h(Text, { inverse: index === selected }, name),
      h(Text, { color: state === 'failed' ? 'redBright' : 'green' }, state),
    ),
  );
  return h(
    Box,
    null,
    h(Pane, { title: 'Services', borderStyle: 'round' }, rows),
    h(
      Pane,
      { title: 'Log', borderStyle: 'classic' },
      h(Text, null, log),
      h(Text, null, now.toISOString().slice(11, 21)),
    ),
  );
}

function Pane({ title, borderStyle, children }) {
  const heading = h(Box, { marginTop: -1 }, h(Text, null, ` ${title} `));
  return h(Box, { borderStyle, flexDirection: 'column', paddingX: 1, width: 24 }, heading, children);
}

render(h(App));
