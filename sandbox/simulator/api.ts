import { addressRoutes } from './addresses';
import { deviceRoutes } from './devices';
import { dhcpRoutes } from './dhcp';
import { diskGroupRoutes } from './disk-groups';
import { diskRoutes } from './disks';
import { dnsRoutes } from './dns';
import { badRequest, forbidden, Refusal } from './errors';
import { eventRoutes } from './events';
import { fabricRoutes } from './fabrics';
import { collect, Form, type FormValues } from './form';
import { imageRoutes } from './images';
import { interfaceRoutes } from './interfaces';
import { keyRoutes } from './keys';
import { finishWork, lifecycleRoutes } from './lifecycle';
import { FIXED_LISTS } from './load';
import { machineRoutes } from './machines';
import { nodeExtraRoutes } from './node-extras';
import { organisationRoutes } from './organisation';
import { podRoutes } from './pods';
import { rangeRoutes } from './ranges';
import { API, type Handler, type Routes } from './routing';
import { scriptRoutes } from './scripts';
import { settingRoutes } from './settings';
import type { Store } from './store';
import { subnetRoutes } from './subnets';
import type { User } from './types';
import { userRoutes } from './users';

export const NOT_SIMULATED = 501;

const ROUTES: Routes = {
  ...addressRoutes,
  ...deviceRoutes,
  ...dhcpRoutes,
  ...diskGroupRoutes,
  ...diskRoutes,
  ...dnsRoutes,
  ...eventRoutes,
  ...fabricRoutes,
  ...imageRoutes,
  ...interfaceRoutes,
  ...keyRoutes,
  ...lifecycleRoutes,
  ...machineRoutes,
  ...nodeExtraRoutes,
  ...organisationRoutes,
  ...podRoutes,
  ...rangeRoutes,
  ...scriptRoutes,
  ...settingRoutes,
  ...subnetRoutes,
  ...userRoutes,
  ...Object.fromEntries(
    FIXED_LISTS.map((path): [string, Handler] => [`GET ${path}`, ({ store }) => store.fixedLists.get(path)]),
  ),
};

const PATHS = [...new Set(Object.keys(ROUTES).map((key) => key.split(' ')[1]))].map((template) => ({
  template,
  pattern: new RegExp(`^${template.replace(/\{\w+\}/g, '([^/]+)')}$`),
}));

/** Operations that MAAS has and the simulator lacks. Any other unknown one gets MAAS's own 400. */
const LACKING = new Set(
  `accept accept_all add_chassis add_tag clone describe_power_types details devices download get_curtin_config
  import_boot_images is_action_in_progress is_registered list_allocated list_boot_images nodes
  override_failed_testing power_parameters rack_controllers rebuild region_controllers remove_tag
  restore_default_configuration restore_networking_configuration restore_storage_configuration revert
  set_owner_data set_serial set_storage_layout set_zone statistics stop_import test`.split(/\s+/),
);

const ADMIN_READS = /^GET (boot-sources\/|maas\/|.* (power_parameters|parameters|get_token)$)/;
const USER_WRITES = /^\w+ (account\/|machines\/.* (allocate|deploy|release)$)/;

const mayCall = (user: User, route: string): boolean =>
  user.is_superuser || (route.startsWith('GET ') ? !ADMIN_READS.test(route) : USER_WRITES.test(route));

function resolve(store: Store, method: string, path: string, op?: string): [string, Handler, string[]] {
  const match = (text: string): (typeof PATHS)[number] | undefined =>
    PATHS.find(({ pattern }) => pattern.test(text));
  const known = match(path);
  const wrongSlash = !known && match(path.endsWith('/') ? path.slice(0, -1) : `${path}/`);
  if (
    wrongSlash ||
    /^(api|groups|oidc-providers)\//.test(path) ||
    (path.startsWith('reservedips/') && !store.since(6))
  ) {
    throw new Refusal(404, `Unknown API endpoint: ${API}${path}.`);
  }
  if (known) {
    const route = [method, known.template, op].filter(Boolean).join(' ');
    const params = known.pattern.exec(path)?.slice(1) ?? [];
    if (route in ROUTES) return [route, ROUTES[route], params.map(decodeURIComponent)];
    if (op && !LACKING.has(op)) throw badRequest(`Unrecognised signature: method=${method} op=${op}`);
  }
  throw new Refusal(
    NOT_SIMULATED,
    `The MAAS simulator has no route for ${method} ${path} ${op ?? ''}`.trim(),
  );
}

/** Serves one request, whose `target` is the path under `api/2.0/` with its query. Throws a `Refusal`. */
export function serve(
  store: Store,
  user: User,
  method: string,
  target: string,
  values: FormValues = {},
): unknown {
  const [path, ...search] = target.split('?');
  const query = new Form(collect(new URLSearchParams(search.join('?'))));
  const form = new Form(values);
  const [route, handler, params] = resolve(store, method, path, query.text('op') || form.text('op'));
  if (!mayCall(user, route)) throw forbidden('This method is reserved for admin users.');
  if (store.surroundings.auto) for (const node of [...store.pending.keys()]) finishWork(store, node);
  return handler({ store, user, form, query, params });
}
