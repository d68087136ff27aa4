import type { KindName } from '../model/kind';
import { data, type Expression } from './expression';

type Rewrites = Readonly<Record<string, (value: never) => Expression>>;

const member =
  (owner: string) =>
  (value: string): Expression => ({ type: 'member', owner, member: value.toUpperCase() });
const reference =
  (kind: KindName) =>
  (key: string): Expression => ({ type: 'reference', kind, key });

/** An object whose props are plain data, but for those in `rewrites`. */
const objectWith =
  (rewrites: Rewrites) =>
  (values: object): Expression => {
    const given = Object.entries(values).filter(([, value]) => value !== undefined);
    const props = given.map(([name, value]) => [name, (rewrites[name] ?? data)(value as never)]);
    return { type: 'object', props: Object.fromEntries(props) as Record<string, Expression> };
  };

const mapOf =
  (item: (values: object) => Expression) =>
  (map: object): Expression => ({
    type: 'object',
    props: Object.fromEntries(Object.entries(map).map(([name, values]) => [name, item(values as object)])),
  });

const link = objectWith({ subnet: reference('subnet'), mode: member('LinkMode') });

/** How each attribute of a layout is written as a prop. */
export const LAYOUT_PROPS: Readonly<Record<string, (map: object) => Expression>> = {
  interfaces: mapOf(
    objectWith({
      type: member('LayoutInterfaceType'),
      vlan: reference('vlan'),
      links: (links: Record<string, object>) => ({
        type: 'array',
        items: Object.entries(links).map(([subnet, values]) => link({ subnet, ...values })),
      }),
    }),
  ),
  disks: mapOf(objectWith({ match: objectWith({ pick: member('DiskPick') }) })),
  raids: mapOf(objectWith({ level: (level: string) => data(Number(level)) })),
  volumeGroups: data,
};
