import { existsSync, readFileSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { App, type IStackSynthesizer, type TerraformStack } from 'cdktf';
import { replaceFile } from '../inventory/replace-file';
import { keptLockFile, localStateFile, LOCK_FILE } from '../model/backend';
import { STACK_RECORD_FILE, type StackRecord } from '../model/stack-record';

// `Testing.app()` marks itself so. Its output goes to a random folder, which no snapshot should show.
const isTestApp = (stack: TerraformStack): boolean => stack.node.tryGetContext('cdktfVersion') === 'stubbed';

/** A path in the project as OpenTofu needs it: from the stack's folder. An absolute path stays as it is. */
export function pathFromStack(stack: TerraformStack, projectDir: string, path: string): string {
  if (isAbsolute(path)) return path;
  const outdir = isTestApp(stack) ? join(projectDir, 'cdktf.out') : App.of(stack).outdir;
  return relative(resolve(outdir, 'stacks', stack.node.id), join(projectDir, path)).replaceAll(sep, '/');
}

/** The local state is beside `cdktf.json`. */
export function relativeStatePath(stack: TerraformStack, projectDir: string): string {
  return pathFromStack(stack, projectDir, localStateFile(stack.node.id));
}

/**
 * Makes the provider lock file in a working folder and the one kept beside `cdktf.json` the same; the
 * newer wins. A link would not do, because `tofu init` replaces the file.
 */
function keepLockFile(projectDir: string, stackName: string, workingDir: string): void {
  const paths = [join(projectDir, keptLockFile(stackName)), join(workingDir, LOCK_FILE)];
  const [newest] = paths.filter(existsSync).sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  if (newest === undefined) return;
  const content = readFileSync(newest);
  for (const path of paths) {
    if (!existsSync(path) || !readFileSync(path).equals(content)) replaceFile(path, content);
  }
}

/** Extends a stack's synthesizer with the files that belong beside `cdk.tf.json`. */
export function withStackFiles(
  stack: TerraformStack,
  projectDir: string,
  record?: () => StackRecord,
): IStackSynthesizer {
  const inner = stack.synthesizer;
  return {
    synthesize(session) {
      inner.synthesize(session);
      const folder = join(session.outdir, session.manifest.forStack(stack).workingDirectory);
      if (record)
        replaceFile(join(folder, STACK_RECORD_FILE), `${JSON.stringify(record())}\n`, { fsync: false });
      if (!isTestApp(stack)) keepLockFile(projectDir, stack.node.id, folder);
    },
  };
}
