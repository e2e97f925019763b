#!/usr/bin/env node
/** The `rung` command of the installed package. The build writes it to dist/, beside the app in out/. */
import { Command, CommanderError } from 'commander';
import { messageOf } from '../lib/ordinal';
import { version } from '../package.json';
import { addAdapt } from './commands/adapt';
import { addCompare } from './commands/compare';
import { addEvaluate } from './commands/evaluate';
import { addExport } from './commands/export';
import { addGrade } from './commands/grade';
import { addServe } from './commands/serve';
import { addTrain } from './commands/train';
import { ClosedPipe, EXIT, UsageError } from './errors';
import { warn } from './terminal';

// All that a run leaves on disk must outlast `kill -9`, so an interrupt has nothing to wait for.
process.on('SIGINT', () => process.exit(EXIT.interrupted));
process.on('SIGTERM', () => process.exit(EXIT.terminated));
// A write that matters hears of its own failure, and a message that nobody reads must not end a run.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

const program = new Command('rung')
  .description('Puts pictures on an ordered scale. With no command, it serves the app on this computer.')
  .version(version)
  .enablePositionalOptions()
  .helpCommand(true)
  .configureHelp({ subcommandTerm: (command) => command.name() })
  .showHelpAfterError('Add --help for the options and examples.')
  .exitOverride();
for (const add of [addTrain, addAdapt, addGrade, addEvaluate, addCompare, addExport, addServe]) add(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.success : EXIT.usage;
  } else if (!(error instanceof ClosedPipe)) {
    warn(`error: ${messageOf(error)}`);
    process.exitCode = error instanceof UsageError ? EXIT.usage : EXIT.failure;
  }
}
