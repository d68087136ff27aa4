import { readFileSync } from 'node:fs';
import { changesOf, jsonPlan, type JsonPlan } from '../../engine/planned-change';
import { judgePlan } from '../../guard';
import { withPlanValues } from '../../guard/display';
import { connectionFrom, readSnapshot, withClient } from '../../maas';
import { UserError } from '../../model/problem';
import { imagesFor } from './images';
import { describeMaas, reportOn, type PlanReport, type PlanRequest } from './plan';

function readJsonPlan(file: string): JsonPlan {
  const text = new TextDecoder().decode(readFileSync(file));
  try {
    return jsonPlan.parse(JSON.parse(text));
  } catch {
    // Either parser's own message could quote a password.
    throw new UserError({
      file,
      message: 'this is not a plan in JSON',
      remedy: 'make one with tofu plan -out=FILE, then tofu show -json FILE',
    });
  }
}

/** Judges a plan that was made elsewhere, and that OpenTofu will apply by itself. It needs no project. */
export async function planFromJson(
  file: string,
  env: NodeJS.ProcessEnv,
  { allow = [], onProgress }: PlanRequest = {},
): Promise<PlanReport> {
  const plan = readJsonPlan(file);
  const changes = changesOf(plan);
  const settings = changes.flatMap(({ type, after }) =>
    type === 'maas_configuration' && after.key ? String(after.key) : [],
  );
  const [snapshot, images] = await withClient(
    env,
    true,
    async (client) =>
      [await readSnapshot(client, { onProgress, settings }), await imagesFor(changes, client)] as const,
  );
  const maas = { ...describeMaas(connectionFrom(env).url, snapshot), stacks: [] };
  return reportOn(maas, withPlanValues(judgePlan(plan, snapshot, images), changesOf(plan)), [], allow);
}
