import type { Environment } from '../../drivers/process/find-program.js';

/** What makes a program drop or force its colours, or stop being interactive because it takes the machine for CI. */
const UNSTEADY_NAMES = new Set(
  `NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE NODE_DISABLE_COLORS FORCE_TTY FORCE_HYPERLINK
  CI CONTINUOUS_INTEGRATION BUILD_ID BUILD_NUMBER RUN_ID GITHUB_ACTIONS GITEA_ACTIONS GITLAB_CI CIRCLECI TRAVIS APPVEYOR
  BUILDKITE DRONE SEMAPHORE TF_BUILD TEAMCITY_VERSION JENKINS_URL CODEBUILD_BUILD_ARN BITBUCKET_COMMIT`.split(/\s+/),
);

/** Turns `env` into changes to `process.env` that make a program act the same on every host. What `env` says stands. */
export function steadyEnvironment(env: Environment = {}): Environment {
  const names = Object.keys(process.env).filter((name) => UNSTEADY_NAMES.has(name) || name.startsWith('CI_'));
  return { ...Object.fromEntries(names.map((name) => [name, undefined])), ...env };
}
