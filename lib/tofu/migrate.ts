import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { replaceFile } from '../inventory/replace-file';
import { encryptionBlock, PASSPHRASE_BLOCK, PASSPHRASE_VARIABLE } from '../model/backend';
import { UserError } from '../model/problem';
import { isEncrypted } from './cipher';
import type { Block } from './config';
import { STORED_ENCRYPTED, STORED_PLAIN, TofuError } from './errors';
import { readStateFile } from './local-state';
import type { Stray } from './owners';
import { contentOf, instancesOf, removeInstances, resourceAddress, type State } from './state';
import type { Workspace } from './workspace';

/** One step that brings state to where, and how, the settings want it. */
export interface Migration {
  readonly stack: string;
  readonly action: 'move' | 'encrypt' | 'decrypt' | 'hand-over';
  /** The backend's type, or the stack, that the state goes to. */
  readonly to?: string;
  readonly addresses: readonly string[];
  run(): Promise<void>;
}

/** What is to be done for a stack, and the state that it will then have. */
interface Survey {
  readonly steps: Migration[];
  readonly state?: State;
}

const MOVED = '.migrated';
const REASON = 'state migrate';
const PLAIN = 'method.unencrypted.migration';

const addressesIn = (state: State | undefined): string[] => [...instancesOf(state).keys()];

/** Lets a workspace read both encrypted and plain state. What it writes follows the settings. */
function readBothWays(workspace: Workspace): void {
  workspace.edit((config) => {
    const wanted = config.terraform?.encryption;
    const block = wanted ?? encryptionBlock();
    const { method } = block.state as { method: string };
    const [write, read] = wanted ? [method, PLAIN] : [PLAIN, method];
    const encryption = {
      ...block,
      method: { ...(block.method as Block), unencrypted: { migration: {} } },
      state: { method: write, fallback: { method: read } },
    };
    config.terraform = { ...config.terraform, encryption };
    if (!wanted) config.variable = { ...config.variable, [PASSPHRASE_VARIABLE]: PASSPHRASE_BLOCK };
  });
}

/** Encrypts or deletes the plain-text copies of a state that is now encrypted. */
async function sealCopies({ stateFile, formerStateFile, cipher, history }: Workspace): Promise<void> {
  if (stateFile) rmSync(`${stateFile}.backup`, { force: true });
  const moved = formerStateFile === undefined ? undefined : readStateFile(formerStateFile + MOVED);
  if (moved && !isEncrypted(moved)) {
    replaceFile(formerStateFile + MOVED, JSON.stringify(await cipher.seal(moved)), { mode: 0o600 });
  }
  await history.sealAll();
}

async function surveyEncryption(workspace: Workspace): Promise<Survey> {
  try {
    const state = await workspace.pullState();
    // Another checkout, or a run that was cut short, can be left with snapshots in plain text.
    const isBehind =
      state && workspace.cipher.enabled && workspace.history.list().some(({ encrypted }) => !encrypted);
    const step: Migration = {
      stack: workspace.name,
      action: 'encrypt',
      addresses: addressesIn(state),
      run: () => sealCopies(workspace),
    };
    return { steps: isBehind ? [step] : [], state };
  } catch (error) {
    const [plain, encrypted] = [STORED_PLAIN, STORED_ENCRYPTED].map(
      (pattern) => error instanceof TofuError && pattern.test(error.message),
    );
    if (!plain && !encrypted) throw error;
    readBothWays(workspace);
    const state = await workspace.pullState();
    if (!state) throw error;
    const run = async (): Promise<void> => {
      await workspace.history.save(state, REASON);
      await workspace.pushState({ ...state, serial: state.serial + 1 });
      if (plain) await sealCopies(workspace);
    };
    const action = plain ? 'encrypt' : 'decrypt';
    return { steps: [{ stack: workspace.name, action, addresses: addressesIn(state), run }], state };
  }
}

async function surveyStack(workspace: Workspace): Promise<Survey> {
  const { name: stack, formerStateFile: file, cipher, history } = workspace;
  const remote = await surveyEncryption(workspace);
  const stored = file === undefined ? undefined : readStateFile(file);
  if (file === undefined || !stored) return remote;
  const state = await cipher.open(stored);
  if (state.resources.length === 0) return remote;

  // The same content is there when an earlier move was cut short.
  if (remote.state && !isDeepStrictEqual(contentOf(remote.state), contentOf(state))) {
    throw new UserError({
      message: `the ${workspace.backend} backend already has a state for stack ${stack}, and it differs from ${basename(file)}`,
      remedy:
        'if the backend is right, move that file away; if that state is of another estate, change the prefix or the stack name',
    });
  }
  const run = async (): Promise<void> => {
    await history.save(state, REASON);
    if (!remote.state) await workspace.pushState(state);
    if (!isDeepStrictEqual(readStateFile(file), stored)) {
      throw new UserError({
        message: `${basename(file)} changed while it was being moved, so the backend has an older state`,
        remedy: 'stop whatever uses that file, and send it again with `tofu state push`',
      });
    }
    replaceFile(file + MOVED, JSON.stringify(stored), { mode: 0o600 });
    for (const old of [file, `${file}.backup`]) rmSync(old, { force: true });
    if (cipher.enabled) await sealCopies(workspace);
  };
  const move: Migration = {
    stack,
    action: 'move',
    to: workspace.backend,
    addresses: addressesIn(state),
    run,
  };
  return { steps: [...remote.steps, move], state };
}

function receive(state: State, strays: readonly Stray[]): State {
  const held = instancesOf(state);
  const resources = new Map(state.resources.map((resource) => [resourceAddress(resource), resource]));
  for (const { address, resource, instance, owner } of strays) {
    const there = held.get(address)?.instance.attributes;
    if (there && there.id !== instance.attributes.id) {
      throw new UserError({
        message: `${address} is another object in the state of stack ${owner}`,
        remedy: `rename one of the two, or drop that one with \`maastf state rm --stack ${owner}\``,
      });
    }
    if (there) continue;
    const target = resources.get(resourceAddress(resource)) ?? { ...resource, instances: [] };
    resources.set(resourceAddress(resource), target);
    target.instances.push(instance);
  }
  state.resources = [...resources.values()];
  return state;
}

/** Writes the new owner first: a run that is cut short then loses nothing, and the next one finishes. */
async function handOver(from: Workspace, to: Workspace): Promise<void> {
  const source = await from.readState();
  const strays = from.owners?.straysIn(source).filter(({ owner }) => owner === to.name) ?? [];
  if (!source) return;
  if (await to.readState()) await to.editState((state) => receive(state, strays), REASON);
  else
    await to.pushState(
      receive({ ...source, serial: 1, lineage: randomUUID(), outputs: {}, resources: [] }, strays),
    );
  await from.editState(
    (state) =>
      removeInstances(
        state,
        strays.map(({ address }) => address),
      ),
    REASON,
  );
}

/** The steps for all stacks of a project, in order. Nothing is written until one is run. */
export async function planMigration(workspaces: readonly Workspace[]): Promise<Migration[]> {
  const [steps, handOvers]: Migration[][] = [[], []];
  for (const from of workspaces) {
    const survey = await surveyStack(from);
    steps.push(...survey.steps);
    const strays = from.owners?.straysIn(survey.state) ?? [];
    for (const to of workspaces) {
      const addresses = strays.filter(({ owner }) => owner === to.name).map(({ address }) => address);
      if (addresses.length === 0) continue;
      handOvers.push({
        stack: from.name,
        action: 'hand-over',
        to: to.name,
        addresses,
        run: () => handOver(from, to),
      });
    }
  }
  return [...steps, ...handOvers];
}
