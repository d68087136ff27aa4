import type { Comparison } from '../../engine/compare';
import { explain, type Explained } from '../../engine/findings';
import { canCreate, canUpdate } from '../../maas';
import type { Difference } from '../../model/diff';
import type { KindName } from '../../model/kind';
import { KINDS } from '../../model/kinds';
import { DEPLOYED } from '../../model/management';
import { refText, type ObjectRef } from '../../model/object-ref';

/** A difference that `apply` leaves as it is. */
export interface Note {
  readonly kind: KindName;
  readonly key: string;
  readonly attribute?: string;
  readonly message: string;
  readonly remedy: string;
  /** In an app with several MAAS: the `maasName`, or `default`. */
  readonly maas?: string;
}

/** `what` follows the attribute's name, or stands alone for a whole object. */
export function noteOn(
  { kind, key, attribute, declared, live }: Difference,
  what: string,
  mayPush = true,
): Note {
  const isReleased = attribute === 'status' && declared === DEPLOYED && (live === 'Ready' || live === 'New');
  const canPush =
    mayPush &&
    !KINDS[kind].aspect &&
    (attribute === undefined ? canCreate(kind) : canUpdate(kind, attribute));
  const name = refText({ kind, key });
  const undo = isReleased && kind === 'machine' ? `--rebuild ${name}` : canPush && `--push ${name}`;
  return {
    kind,
    key,
    attribute,
    message: isReleased ? 'it was released in MAAS' : attribute === undefined ? what : `${attribute} ${what}`,
    remedy: `take that with maastf pull${undo ? `, or undo it with ${undo}` : ''}`,
  };
}

function noteOnFinding({ declared }: Comparison, { finding, differences: [difference] }: Explained): Note {
  const { kind, key, cause, remedy: wayBack } = finding;
  if (wayBack !== undefined) {
    const { attribute } = difference;
    return {
      kind,
      key,
      attribute,
      message: `${attribute ?? 'it'} has not come back since the restore`,
      remedy: wayBack,
    };
  }
  if (difference.type === 'changed') {
    return noteOn(difference, cause === 'maas' ? 'was changed in MAAS' : 'differs in MAAS', false);
  }
  if (difference.type === 'missing') {
    const again =
      declared.get(kind, key) && KINDS[kind].resource
        ? `, or bring it back with --rebuild ${refText(finding)}`
        : '';
    return { kind, key, message: 'MAAS does not have it', remedy: `take that with maastf pull${again}` };
  }
  if (cause !== 'code')
    return { kind, key, message: 'only MAAS has it', remedy: 'add it to the code with maastf pull' };
  const remedy = 'delete it in MAAS, or say that it stays with maastf forget --removed';
  return { kind, key, message: 'it was taken out of the code, and apply cannot delete it', remedy };
}

/** Notes on the drift of the objects that neither an operation nor another note accounts for. */
export function remainingNotes(comparison: Comparison, isAccountedFor: (ref: ObjectRef) => boolean): Note[] {
  return explain(comparison)
    .filter(({ finding, ignored }) => !ignored && !isAccountedFor(finding))
    .map((explained) => noteOnFinding(comparison, explained));
}
