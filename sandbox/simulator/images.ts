import { found, Refusal } from './errors';
import { type Call, collection, PlainText, type Routes, withUri } from './routing';
import type { Store } from './store';
import type { BootSource, Image, Json, Selection } from './types';
import { KEYRING_FILE } from './wire';

const UBUNTU_VERSIONS: Record<string, string> = {
  bionic: '18.04',
  focal: '20.04',
  jammy: '22.04',
  noble: '24.04',
};

export const kernelOf = (series: string): string | null =>
  series in UBUNTU_VERSIONS ? `ga-${UBUNTU_VERSIONS[series]}` : null;

const cpuOf = (architecture: string): string => architecture.split('/')[0];

export const usableArchitectures = (store: Store): string[] =>
  [...new Set(store.images.all().map((image) => `${cpuOf(image.architecture)}/generic`))].sort();

/** @param name Such as `ubuntu/noble`. */
export const hasImage = (store: Store, name: string, architecture: string): boolean =>
  store.images
    .all()
    .some((image) => image.name === name && cpuOf(image.architecture) === cpuOf(architecture));

export function ensureImage(store: Store, name: string, architecture: string): void {
  if (hasImage(store, name, architecture)) return;
  const image = {
    name,
    architecture: `${cpuOf(architecture)}/generic`,
    type: 'Synced',
    subarches: ['generic', kernelOf(name.split('/')[1]) ?? []].flat().join(','),
    last_deployed: null,
  };
  store.images.save(image);
}

/** Adds to `target` the images that the machines of `source` were installed from. */
export function ensureImagesInUse(target: Store, source: Store): void {
  for (const { fields } of source.nodes.values()) {
    const { osystem, distro_series, architecture } = fields;
    if (osystem && distro_series && architecture)
      ensureImage(target, `${osystem}/${distro_series}`, architecture);
  }
}

const imageName = (selection: Selection): string => `${selection.os}/${selection.release}`;

/** Drops images only where a selection changed, since the recorded estates hold more than they select. */
export function syncImages(store: Store): void {
  store.images.deleteWhere((image) => image.type === 'Synced' && store.staleImages.has(image.name));
  store.staleImages.clear();
  for (const selection of store.selections.all()) {
    for (const cpu of selection.arches) ensureImage(store, imageName(selection), cpu === '*' ? 'amd64' : cpu);
  }
}

function saveSource({ store, form }: Call, existing?: BootSource): BootSource {
  const now = new Date().toISOString();
  if (existing?.keyring_data && !form.has(KEYRING_FILE))
    throw new Refusal(500, "'memoryview' object has no attribute 'read'");
  const values = {
    url: form.required('url', existing?.url),
    keyring_filename: form.text('keyring_filename') ?? existing?.keyring_filename ?? '',
    keyring_data: form.text(KEYRING_FILE) ?? '',
    created: existing?.created ?? now,
    updated: now,
  };
  if (!values.keyring_filename && !values.keyring_data)
    form.fail('__all__', 'One of keyring_data or keyring_filename must be specified.');
  if (store.bootSources.all().some((other) => other !== existing && other.url === values.url)) {
    form.fail('url', 'Boot source with this Url already exists.');
  }
  form.check();
  return store.bootSources.save(values, existing);
}

function selectionsOf({ store, params }: Call): Selection[] {
  const source = store.bootSources.get(params[0]);
  return store.selections.all().filter((selection) => selection.boot_source_id === source.id);
}

function saveSelection(call: Call, existing?: Selection): Selection {
  const { store, form, params } = call;
  const os = form.required('os', existing?.os);
  const release = form.required('release', existing?.release);
  if (
    selectionsOf(call).some((other) => other !== existing && other.os === os && other.release === release)
  ) {
    form.fail('__all__', 'Boot source selection with this Boot source, Os and Release already exists.');
  }
  if (!store.surroundings.bootIndexesRead)
    form.fail('os', `OS ${os} with release ${release} has no available images for download`);
  form.check();
  if (existing) store.staleImages.add(imageName(existing));
  store.staleImages.add(`${os}/${release}`);
  const list = (key: 'arches' | 'subarches' | 'labels'): string[] =>
    form.words(key) ?? existing?.[key] ?? ['*'];
  const lists = { arches: list('arches'), subarches: list('subarches'), labels: list('labels') };
  return store.selections.save({ boot_source_id: Number(params[0]), os, release, ...lists }, existing);
}

function removeSelection(selection: Selection, { store }: Call): void {
  store.staleImages.add(imageName(selection));
  store.selections.delete(selection);
}

const renderImage = (image: Image): Json => withUri(image, `boot-resources/${image.id}/`);

export const imageRoutes: Routes = {
  ...collection<BootSource>('boot-sources/', 'boot-sources/{id}/', {
    list: ({ store }) => store.bootSources.all(),
    find: ({ store, params }) => store.bootSources.get(params[0]),
    render: (source) => withUri(source, `boot-sources/${source.id}/`),
    save: saveSource,
    remove(source, call) {
      for (const selection of selectionsOf(call)) removeSelection(selection, call);
      call.store.bootSources.delete(source);
    },
  }),
  ...collection<Selection>('boot-sources/{source}/selections/', 'boot-sources/{source}/selections/{id}/', {
    list: selectionsOf,
    find: (call) =>
      found(
        selectionsOf(call).find(({ id }) => String(id) === call.params[1]),
        'BootSourceSelection',
      ),
    render: (selection) =>
      withUri(selection, `boot-sources/${selection.boot_source_id}/selections/${selection.id}/`),
    save: saveSelection,
    remove: removeSelection,
  }),
  'GET boot-resources/': ({ store, query }) =>
    store.images
      .all()
      .filter(({ type }) => !query.text('type') || query.text('type') === type.toLowerCase())
      .map(renderImage),
  'GET boot-resources/ is_importing': () => false,
  'POST boot-resources/ import': ({ store }) => {
    syncImages(store);
    return new PlainText('Import of boot resources started');
  },
  'GET boot-resources/{id}/': ({ store, params }) => ({
    ...renderImage(store.images.get(params[0])),
    sets: { current: { version: 'current', label: 'stable', complete: true, size: 0, files: {} } },
  }),
};
