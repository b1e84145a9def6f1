// Installs the packages of the current folder's package.json, unless they are all there already.
// This is the one file in plain JavaScript, as it runs before anything that could compile TypeScript.
import { spawnSync } from 'node:child_process';

const npm = (command, stdio) => spawnSync(`npm ${command} --include=dev`, { shell: true, stdio }).status;

// Without scripts: no dependency needs one, and our own `prepare` is a full build.
if (npm('ls', 'ignore') !== 0)
  process.exitCode = npm('install --no-save --ignore-scripts --no-audit --no-fund', 'inherit') ?? 1;
