// A list of tasks in Ink. Arrows move, Space ticks, d deletes after asking, and q quits.
import { Box, render, Text, useApp, useInput } from 'ink';
import { createElement as h, useEffect, useState } from 'react';

const TASKS = [
  { icon: '🍎', name: 'Buy apples', done: false },
  { icon: '👩‍💻', name: 'Fix the build', done: false },
  { icon: '🚀', name: 'Ship it', done: false },
];

function App() {
  const { exit } = useApp();
  const [tasks, setTasks] = useState(TASKS);
  const [selected, setSelected] = useState(0);
  const [choice, setChoice] = useState();
  const task = tasks[selected];

  function inList(input, key) {
    if (input === 'q') exit();
    if (!task) return;
    if (key.upArrow) setSelected(Math.max(selected - 1, 0));
    if (key.downArrow) setSelected(Math.min(selected + 1, tasks.length - 1));
    if (input === ' ') setTasks(tasks.with(selected, { ...task, done: !task.done }));
    if (input === 'd') setChoice('Keep');
  }

  function inDialog(_input, key) {
    if (key.tab) setChoice(choice === 'Keep' ? 'Delete' : 'Keep');
    if (key.escape || key.return) setChoice(undefined);
    if (key.return && choice === 'Delete') {
      setTasks(tasks.toSpliced(selected, 1));
      setSelected(Math.max(selected - 1, 0));
    }
  }

  useInput(choice ? inDialog : inList);
  // Ink draws before it takes the keyboard. The help appears once it has, so a test can wait for that.
  const [listening, setListening] = useState(false);
  useEffect(() => setListening(true), []);

  return h(
    Box,
    { flexDirection: 'column' },
    h(Text, { bold: true }, 'Tasks'),
    tasks.map((each) => h(Task, { ...each, key: each.name, selected: each === task })),
    choice && h(Dialog, { question: `Delete ${task.icon} ${task.name}?`, choice }),
    listening && h(Text, { dimColor: true }, 'space tick · d delete · q quit'),
  );
}

function Task({ icon, name, done, selected }) {
  return h(Text, { inverse: selected, dimColor: done }, `[${done ? 'x' : ' '}] ${icon} ${name}`);
}

function Dialog({ question, choice }) {
  const buttons = ['Keep', 'Delete'].map((label) => h(Text, { key: label, inverse: label === choice }, label));
  return h(
    Box,
    { flexDirection: 'column', borderStyle: 'round', paddingX: 1, width: 32 },
    h(Text, null, question),
    h(Box, { gap: 2 }, buttons),
  );
}

render(h(App));
