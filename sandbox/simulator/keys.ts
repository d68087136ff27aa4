import { found } from './errors';
import { type Call, collection, type Routes, withUri } from './routing';
import type { Json, LicenseKey, SslKey } from './types';

const SSL_KEYS = 'account/prefs/sslkeys/';

const renderSslKey = (key: SslKey): Json => withUri(key, `${SSL_KEYS}${key.id}/`);

function createSslKey({ store, form }: Call): Json {
  const key = form.required('key');
  if (key && !key.startsWith('-----BEGIN CERTIFICATE-----')) form.fail('key', 'Invalid SSL key.');
  if (store.sslKeys.all().some((other) => other.key === key))
    form.fail('__all__', 'This key has already been added for this user.');
  form.check();
  return renderSslKey(store.sslKeys.save({ key }));
}

/** MAAS takes a key only for a Windows release whose image it has. The simulator asks for no image. */
function saveLicenseKey({ store, form }: Call, existing?: LicenseKey): LicenseKey {
  const key = {
    osystem: form.required('osystem', existing?.osystem),
    distro_series: form.required('distro_series', existing?.distro_series),
    license_key: form.required('license_key', existing?.license_key),
  };
  if (key.osystem !== 'windows') form.fail('osystem', `'${key.osystem}' is not a valid osystem.`);
  if (store.licenseKeys.some((other) => other !== existing && other.distro_series === key.distro_series))
    form.fail('__all__', 'License key with this operating system and distro series already exists.');
  form.check();
  if (!existing) store.licenseKeys.push(key);
  return Object.assign(existing ?? key, key);
}

/** Certificates and license keys. */
export const keyRoutes: Routes = {
  [`GET ${SSL_KEYS}`]: ({ store }) => store.sslKeys.all().map(renderSslKey),
  [`POST ${SSL_KEYS}`]: createSslKey,
  [`DELETE ${SSL_KEYS}{id}/`]: ({ store, params }) => void store.sslKeys.delete(store.sslKeys.get(params[0])),
  ...collection<LicenseKey>('license-keys/', 'license-key/{os}/{release}', {
    list: ({ store }) => store.licenseKeys,
    find: ({ store, params: [os, release] }) =>
      found(
        store.licenseKeys.find(({ osystem, distro_series }) => osystem === os && distro_series === release),
        'LicenseKey',
      ),
    render: (key) => withUri(key, `license-key/${key.osystem}/${key.distro_series}`),
    save: saveLicenseKey,
    remove(key, { store }) {
      store.licenseKeys = store.licenseKeys.filter((other) => other !== key);
    },
  }),
};
