import { badRequest, found } from './errors';
import type { Form } from './form';
import { renderMachine } from './machines';
import { isMachine, visibleNodes } from './nodes';
import { type Call, collection, type Routes, withUri } from './routing';
import { builtIn, type Store, type Table } from './store';
import type { Json, Named, Tag } from './types';

export const renderZone = (zone: Named): Json => withUri(zone, `zones/${zone.name}/`);
export const renderPool = (pool: Named): Json => withUri(pool, `resourcepool/${pool.id}/`);

export const findTag = (store: Store, name: string): Tag | undefined =>
  store.tags.find((tag) => tag.name === name);

/** By name first, since a zone or pool may be named like a number. */
export const findNamed = (table: Table<Named>, key: string): Named | undefined =>
  table.all().find(({ name }) => name === key) ?? table.byId(key);

function saveNamed(form: Form, table: Table<Named>, model: string, existing?: Named): Named {
  const name = form.uniqueName(model, table.all(), existing);
  if (name && !/^[\p{L}\p{N}_][ \p{L}\p{N}_-]*$/u.test(name)) form.fail('name', 'Enter a valid value.');
  form.check();
  return table.save({ name, description: form.text('description') ?? existing?.description ?? '' }, existing);
}

function removeZone(zone: Named, { store }: Call): void {
  const fallback = builtIn(store.zones);
  if (zone === fallback) throw badRequest('This zone is the default zone, it cannot be deleted.');
  for (const row of [...store.allNodes(), ...store.pods.all()]) if (row.zone === zone) row.zone = fallback;
  store.zones.delete(zone);
}

function removePool(pool: Named, { store }: Call): void {
  if (pool === builtIn(store.pools)) throw badRequest('This is the default pool, it cannot be deleted.');
  if ([...store.allNodes(), ...store.pods.all()].some((row) => row.pool === pool)) {
    throw badRequest('Pool has machines in it, it cannot be deleted.');
  }
  store.pools.delete(pool);
}

function saveTag({ store, form }: Call, existing?: Tag): Tag {
  const name = form.uniqueName('Tag', store.tags, existing);
  if (!/^[\w-]*$/.test(name)) form.fail('name', 'Enter a valid value.');
  form.check();
  const text = (key: keyof Tag): string => form.text(key) ?? existing?.[key] ?? '';
  const values = {
    name,
    comment: text('comment'),
    definition: text('definition'),
    kernel_opts: text('kernel_opts'),
  };
  if (existing) return Object.assign(existing, values);
  store.tags.push(values);
  return values;
}

const tagOfCall = ({ store, params }: Call): Tag => found(findTag(store, params[0]), 'Tag');

export const organisationRoutes: Routes = {
  ...collection<Named>('zones/', 'zones/{name}/', {
    list: ({ store }) => store.zones.all(),
    find: ({ store, params }) =>
      found(
        store.zones.all().find(({ name }) => name === params[0]),
        'Zone',
      ),
    render: renderZone,
    save: ({ store, form }, existing) => saveNamed(form, store.zones, 'Physical zone', existing),
    remove: removeZone,
  }),
  ...collection<Named>('resourcepools/', 'resourcepool/{id}/', {
    list: ({ store }) => store.pools.all().sort((a, b) => a.name.localeCompare(b.name, 'en')),
    find: ({ store, params }) => store.pools.get(params[0]),
    render: renderPool,
    save: ({ store, form }, existing) => saveNamed(form, store.pools, 'Resource pool', existing),
    remove: removePool,
  }),
  ...collection<Tag>('tags/', 'tags/{name}/', {
    list: ({ store }) => store.tags,
    find: tagOfCall,
    render: (tag) => withUri(tag, `tags/${tag.name}/`),
    save: saveTag,
    remove(tag, { store }) {
      store.tags = store.tags.filter((other) => other !== tag);
      for (const node of store.nodes.values()) node.tags = node.tags.filter((other) => other !== tag);
    },
  }),
  'GET tags/{name}/ machines': (call) => {
    const tag = tagOfCall(call);
    return visibleNodes(call, (node) => isMachine(node) && node.tags.includes(tag)).map(renderMachine);
  },
  'POST tags/{name}/ update_nodes': (call) => {
    const tag = tagOfCall(call);
    const [added, removed] = ['add', 'remove'].map((key) =>
      call.form.all(key).flatMap((id) => call.store.nodes.get(id) ?? []),
    );
    for (const node of added) if (!node.tags.includes(tag)) node.tags.push(tag);
    for (const node of removed) node.tags = node.tags.filter((other) => other !== tag);
    return { added: added.length, removed: removed.length };
  },
};
