import inquirer from 'inquirer';

const { name, colour, installs } = await inquirer.prompt([
  { type: 'input', name: 'name', message: 'Name?' },
  { type: 'select', name: 'colour', message: 'Colour?', choices: ['red', 'blue'] },
  { type: 'confirm', name: 'installs', message: 'Install?' },
]);
console.log(`made ${name} with ${colour}, ${installs}`);
